"""What the server found in an entry list."""

from pydantic import Field

from dicehall_client.models.base import Model


class ListColumn(Model):
    """`number` is from 1. `role` is what it was taken for, such as `name` or `rating`."""

    number: int
    heading: str | None
    role: str | None
    examples: list[str]


class ListColumns(Model):
    columns: list[ListColumn] = Field(default_factory=list)
    header_row: int | None = None
    sheet: str | None = None
    sheets: list[str] = Field(default_factory=list)

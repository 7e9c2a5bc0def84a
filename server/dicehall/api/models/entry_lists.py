"""What was found in an entry list."""

from typing import Literal

from dicehall.api.models.tournaments import IssuedEntries
from dicehall.wire import Answer


class ListColumn(Answer):
    """A column of an entry list."""

    number: int
    """From 1."""
    heading: str | None
    """Null if it has none."""
    role: (
        Literal["name", "first_name", "infix", "surname", "rating", "seed", "rank", "email"] | None
    )
    """What it was taken for. An `email` only tells who signed up twice, and is not kept."""
    examples: list[str]
    """Its first three cells."""


class ListColumns(Answer):
    """How a file is laid out."""

    columns: list[ListColumn]
    """Those that have anything in them."""
    header_row: int | None
    """The row that holds the headings."""
    sheet: str | None
    """The sheet that was read, if the file is a workbook."""
    sheets: list[str]
    """All of its visible sheets."""


class Imported(ListColumns, IssuedEntries):
    """What a file held."""

    dry_run: bool
    """If true nothing was stored: the ids mean nothing, and there are no links."""
    ignored_columns: list[str]
    """The headings of the columns from which nothing was kept."""
    warnings: list[str]
    """What had to be assumed about the file."""
    encoding: str
    """The encoding that it was read in."""

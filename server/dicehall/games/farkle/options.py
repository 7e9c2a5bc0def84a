"""The house rules that a Farkle match can choose."""

from typing import Literal

from pydantic import Field, field_validator

from dicehall.games.base import Options


class FarkleOptions(Options):
    """Farkle's house rules."""

    table: Literal["common", "box", "doubling"] = Field(
        default="common",
        title="Scoring table",
        description="The scoring table for three or more alike.",
        json_schema_extra={
            "x-labels": {"common": "Common", "box": "Box", "doubling": "Doubling"},
            "x-summary": "{} table",
        },
    )
    straight: Literal[1500, 2500] = Field(
        default=1500, title="Straight", description="The points for 1 2 3 4 5 6."
    )
    entry: Literal[0, 350, 500, 1000] = Field(
        default=500, title="Entry score", description="The least that a seat's first bank may be."
    )
    target: int = Field(
        default=10_000,
        ge=1000,
        le=20_000,
        multiple_of=50,
        title="Target",
        description="The total that starts the last round.",
        json_schema_extra={"x-summary": "to {}"},
    )

    @field_validator("straight", "entry", mode="before")
    @classmethod
    def _only_integers(cls, value: object) -> object:
        # A literal is matched by equality, which would let `false` pass as 0.
        if type(value) is not int:
            raise ValueError("Input should be an integer")
        return value

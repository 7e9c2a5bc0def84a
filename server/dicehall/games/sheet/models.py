"""A sheet game's models on the wire. Each game has its own, named after it."""

from typing import Any

from pydantic import Field

from dicehall.games.base import Dice
from dicehall.games.description import Die, GameStats, Statistic
from dicehall.wire import Answer, Request, derive_model


class SheetTable(Answer):
    dice: list[int]
    """Empty before a turn's first roll."""
    rolls_left: int
    """How many of this turn's rolls remain."""
    round: int
    """From 1 to the number of boxes."""
    sheets: list[dict[str, int]]
    """For each seat, the points in each box that it has filled."""


class BonusSheetTable(SheetTable):
    bonuses: list[dict[str, int]]
    """For each seat, the points that each of the game's `bonuses` has given it so far."""
    joker: bool
    """Whether the dice are a joker, so that `legal` may leave out some open boxes."""


class BoxScores(Answer):
    """What a roll is worth."""

    scores: dict[str, int]
    """The points in each box."""


def table_model(schema_name: str, name: str, base: type[SheetTable] = SheetTable) -> type[Answer]:
    about = f"What is on the table in {name}."
    return derive_model(schema_name, base, about)


def stats_model(schema_name: str, name: str, feat: Statistic) -> type[GameStats]:
    counted = Field(description="Turns that ended with all dice alike, whichever box took them.")
    fields: dict[str, Any] = {feat.id: (int, counted)}
    about = f"Figures over finished matches of {name}."
    return derive_model(schema_name, GameStats, about, **fields)


def roll_model(schema_name: str, sample: Dice) -> type[Request]:
    count = len(sample)
    dice = Field(
        min_length=count, max_length=count, examples=[list(sample)], description=f"{count} faces."
    )
    return derive_model(
        schema_name,
        Request,
        "Dice to score.",
        dice=(list[Die], dice),
    )

"""Farkle's questions and odds, as the API takes and gives them."""

from typing import Literal, Self

from pydantic import ConfigDict, Field, model_validator

from dicehall.games.description import Die
from dicehall.games.farkle import FarkleOptions
from dicehall.games.strategy import Points, Question, refuse_position
from dicehall.wire import Answer


class FarkleQuestion(Question):
    """A position in Farkle."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"objective": "win", "dice": [2, 2, 2, 5, 3, 4], "totals": [5000, 5000]}]
        }
    )

    objective: Literal["turn", "win"] = Field(
        description="The most points from this turn, or the best chance of winning with two seats."
    )
    options: FarkleOptions | None = Field(default=None, description="The house rules.")
    dice: list[Die] | None = Field(
        default=None,
        max_length=6,
        description="The dice just thrown; absent or empty before the turn's first roll.",
    )
    turn_points: Points = Field(default=0, description="The points set aside before that throw.")
    totals: list[Points] | None = Field(
        default=None,
        min_length=2,
        max_length=2,
        description="The mover's total and the other seat's; 0 is not yet on the board. "
        "Without them, `turn` takes the mover to be on the board and `win` starts a game.",
    )

    @property
    def rules(self) -> FarkleOptions:
        return self.options or FarkleOptions()

    @model_validator(mode="after")
    def _possible(self) -> Self:
        totals, options = self.totals or [0, 0], self.rules
        for points in (self.turn_points, *totals):
            if points % 50:
                refuse_position(f"Farkle is scored in steps of 50, so nobody has {points} points.")
        for total in totals:
            if 0 < total < options.entry:
                refuse_position(
                    f"A first bank is at least {options.entry}, so no total is {total}."
                )
        if totals[0] >= options.target:
            refuse_position(
                f"A seat that has reached the target of {options.target} moves no more."
            )
        if not self.dice:
            if self.turn_points:
                refuse_position("A turn with `turn_points` has `dice` on the table.")
            return self
        aside = 6 - len(self.dice) or (6 if self.turn_points else 0)
        if self.turn_points < 50 * aside:
            refuse_position(
                f"Throwing {len(self.dice)} of the dice follows setting {aside} aside, "
                f"so `turn_points` is at least {50 * aside}."
            )
        return self


class Risk(Answer):
    """The risk of one throw."""

    dice: int
    """How many dice are thrown."""
    rolls: int
    """How many ways they can fall."""
    farkles: int
    """How many of those score nothing."""
    chance: float
    """The chance of a farkle."""


class PositionOdds(Answer):
    """A two-seat position at the start of a turn."""

    totals: list[int]
    """The mover's total, and the other seat's."""
    chance: float
    """The mover's chance of winning."""


class TableOdds(Answer):
    """What one scoring table is worth, with the other options at their defaults."""

    table: Literal["common", "box", "doubling"]
    """The scoring table."""
    turn_value: float
    """Points a turn by objective `turn`, once on the board."""
    entry_turn_value: float
    """The same, before the entry is made."""
    bank_from: list[int]
    """The points from which objective `turn` banks, with one to six dice left to roll."""
    first_to_move: float
    """The chance of winning for the first of two seats."""
    positions: list[PositionOdds]
    """The same in some later positions."""


class FarkleOdds(Answer):
    """The odds of Farkle."""

    game: Literal["farkle"]
    """The game."""
    risks: list[Risk]
    """For one to six dice. They are the same for all options."""
    tables: list[TableOdds]
    """For each scoring table."""

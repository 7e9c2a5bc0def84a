"""Farkle's questions and odds, as the API takes and gives them."""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from dicehall.games.description import Die
from dicehall.games.farkle import FarkleOptions, FarkleState
from dicehall.games.farkle.progress import FARKLES_TO_PENALTY
from dicehall.games.strategy import Points, Question, refuse_position
from dicehall.wire import Answer

Total = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]


class FarkleQuestion(Question):
    """A position in Farkle."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"objective": "win", "dice": [2, 2, 2, 5, 3, 4], "totals": [5000, 5000]}]
        }
    )

    objective: Literal["turn", "win", "game"] = Field(
        description="The most points from this turn, leaving out any penalty; the best chance of "
        "winning with two seats; or, under `turns`, the most points from all the turns left."
    )
    options: FarkleOptions | None = Field(default=None, description="The house rules.")
    dice: list[Die] | None = Field(
        default=None,
        max_length=6,
        description="The dice just thrown; absent or empty before the turn's first roll.",
    )
    turn_points: Points = Field(default=0, description="The points set aside before that throw.")
    totals: list[Total] | None = Field(
        default=None,
        min_length=2,
        max_length=2,
        description="The mover's total and the other seat's; 0 is not yet on the board. "
        "Without them, `turn` takes the mover to be on the board and `win` starts a game.",
    )
    on_board: bool | None = Field(
        default=None,
        description="Whether the mover has banked, where a penalty leaves its total in doubt. "
        "Without this or `totals`, `game` takes it to have banked unless all its turns are left.",
    )
    turns_left: int | None = Field(
        default=None,
        ge=1,
        le=50,
        description="Under `turns`, the mover's turns left, this one included. By default, all.",
    )
    farkles: int = Field(
        default=0, ge=0, lt=FARKLES_TO_PENALTY, description="The mover's farkles in a row so far."
    )
    moves_second: bool = Field(
        default=False,
        description="Whether the other seat began the game. It matters to `win` under `turns` "
        "and under the ending `equal_turns`.",
    )

    @property
    def rules(self) -> FarkleOptions:
        return self.options or FarkleOptions()

    def state(self) -> FarkleState:
        """The position as a match of two, with seat 0 to move."""
        options, totals = self.rules, self.totals or [0, 0]
        played = (options.turns or 0) - (self.turns_left or options.turns or 0)
        closed = options.turns is None and totals[1] >= options.target
        on_board = self.on_board
        if on_board is None and self.totals is None:
            on_board = self.objective == "turn" or (self.objective == "game" and played > 0)
        return FarkleState(
            options,
            turn=0,
            totals=tuple(totals),
            left=frozenset(),
            closer=1 if closed else None,
            dice=tuple(self.dice or ()),
            turn_points=self.turn_points,
            first_seat=int(self.moves_second or closed),
            round=played + 1,
            farkles=(self.farkles, 0),
            banked=frozenset([0] if on_board else []),
        )

    @model_validator(mode="after")
    def _has_its_turns(self) -> Self:
        turns = self.rules.turns
        if turns is None and (self.objective == "game" or self.turns_left):
            asked = "`turns_left`" if self.turns_left else "Objective `game`"
            refuse_position(f"{asked} needs the option `turns`.")
        if turns and (self.turns_left or turns) > turns:
            refuse_position(f"`turns_left` cannot be more than the {turns} of the option `turns`.")
        return self

    @model_validator(mode="after")
    def _possible(self) -> Self:
        totals, options = self.totals or [0, 0], self.rules
        for points in (self.turn_points, *totals):
            if points % 50:
                refuse_position(f"Farkle is scored in steps of 50, so nobody has {points} points.")
        first_bank = options.least_bank(on_board=False)
        for total in () if options.penalty else totals:
            if total < 0:
                refuse_position(f"Without a `penalty`, no total is {total}.")
            if 0 < total < first_bank:
                refuse_position(f"A first bank is at least {first_bank}, so no total is {total}.")
        in_doubt = totals[0] <= 0 and (options.penalty or self.objective != "win")
        if self.on_board not in (None, totals[0] > 0) and not in_doubt:
            refuse_position(f"`on_board` does not agree with a total of {totals[0]}.")
        ended = totals if options.ending == "at_once" else totals[:1]
        if options.turns is None and max(ended) >= options.target:
            refuse_position(
                f"A seat has reached the target of {options.target}, so the mover has no turn."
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

"""The positions that advice can be asked about. One that no game reaches does not validate."""

from typing import Annotated, Literal, NoReturn, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic_core import PydanticCustomError

from dicehall.games.farkle import FarkleOptions
from dicehall.games.poker_dice import BOXES, Box, scores

Die = Annotated[int, Field(ge=1, le=6)]
Points = Annotated[int, Field(ge=0, le=1_000_000)]

# Between them, these rolls give the most that each box can hold.
_BEST_ROLLS = [*((face,) * 5 for face in range(1, 7)), (1, 1, 2, 2, 2), (1, 2, 3, 4, 5)]
_MOST = {box: max(scores(dice)[box] for dice in _BEST_ROLLS) for box in BOXES}


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Opponent(_Strict):
    """The sheet to beat."""

    open: list[Box] = Field(description="Their open boxes; none if they have finished.")
    total: Points = Field(description="Their total so far.")

    @model_validator(mode="after")
    def _possible(self) -> Self:
        _check_sheet(self.open, self.total)
        return self


class PokerQuestion(_Strict):
    """A position in Poker Dice."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"objective": "game", "dice": [1, 2, 4, 6, 6], "rolls_left": 2}]
        }
    )

    objective: Literal["turn", "game", "win"] = Field(
        description="The most points from this turn, the most from all the open boxes, "
        "or the best chance of beating `opponent`."
    )
    open: list[Box] | None = Field(default=None, description="The open boxes; by default, all.")
    dice: list[Die] | None = Field(
        default=None, description="The five dice; absent or empty before the turn's first roll."
    )
    rolls_left: int | None = Field(
        default=None, ge=0, le=3, description="0, 1 or 2. Needed with `dice`."
    )
    total: Points = Field(default=0, description="The mover's total so far.")
    opponent: Opponent | None = Field(default=None, description="Needed for objective `win`.")

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.open == []:
            _refuse("No box is open, so there is no turn left to play.")
        _check_sheet(self.open or BOXES, self.total)
        if self.dice:
            if len(self.dice) != 5:
                _refuse(f"Poker Dice is played with five dice, not {len(self.dice)}.")
            if self.rolls_left in (None, 3):
                _refuse("With `dice` on the table, `rolls_left` must be 0, 1 or 2.")
        elif self.rolls_left not in (None, 3):
            _refuse("A turn with fewer than three rolls left has `dice` on the table.")
        if self.objective == "win" and self.opponent is None:
            _refuse("Objective `win` needs an `opponent`, with their open boxes and total.")
        return self


class FarkleQuestion(_Strict):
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
                _refuse(f"Farkle is scored in steps of 50, so nobody has {points} points.")
        for total in totals:
            if 0 < total < options.entry:
                _refuse(f"A first bank is at least {options.entry}, so no total is {total}.")
        if totals[0] >= options.target:
            _refuse(f"A seat that has reached the target of {options.target} moves no more.")
        if not self.dice:
            if self.turn_points:
                _refuse("A turn with `turn_points` has `dice` on the table.")
            return self
        aside = 6 - len(self.dice) or (6 if self.turn_points else 0)
        if self.turn_points < 50 * aside:
            _refuse(
                f"Throwing {len(self.dice)} of the dice follows setting {aside} aside, "
                f"so `turn_points` is at least {50 * aside}."
            )
        return self


Question = PokerQuestion | FarkleQuestion


def _check_sheet(open_boxes: list[Box] | tuple[str, ...], total: int) -> None:
    if len(set(open_boxes)) != len(open_boxes):
        _refuse("`open` names a box twice.")
    most = sum(_MOST[box] for box in BOXES if box not in open_boxes)
    if total > most:
        _refuse(f"The filled boxes hold at most {most} points, so the total cannot be {total}.")


def _refuse(reason: str) -> NoReturn:
    raise PydanticCustomError("impossible_position", "{reason}", {"reason": reason})

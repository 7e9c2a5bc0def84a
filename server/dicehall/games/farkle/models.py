"""Farkle's table and its scoring request, as they are on the wire."""

from pydantic import Field

from dicehall.games.base import Json
from dicehall.games.description import Die, Scorer
from dicehall.games.farkle.options import FarkleOptions
from dicehall.games.farkle.scoring import holds
from dicehall.wire import Answer, Request


class FarkleTable(Answer):
    """What is on the table in Farkle.

    In a list of matches, one that ended under 0.1.0 has only the first three fields.
    """

    dice: list[int]
    """The dice just thrown, and no others. Empty before a turn's first roll."""
    turn_points: int
    """The points set aside before that throw."""
    last_round: bool
    """Whether a seat has reached the target or, under `turns`, the last round has begun."""
    round: int = 1
    """Which of its turns the seat to move is on, from 1."""
    turns_left: list[int] | None = None
    """Each seat's turns to come, the present one included; null in a game to a target."""
    farkles: list[int] = Field(default_factory=list)
    """Each seat's farkles in a row. The count starts again after the third, and at a bank."""
    on_board: list[bool] = Field(default_factory=list)
    """Whether each seat has banked."""
    least_bank: int = 0
    """The least that the seat to move may bank."""
    penalty_at_stake: int = 0
    """What a farkle would take from the total of the seat to move."""
    must_roll_hot_dice: bool = False
    """Whether a hold of all the dice on the table cannot be banked."""


class FarkleRoll(Request):
    """Dice to score."""

    dice: list[Die] = Field(min_length=1, max_length=6, examples=[[1, 5, 5, 2, 3, 4]])
    """One to six faces."""
    options: FarkleOptions | None = None
    """The house rules."""


class ScoringHold(Answer):
    """Dice that may be set aside."""

    hold: list[int]
    """Their positions."""
    points: int
    """What they score."""


class ScoringHolds(Answer):
    """What a roll offers."""

    holds: list[ScoringHold]
    """Every legal hold, best first; none for a farkle."""


def _score(roll: FarkleRoll) -> Json:
    found = holds(tuple(roll.dice), roll.options or FarkleOptions())
    return {"holds": [{"hold": hold, "points": points} for hold, points in found]}


SCORER = Scorer("List what may be set aside from a Farkle roll.", FarkleRoll, ScoringHolds, _score)

"""Advice and analysis, as the server gives them."""

from typing import Literal

from pydantic import Field

from dicehall.api.models.matches import OfferedAction
from dicehall.game_fields import BoxId, GameId
from dicehall.wire import Answer


class Choice(Answer):
    """A move and its worth."""

    action: OfferedAction
    """It can be sent as it is: a hold names positions in the dice that were asked about."""
    value: float
    """What the position is worth after it."""


class Advice(Answer):
    """What a position is worth, and what to do in it."""

    exact: bool
    """False if the values are estimates."""
    value: float
    """Points still to come, with any `turn_points`; for objective `win`, a chance."""
    choices: list[Choice]
    """Best first, with holds of the same faces listed once. A lost roll has none."""


Objective = Literal["turn", "game", "win", "turns"]


class MatchAdvice(Advice):
    """What the seat to move should do in a match."""

    objective: Objective
    """What the values measure. `win` is a chance, `game` and `turn` are points still to come, and
    `turns` is minus the number of turns that reaching the target should take."""


class Judgement(Answer):
    """A decision as a hint would have seen it, knowing the score."""

    objective: Objective
    """What the values measure, as in a match's advice."""
    exact: bool
    """False if the values are estimates."""
    best: OfferedAction
    """The best move."""
    best_value: float
    """What that was worth."""
    made_value: float
    """What the move that was made was worth."""
    loss: float = Field(ge=0)
    """The difference."""


class SeatAnalysis(Answer):
    """How one seat fared, in the analysis's `unit`."""

    luck: float
    """The sum of its rolls' luck."""
    error: float = Field(ge=0)
    """The sum of its decisions' losses."""
    accuracy: float = Field(ge=0, le=100)
    """100 for perfect play, falling with the mean loss."""
    judged_accuracy: float = Field(ge=0, le=100)
    """The same by its decisions' `judgement`: 100 for following every hint. Show this one."""
    decisions: int
    """How many it made."""
    inaccuracies: int
    """How many were marked `inaccuracy`."""
    mistakes: int
    """How many were marked `mistake`."""
    blunders: int
    """How many were marked `blunder`."""


class MadeAction(Answer):
    """A move that was made."""

    type: Literal["roll", "score", "bank", "time_out"]
    """`time_out` is a turn that was lost to the clock, with no move made for it."""
    hold: list[int] = Field(default_factory=list)
    """Positions in the decision's `dice`."""
    category: BoxId | None = None
    """The box that was filled."""


class Decision(Answer):
    """A choice that a seat had. A turn's first roll is none."""

    seq: int
    """The event that it made."""
    seat: int
    """Who chose."""
    dice: list[int]
    """The dice on the table before it."""
    best: OfferedAction
    """The best move by the analysis's `objective`."""
    best_value: float
    """What that was worth."""
    made: MadeAction
    """The move that was made."""
    made_value: float
    """What that was worth."""
    loss: float = Field(ge=0)
    """The difference."""
    judgement: Judgement
    """The same decision, measured by what the seat should have played for."""
    mark: Literal["fine", "inaccuracy", "mistake", "blunder"]
    """How much the judgement's loss matters."""
    timed_out: bool
    """Whether the clock made the move."""


class RollLuck(Answer):
    """What one roll gave."""

    seq: int
    """Its `rolled` event."""
    seat: int
    """Who rolled."""
    dice: list[int]
    """The dice on the table after it."""
    luck: float
    """What the position was worth after it, less the average over all that could have fallen."""


class Chances(Answer):
    """Who stood to win after one event."""

    seq: int
    """The event."""
    seats: list[float]
    """Each seat's chance, a draw counting half."""


class Analysis(Answer):
    """The luck and the errors of a match."""

    game: GameId
    """The game."""
    unit: Literal["points", "win_chance"]
    """Of luck, errors and values: `win_chance` is a fraction, and goes with objective `win`."""
    objective: Literal["turn", "game", "win"]
    """What luck, errors and values were measured by."""
    seats: list[SeatAnalysis]
    """By seat."""
    decisions: list[Decision]
    """In the order of the log."""
    rolls: list[RollLuck]
    """In the order of the log."""
    chances: list[Chances] | None
    """After every event from `started` on. Null unless the match had two seats."""

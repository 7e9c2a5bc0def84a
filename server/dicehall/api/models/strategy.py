"""Odds, advice and analysis, as the server gives them."""

from typing import Literal

from pydantic import Field

from dicehall.api.models.matches import GameId, OfferedAction
from dicehall.games.poker_dice import Box
from dicehall.wire import Answer


class BoxOdds(Answer):
    """The odds of one box."""

    box: Box
    """Its name."""
    rolls: int
    """How many of all the rolls score in it."""
    chance: float
    """The chance that one roll scores in it."""
    after_turn: float
    """The chance that it scores at the end of a turn by objective `turn`, with every box open."""
    alone: float
    """The points that it is worth as the last open box."""


class PokerDiceOdds(Answer):
    """The odds of Poker Dice."""

    game: Literal["poker_dice"]
    """The game."""
    rolls: int
    """How many ways five dice can fall."""
    boxes: list[BoxOdds]
    """In sheet order."""
    turn_value: float
    """The points of a turn with every box open, by objective `turn`."""
    game_value: float
    """The points of an empty sheet, by objective `game`."""
    game_deviation: float
    """Their standard deviation."""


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


class Choice(Answer):
    """A move and its worth."""

    action: OfferedAction
    """It can be sent as it is: a hold names positions in the dice that were asked about."""
    value: float
    """What the position is worth after it."""


class Advice(Answer):
    """What a position is worth, and what to do in it."""

    value: float
    """Points still to come, with Farkle's `turn_points`; for objective `win`, a chance."""
    choices: list[Choice]
    """Best first, with holds of the same faces listed once. A farkle has none."""


class SeatAnalysis(Answer):
    """How one seat fared, in the analysis's `unit`."""

    luck: float
    """The sum of its rolls' luck."""
    error: float = Field(ge=0)
    """The sum of its decisions' losses."""
    accuracy: float = Field(ge=0, le=100)
    """100 for perfect play, falling with the mean loss."""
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
    """`time_out` is a Farkle turn that was lost to the clock."""
    hold: list[int] = Field(default_factory=list)
    """Positions in the decision's `dice`."""
    category: Box | None = None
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
    """The best move."""
    best_value: float
    """What that was worth."""
    made: MadeAction
    """The move that was made."""
    made_value: float
    """What that was worth."""
    loss: float = Field(ge=0)
    """The difference."""
    mark: Literal["fine", "inaccuracy", "mistake", "blunder"]
    """How much the loss matters."""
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
    """Of luck, errors and values: `win_chance`, a fraction, for two-seat Farkle."""
    objective: Literal["turn", "game", "win"]
    """What the moves were judged by."""
    seats: list[SeatAnalysis]
    """By seat."""
    decisions: list[Decision]
    """In the order of the log."""
    rolls: list[RollLuck]
    """In the order of the log."""
    chances: list[Chances] | None
    """After every event from `started` on. Null unless the match had two seats."""

"""The yardsticks by which moves and rolls are measured."""

from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple

from dicehall.games.base import Action, S, winners
from dicehall.games.farkle import FarkleState
from dicehall.games.poker_dice import POKER_DICE, PokerState
from dicehall.strategy.choices import Advice, Choice
from dicehall.strategy.farkle import turn as farkle
from dicehall.strategy.farkle.chances import WinTable, for_win
from dicehall.strategy.poker_dice import turn as poker
from dicehall.strategy.poker_dice.sheets import game_values, open_on

TIME_OUT = Action("time_out")


class Scale(NamedTuple):
    """The least loss for each mark."""

    inaccuracy: float
    mistake: float
    blunder: float

    def mark(self, loss: float) -> str:
        reached = [mark for mark, least in zip(self._fields, self, strict=True) if loss >= least]
        return reached[-1] if reached else "fine"


POKER_POINTS = Scale(0.5, 2, 5)
FARKLE_POINTS = Scale(15, 60, 150)
WIN_CHANCE = Scale(0.0025, 0.01, 0.025)


class Judge(ABC, Generic[S]):
    """Values positions for the seat to move, by one objective."""

    objective: str
    unit: str
    scale: Scale

    @abstractmethod
    def advise(self, state: S) -> Advice: ...

    @abstractmethod
    def lapse(self, state: S) -> Choice:
        """What is left when the turn ends with no move of the seat's: a time-out, or a farkle."""


class PokerPoints(Judge[PokerState]):
    objective, unit, scale = "game", "points", POKER_POINTS

    def advise(self, state: PokerState) -> Advice:
        return poker.for_game(_sheet(state)).advise(state.dice, state.rolls_left)

    def lapse(self, state: PokerState) -> Choice:
        assert state.turn is not None
        after, scored = POKER_DICE.time_out(state)
        later = float(game_values()[open_on(after.sheets[state.turn])])
        return Choice(Action("score", category=scored["category"]), scored["points"] + later)


class PokerChances(Judge[PokerState]):
    objective, unit, scale = "win", "win_chance", WIN_CHANCE

    def advise(self, state: PokerState) -> Advice:
        rival = poker.leading_rival(state)
        assert rival is not None
        return poker.for_win(_sheet(state), rival).advise(state.dice, state.rolls_left)

    def lapse(self, state: PokerState) -> Choice:
        after, scored = POKER_DICE.time_out(state)
        if after.turn is None:
            chance = share_of(winners(after), scored["seat"])
        else:
            chance = 1 - self.advise(after).value
        return Choice(Action("score", category=scored["category"]), chance)


class FarklePoints(Judge[FarkleState]):
    objective, unit, scale = "turn", "points", FARKLE_POINTS

    def advise(self, state: FarkleState) -> Advice:
        return self._turn(state).advise(state.dice, state.turn_points)

    def lapse(self, state: FarkleState) -> Choice:
        return Choice(TIME_OUT, self._turn(state).bust)

    def _turn(self, state: FarkleState) -> farkle.FarkleTurn:
        assert state.turn is not None
        return farkle.for_turn(state.options, state.totals[state.turn] > 0)


class FarkleChances(FarklePoints):
    objective, unit, scale = "win", "win_chance", WIN_CHANCE

    def __init__(self, table: WinTable) -> None:
        self._table = table

    def _turn(self, state: FarkleState) -> farkle.FarkleTurn:
        assert state.turn is not None
        return for_win(self._table, state.totals[state.turn], state.totals[1 - state.turn])


def judges(game: str, seats: int, table: WinTable | None) -> tuple[Judge[Any], Judge[Any] | None]:
    """The judge of a match's luck and error and, for two seats, the judge of its chances."""
    if game == POKER_DICE.id:
        return PokerPoints(), PokerChances() if seats == 2 else None
    if seats != 2:
        return FarklePoints(), None
    assert table is not None
    chances = FarkleChances(table)
    return chances, chances


def share_of(winning: list[int], seat: int) -> float:
    """A seat's part of the win."""
    return 1 / len(winning) if seat in winning else 0


def _sheet(state: PokerState) -> int:
    assert state.turn is not None
    return open_on(state.sheets[state.turn])

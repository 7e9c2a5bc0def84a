"""How the moves and rolls of a Farkle match are measured."""

from dicehall.games.advice import TIME_OUT, WIN_CHANCE, Advice, Choice, Judge, Scale
from dicehall.games.farkle import FarkleState
from dicehall.games.farkle.strategy.chances import WinTable, for_win
from dicehall.games.farkle.strategy.turn import FarkleTurn, for_turn

FARKLE_POINTS = Scale(15, 60, 150)


class FarklePoints(Judge[FarkleState]):
    objective, unit, scale = "turn", "points", FARKLE_POINTS

    def advise(self, state: FarkleState) -> Advice:
        return self._turn(state).advise(state.dice, state.turn_points)

    def lost_turn(self, state: FarkleState) -> Choice:
        return Choice(TIME_OUT, self._turn(state).bust)

    def _turn(self, state: FarkleState) -> FarkleTurn:
        assert state.turn is not None
        return for_turn(state.options, state.totals[state.turn] > 0)


class FarkleChances(FarklePoints):
    objective, unit, scale = "win", "win_chance", WIN_CHANCE

    def __init__(self, table: WinTable) -> None:
        self._table = table

    def _turn(self, state: FarkleState) -> FarkleTurn:
        assert state.turn is not None
        return for_win(self._table, state.totals[state.turn], state.totals[1 - state.turn])

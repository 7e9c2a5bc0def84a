"""How the moves and rolls of a sheet game are measured."""

import numpy as np

from dicehall.games.advice import WIN_CHANCE, Advice, Choice, Judge, Scale
from dicehall.games.base import Action
from dicehall.games.sheet import SheetState
from dicehall.games.sheet.strategy.contest import Contest, Rival
from dicehall.games.sheet.strategy.prospects import prospects_of
from dicehall.games.sheet.strategy.sheets import Sheets
from dicehall.games.sheet.strategy.turn import for_game, for_win

SHEET_POINTS = Scale(0.5, 2, 5)


class SheetPoints(Judge[SheetState]):
    objective, unit, scale = "game", "points", SHEET_POINTS

    def __init__(self, sheets: Sheets) -> None:
        self._sheets = sheets

    def advise(self, state: SheetState) -> Advice:
        turn = for_game(self._sheets, movers_position(self._sheets, state))
        return turn.advise(state.dice, state.rolls_left)

    def lost_turn(self, state: SheetState) -> Choice:
        action, gain, after = _timed_out(self._sheets, state)
        return Choice(action, gain + float(prospects_of(self._sheets).mean[after]))


class SheetChances(Judge[SheetState]):
    """Against every seat that remains."""

    objective, unit, scale = "win", "win_chance", WIN_CHANCE

    def __init__(self, sheets: Sheets, exact: bool) -> None:
        self._sheets, self.exact = sheets, exact

    def advise(self, state: SheetState) -> Advice:
        return for_win(contest_in(self._sheets, state)).advise(state.dice, state.rolls_left)

    def lost_turn(self, state: SheetState) -> Choice:
        action, gain, after = _timed_out(self._sheets, state)
        chances = contest_in(self._sheets, state).chances(np.array([gain]), np.array([after]))
        return Choice(action, float(chances[0]))


def movers_position(sheets: Sheets, state: SheetState) -> int:
    assert state.turn is not None
    return sheets.positions.of(state.sheets[state.turn])


def contest_in(sheets: Sheets, state: SheetState) -> Contest:
    assert state.turn is not None
    rivals = tuple(
        Rival(sheets.positions.of(sheet), state.totals[state.turn] - state.totals[seat])
        for seat, sheet in enumerate(state.sheets)
        if seat != state.turn and seat not in state.left
    )
    return Contest(sheets, movers_position(sheets, state), rivals)


def _timed_out(sheets: Sheets, state: SheetState) -> tuple[Action, int, int]:
    """The move that a time-out makes, what it gains, and the position that it leaves."""
    after, scored = sheets.game.time_out(state)
    seat = scored["seat"]
    gain, position = (
        after.totals[seat] - state.totals[seat],
        sheets.positions.of(after.sheets[seat]),
    )
    return Action("score", category=scored["category"]), gain, position

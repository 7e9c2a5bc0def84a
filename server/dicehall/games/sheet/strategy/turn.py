"""One turn of a sheet game, solved for each objective."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from dicehall.games.advice import FIRST_ROLL, Advice, Choice, ranked
from dicehall.games.base import Dice
from dicehall.games.sheet import SheetState
from dicehall.games.sheet.strategy.sheets import Sheets, game_values, remaining_points
from dicehall.games.throws import Floats


class SheetTurn:
    """The best play of a turn, given the worth of filling each open box with each roll."""

    def __init__(self, sheets: Sheets, sheet: int, endings: Floats) -> None:
        self._fills = [sheets.fills[box] for box in sheets.open_indices(sheet)]
        self._endings = endings
        self._rolls = sheets.rolls
        value, self._keeps = sheets.rolls.solve(endings.max(axis=0))
        self.value = float(value)

    def advise(self, dice: Dice, rolls_left: int) -> Advice:
        if not dice:
            return Advice(self.value, [Choice(FIRST_ROLL, self.value)])
        endings = self._endings[:, self._rolls.index[tuple(sorted(dice))]]
        choices = list(map(Choice, self._fills, endings.tolist()))
        if rolls_left:
            actions, keeps = self._rolls.holds(dice)
            choices += map(Choice, actions, self._keeps[rolls_left - 1][keeps].tolist())
        choices = ranked(choices)
        return Advice(choices[0].value, choices)


class Rival(NamedTuple):
    """The opponent to beat."""

    sheet: int
    lead: int
    """How far the mover's total is ahead of theirs."""


@lru_cache(maxsize=128)
def for_turn(sheets: Sheets, sheet: int) -> SheetTurn:
    """Objective `turn`: the most points from this turn alone."""
    return SheetTurn(sheets, sheet, sheets.points[sheets.open_indices(sheet)].astype(np.float64))


@lru_cache(maxsize=256)
def for_game(sheets: Sheets, sheet: int) -> SheetTurn:
    """Objective `game`: the most points from all the open boxes."""
    boxes = sheets.open_indices(sheet)
    later = game_values(sheets)[sheet ^ (1 << boxes)]
    return SheetTurn(sheets, sheet, sheets.points[boxes] + later[:, None])


@lru_cache(maxsize=128)
def for_win(sheets: Sheets, sheet: int, rival: Rival) -> SheetTurn:
    """Objective `win`: the best chance of finishing ahead, if later turns follow `game`."""
    spread = remaining_points(sheets)
    theirs = _normalised(spread[rival.sheet].astype(np.float64))
    # Indexed by the mover's further points plus its lead plus one: a draw counts half.
    ahead = np.concatenate(([0], theirs.cumsum() - theirs / 2, [1]))
    further = np.arange(sheets.most_points + sheets.points.max() + 1)
    chances = ahead.take(further + rival.lead + 1, mode="clip")
    boxes = sheets.open_indices(sheet)
    mine = _normalised(spread[sheet ^ (1 << boxes)].astype(np.float64))
    by_points = mine @ sliding_window_view(chances, sheets.points.max() + 1).copy()
    endings = np.take_along_axis(by_points, sheets.points[boxes], axis=1)
    return SheetTurn(sheets, sheet, endings.clip(0, 1))


def movers_sheet(sheets: Sheets, state: SheetState) -> int:
    assert state.turn is not None
    return sheets.with_filled(state.sheets[state.turn])


def leading_rival(sheets: Sheets, state: SheetState) -> Rival | None:
    """The opponent of the seat to move who is on course for the highest total, if there is one."""
    assert state.turn is not None
    rivals = [
        Rival(sheets.with_filled(sheet), state.totals[state.turn] - state.totals[seat])
        for seat, sheet in enumerate(state.sheets)
        if seat != state.turn and seat not in state.left
    ]
    values = game_values(sheets)
    return max(rivals, key=lambda rival: values[rival.sheet] - rival.lead, default=None)


def _normalised(chances: Floats) -> Floats:
    # The table is kept in single precision, and a certain win must still come to exactly 1.
    return np.asarray(chances / chances.sum(axis=-1, keepdims=True))

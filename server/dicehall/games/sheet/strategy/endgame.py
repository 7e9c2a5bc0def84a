"""The exact chances of two seats that both play to win, near the end of a sheet without bonuses.

A position there is the bit mask of its open boxes. A draw counts as half a win.
"""

from functools import lru_cache, reduce

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from dicehall.games.sheet.strategy.prospects import prospects_of
from dicehall.games.sheet.strategy.sheets import Sheets
from dicehall.games.throws import Floats, Indices

MOST_BOXES = 3
"""The most that either seat may have open."""


def after_turn(sheets: Sheets, gains: Indices, after: Indices, other: int, lead: int) -> Floats:
    """The chances of a seat that had this lead, for each gain and position after its turn."""
    chances = np.empty(len(gains))
    for position in np.unique(after).tolist():
        own = after == position
        chances[own] = _waiting(sheets, position, other, lead + gains[own])
    return chances


def _waiting(sheets: Sheets, waiter: int, mover: int, leads: Indices) -> Floats:
    """The chances of the seat that has just moved, for each lead that it may have."""
    if mover:
        return 1 - _moving(sheets, mover, waiter, -leads)
    if waiter:
        return _moving(sheets, waiter, mover, leads)
    return np.asarray((np.sign(leads) + 1) / 2)


def _moving(sheets: Sheets, mover: int, waiter: int, leads: Indices) -> Floats:
    first_lead, chances = chances_by_lead(sheets, mover, waiter)
    return chances.take(leads - first_lead, mode="clip")


@lru_cache(maxsize=2048)
def chances_by_lead(sheets: Sheets, mover: int, waiter: int) -> tuple[int, Floats]:
    """The mover's chances before a roll, from the last lead that loses to the first that wins."""
    _, _, _, least, most = prospects_of(sheets)
    lowest, highest = int(least[waiter] - most[mover]), int(most[waiter] - least[mover])

    def filling(box: int) -> Floats:
        points = sheets.points[box]
        leads = np.arange(lowest, highest + points.max() + 1)
        chances = _waiting(sheets, mover ^ 1 << box, waiter, leads)
        return np.asarray(sliding_window_view(chances, highest - lowest + 1)[points])

    boxes = (box for box in range(len(sheets.points)) if mover >> box & 1)
    chances, _ = sheets.rolls.solve(reduce(np.maximum, map(filling, boxes)))
    return lowest - 1, np.concatenate(([0], chances, [1]))

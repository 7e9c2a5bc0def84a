"""The exact chances of two seats that both play to win, near the end of a sheet without bonuses.

A position there is the bit mask of its open boxes. A draw counts as half a win.
"""

from functools import lru_cache, reduce

import numpy as np

from dicehall.games.sheet.strategy.prospects import prospects_of
from dicehall.games.sheet.strategy.sheets import Sheets
from dicehall.games.throws import Floats, Indices

MOST_BOXES = 3
"""The most that either seat may have open."""

Reach = tuple[int, int]
"""The least and the most that a seat's lead can have become. No other lead is solved."""


def after_turn(sheets: Sheets, gains: Indices, after: Indices, other: int, lead: int) -> Floats:
    """The chances of a seat that had this lead, for each gain and position after its turn."""
    chances = np.empty(len(gains))
    for position in np.unique(after).tolist():
        own = after == position
        reach = lead, lead + int(gains[own].max())
        chances[own] = _waiting(sheets, position, other, lead + gains[own], reach)
    return chances


def _waiting(sheets: Sheets, waiter: int, mover: int, leads: Indices, reach: Reach) -> Floats:
    """The chances of the seat that has just moved, for each lead that it may have."""
    if mover:
        return 1 - _moving(sheets, mover, waiter, -leads, (-reach[1], -reach[0]))
    if waiter:
        return _moving(sheets, waiter, mover, leads, reach)
    return np.asarray((np.sign(leads) + 1) / 2)


def _moving(sheets: Sheets, mover: int, waiter: int, leads: Indices, reach: Reach) -> Floats:
    first_lead, chances = chances_by_lead(sheets, mover, waiter, reach)
    return chances.take(leads - first_lead, mode="clip")


@lru_cache(maxsize=2048)
def chances_by_lead(sheets: Sheets, mover: int, waiter: int, reach: Reach) -> tuple[int, Floats]:
    """A first lead, and the mover's chances before a roll from there up. The two ends repeat."""
    _, _, _, least, most = prospects_of(sheets)
    lowest = max(int(least[waiter] - most[mover]), reach[0])
    highest = min(int(most[waiter] - least[mover]), reach[1])
    if lowest > highest:
        return 0, np.array([float(highest < reach[0])])
    fillings = []
    differs = np.arange(lowest, highest + 1) == lowest
    for box, points in enumerate(sheets.points):
        if mover >> box & 1:
            scores, of_roll = np.unique(points, return_inverse=True)
            leads = scores[:, None] + np.arange(lowest, highest + 1)
            further = reach[0], reach[1] + int(scores[-1])
            by_score = _waiting(sheets, mover ^ 1 << box, waiter, leads, further)
            differs[1:] |= (by_score[:, 1:] != by_score[:, :-1]).any(axis=0)
            fillings.append((by_score, of_roll))
    # Boxes with few scores leave long runs of leads that are all alike, and one of each will do.
    endings = (by_score.compress(differs, axis=1)[of_roll] for by_score, of_roll in fillings)
    chances, _ = sheets.rolls.solve(reduce(np.maximum, endings))
    return lowest - 1, np.concatenate(([0], chances[differs.cumsum() - 1], [1]))

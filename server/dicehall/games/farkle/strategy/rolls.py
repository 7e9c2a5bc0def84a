"""Every Farkle roll, reduced to what matters: the points it offers and the dice they leave."""

from collections import defaultdict
from functools import cache

import numpy as np

from dicehall.games.farkle import FarkleOptions, holds
from dicehall.games.farkle.combinations import DICE
from dicehall.games.throws import Floats, Indices, throws

STEP = 50
"""Every score is a multiple of this."""


class Rolls:
    """The rolls of one to six dice under one scoring table.

    Values are kept in tables with six rows for each number of steps at stake, one for each
    number of dice left to roll. A hold is then an offset from the current steps' first row.
    Rolls that offer the same offsets are one kind.
    """

    def __init__(self, options: FarkleOptions) -> None:
        orders: dict[tuple[int, ...], Floats] = defaultdict(lambda: np.zeros(DICE))
        for count in range(1, DICE + 1):
            for dice, ways in throws(count):
                # Holds come best first, and only the best of each size is looked ahead to.
                most = {len(hold): points for hold, points in reversed(holds(dice, options))}
                offsets = (
                    points // STEP * DICE + dice_left(count, held) - 1
                    for held, points in most.items()
                )
                orders[tuple(sorted(offsets))][count - 1] += ways
        self.farkles: list[int] = orders.pop(()).astype(int).tolist()
        rolls = 6.0 ** np.arange(1, DICE + 1)
        kinds = sorted(orders, key=len, reverse=True)

        self.risk: Floats = self.farkles / rolls
        """The chance of a farkle, by number of dice."""
        self.reach = max(map(max, kinds)) // DICE
        """The most steps that one roll can score."""
        self._chances: Floats = np.array([orders[kind] / rolls for kind in kinds]).T.copy()
        self._padded: Indices = np.array([np.resize(kind, DICE) for kind in kinds]).T.copy()
        self._ranks = [
            np.array([kind[rank] for kind in kinds if len(kind) > rank])
            for rank in range(len(kinds[0]))
        ]

    def scoring_part(self, values: Floats) -> Floats:
        """What the rolls that score add to the worth of rolling one to six dice.

        `values` begins at the current steps' first row.
        """
        scoring: Floats = self._chances.dot(np.maximum.reduce(values[self._padded]))
        return scoring

    def scoring_parts(self, values: Floats) -> Floats:
        """`scoring_part` for many turns at once, one to a column."""
        # Padding would cost too much here, so take each kind's first hold, then its second...
        best: Floats = values.take(self._ranks[0], axis=0)
        for offsets in self._ranks[1:]:
            longer = best[: len(offsets)]
            np.maximum(longer, values.take(offsets, axis=0), out=longer)
        return self._chances @ best


def dice_left(rolled: int, held: int) -> int:
    return rolled - held or DICE


def rolls_of(options: FarkleOptions) -> Rolls:
    return _rolls(FarkleOptions(table=options.table, straight=options.straight))


_rolls = cache(Rolls)

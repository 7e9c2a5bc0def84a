"""Every Farkle roll, reduced to what matters: the points it offers and the dice they leave."""

from collections import defaultdict
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dicehall.checkpoints import checkpoint
from dicehall.games.farkle import FarkleOptions
from dicehall.games.farkle.combinations import DICE, STEP, Scoring, best_holds, dice_left
from dicehall.games.throws import Floats, Indices, throws

Worths = NDArray[Any]
"""Real numbers, or complex ones. NumPy compares those by their real parts first, so a seat plays
for the real part, and the imaginary part gives the mean of something else under that play."""

_FEW_COLUMNS = 8


class Rolls:
    """The rolls of one to six dice under one scoring table and one rule for hot dice.

    Values are kept in tables with six rows for each number of steps at stake, one for each
    number of dice left to roll. A hold is then an offset from the current steps' first row.
    Rolls that offer the same offsets are one kind.
    """

    def __init__(self, scoring: Scoring, must_roll: bool) -> None:
        self.scoring, self.must_roll = scoring, must_roll
        best = best_holds(scoring)
        orders: dict[tuple[int, ...], Floats] = defaultdict(lambda: np.zeros(DICE))
        for count in range(1, DICE + 1):
            for dice, ways in throws(count):
                offsets = (
                    points // STEP * DICE + dice_left(count, held) - 1
                    for held, points in best[dice].items()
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
        only_hot = (self._padded % DICE == DICE - 1).all(axis=0)
        self._forced_risk = self.risk[-1] / (1 - self._chances[-1, only_hot].sum())
        gains = self._chances @ (self._padded // DICE).max(axis=0)
        self.break_even = int((gains / self.risk).max()) + 1
        """With this many steps at stake, any roll risks more points than it stands to gain."""

    def rolling(self, banks: Worths, bust: Any, rows: int) -> Worths:
        """The worth of rolling on, by steps at stake, up to `rows`, and by number of dice.

        `banks` is the worth of banking, by steps at stake, or minus infinity where it is not
        allowed. It has `reach` more rows, in which a seat is taken to bank as soon as it may.
        With a column in `banks` and an entry in `bust` for each, many turns are solved at once.
        """
        values = banks.repeat(DICE, axis=0)
        if self.must_roll:
            hot = values[DICE - 1 :: DICE]
            hot[:rows] = -np.inf
            hot[rows:] += self._forced_risk * (bust - hot[rows:])
        lost = np.multiply.outer(self.risk, bust)
        best = self._best_of_few if banks[0].size <= _FEW_COLUMNS else self._best_of_many
        rolling = np.empty((rows, DICE, *banks.shape[1:]), banks.dtype)
        for steps in reversed(range(rows)):
            checkpoint()
            ahead = values[steps * DICE :]
            now = ahead[:DICE]
            np.maximum(now, np.add(best(ahead), lost, out=rolling[steps]), out=now)
        return rolling

    def _best_of_few(self, values: Worths) -> Worths:
        """What the rolls that score add to the worth of rolling one to six dice."""
        scoring: Worths = self._chances.dot(np.maximum.reduce(values.take(self._padded, axis=0)))
        return scoring

    def _best_of_many(self, values: Worths) -> Worths:
        # Padding would cost too much here, so take each kind's first hold, then its second...
        best = values.take(self._ranks[0], axis=0)
        for offsets in self._ranks[1:]:
            longer = best[: len(offsets)]
            np.maximum(longer, values.take(offsets, axis=0), out=longer)
        return (self._chances @ best.view(np.float64)).view(values.dtype)


def rolls_of(options: FarkleOptions) -> Rolls:
    """Other caches are keyed by what this returns, and so by all that it depends on."""
    return _rolls(options.scoring, options.must_roll)


_rolls = lru_cache(maxsize=64)(Rolls)

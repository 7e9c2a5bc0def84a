"""The rolls of a number of dice, the sets of dice to keep, and how one leads to the other.

Five dice have 252 rolls and 462 keeps. Arrays of values have one row for each roll or keep.
Their columns, if any, are separate positions.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from dicehall.games.base import Action, Dice
from dicehall.games.throws import FACES, Floats, Indices, throws


class Holds(NamedTuple):
    """The holds of a roll that keep different faces, and the keep that each one makes."""

    actions: tuple[Action, ...]
    keeps: Indices


class Rolls:
    """A turn in which `dice` dice are rolled up to `rolls` times."""

    def __init__(self, dice: int, rolls: int) -> None:
        self._dice, self._rerolls = dice, rolls - 1
        self._keeps = [kept for size in range(dice + 1) for kept, _ in throws(size)]
        self._keep_index = {kept: index for index, kept in enumerate(self._keeps)}
        self.index = {roll: index for index, (roll, _) in enumerate(throws(dice))}
        """The row of each sorted roll."""
        self.holds = cache(self._holds)

        # Of two holds with equal value, the one that keeps more dice is preferred.
        self._actions = [
            Action("roll", hold)
            for size in reversed(range(dice))
            for hold in combinations(range(dice), size)
        ]
        self.outcomes = self._outcomes()
        """The chance of each roll after each keep. Row 0 keeps nothing: it is a first roll."""
        # For each roll, standing and then every hold, padded with repeats to make a rectangle.
        self._options: Indices = np.array(
            [
                np.resize([self._keep_index[roll], *self.holds(roll).keeps], 2**dice)
                for roll in self.index
            ]
        )
        # For each size of keep, the keeps that have one of its dice fewer.
        self._one_fewer = [
            np.array(
                [
                    [self._keep_index[kept[:at] + kept[at + 1 :]] for kept, _ in throws(size)]
                    for at in range(size)
                ]
            )
            for size in range(1, dice + 1)
        ]
        # For each size of keep, the chance of each keep that one more die makes of it.
        self._one_more = [self._with_one_more(size) for size in range(dice)]

    def keep_values(self, values: Floats) -> Floats:
        """The value of each keep, given the value of each roll."""
        if values.ndim == 1:
            return self.outcomes @ values
        # Throwing the dice one at a time takes a third of the arithmetic.
        by_size = [values]
        for chances in reversed(self._one_more):
            by_size.append(chances @ by_size[-1])
        return np.concatenate(by_size[::-1])

    def best_values(self, keeps: Floats) -> Floats:
        """The value of each roll, given the value of each keep."""
        if keeps.ndim == 1:
            return np.asarray(keeps[self._options].max(axis=1))
        # For many positions at once it is quicker to pass the best value up from smaller keeps.
        best = keeps.copy()
        start = 1
        for smaller in self._one_fewer:
            rows = best[start : start + smaller.shape[1]]
            for without_one in smaller:
                np.maximum(rows, best[without_one], out=rows)
            start += len(rows)
        # The last keeps are whole rolls: keeping one means filling a box now.
        return best[-len(self.index) :]

    def solve(self, final: Floats) -> tuple[Floats, list[Floats]]:
        """Solve a turn, given the value of ending it on each roll.

        The result is its value before the first roll, and the value of each keep with one roll
        left, with two, and so on.
        """
        values, keeps = final, []
        for _ in range(self._rerolls):
            keeps.append(self.keep_values(values))
            values = self.best_values(keeps[-1])
        return np.asarray(self.outcomes[0] @ values), keeps

    def final_chances(self, final: Floats) -> Floats:
        """How often the best play ends on each roll, given the value of ending on each."""
        columns, count = np.arange(final.shape[1]), len(self._keeps)
        chances = np.repeat(self.outcomes[0][:, None], len(columns), axis=1)
        for keeps in reversed(self.solve(final)[1]):
            # Each value carries its keep's index in its lowest digits, so the best names itself.
            tagged = np.rint(keeps * 1e9) * count + np.arange(count)[:, None]
            chosen = self.best_values(tagged).astype(np.intp) % count
            cells = (chosen * len(columns) + columns).ravel()
            kept = np.bincount(cells, chances.ravel(), minlength=keeps.size).reshape(keeps.shape)
            chances, start = kept[:1], 1
            for step in self._one_more:
                chances = step.T @ chances + kept[start : start + step.shape[1]]
                start += len(chances)
        return chances

    def _holds(self, dice: Dice) -> Holds:
        found: dict[int, Action] = {}
        for action in self._actions:
            kept = tuple(sorted(dice[at] for at in action.hold))
            found.setdefault(self._keep_index[kept], action)
        return Holds(tuple(found.values()), np.array(list(found)))

    def _with_one_more(self, size: int) -> Floats:
        smaller = [kept for kept, _ in throws(size)]
        larger = {kept: column for column, (kept, _) in enumerate(throws(size + 1))}
        chances = np.zeros((len(smaller), len(larger)))
        for row, kept in enumerate(smaller):
            chances[row, [larger[tuple(sorted((*kept, face)))] for face in FACES]] = 1 / 6
        return chances

    def _outcomes(self) -> Floats:
        falls = [list(throws(count)) for count in range(self._dice + 1)]
        chances = np.zeros((len(self._keeps), len(self.index)))
        for row, kept in enumerate(self._keeps):
            count = self._dice - len(kept)
            for thrown, orders in falls[count]:
                chances[row, self.index[tuple(sorted(kept + thrown))]] = orders / 6**count
        return chances


rolls_of = cache(Rolls)

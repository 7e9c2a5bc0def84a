"""One turn of Farkle, solved backwards from the worth of banking and of a farkle."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicehall.games.advice import FIRST_ROLL, Advice, Choice, ranked
from dicehall.games.base import Action, Dice, Hold
from dicehall.games.farkle.combinations import STEP, dice_left
from dicehall.games.farkle.scoring import holds_under
from dicehall.games.farkle.strategy.chase import out_of_reach
from dicehall.games.farkle.strategy.rolls import Rolls
from dicehall.games.holds import unsorted_hold
from dicehall.games.throws import Floats, Indices

Banking = Callable[[Indices], Floats]
"""The worth of banking each of these numbers of steps."""

_Offers = tuple[tuple[int, int], ...]
"""For each hold, its points and the dice that it leaves."""

_MOST_MOVES_KEPT = 2048


class _Holds(NamedTuple):
    holds: tuple[Hold, ...]
    offers: _Offers


@lru_cache(maxsize=4096)
def _distinct_holds(dice: Dice, rolls: Rolls) -> _Holds:
    """The first of the legal holds that keep the same faces."""
    distinct: dict[Dice, tuple[Hold, int]] = {}
    for hold, points in holds_under(dice, rolls.scoring):
        distinct.setdefault(tuple(sorted([dice[at] for at in hold])), (hold, points))
    offers = [(points, len(dice) - len(hold)) for hold, points in distinct.values()]
    return _Holds(tuple([hold for hold, _ in distinct.values()]), tuple(offers))


class FarkleTurn:
    """The best play of a turn. From `horizon` steps on, banking must be the best there is.

    With no horizon, or a far one, it looks as far ahead of the stake as a turn can go.
    """

    def __init__(
        self,
        rolls: Rolls,
        banking: Banking,
        bust: float,
        horizon: int | None,
        least: int,
        exact: bool = True,
    ) -> None:
        self.bust = bust
        """The worth of a farkle."""
        self.exact = exact
        self._rolls, self._banking, self._least = rolls, banking, least // STEP
        self._horizon = None if horizon is None else max(horizon, self._least, 1)
        self._best: dict[tuple[_Offers, int], tuple[str, int]] = {}
        self._stride = out_of_reach(rolls) // 4
        self.rolling = self._solve(0)
        """The worth of rolling on, by steps at stake and number of dice."""
        self.value = float(self.rolling[0, -1])

    def advise(self, dice: Dice, turn_points: int) -> Advice:
        if not dice:
            return Advice(self.value, [Choice(FIRST_ROLL, self.value)], self.exact)
        distinct = _distinct_holds(dice, self._rolls)
        if not distinct.holds:
            return Advice(self.bust, [], self.exact)
        offers = [
            (hold, (turn_points + points) // STEP)
            for hold, (points, _) in zip(*distinct, strict=True)
        ]
        stakes = [steps for _, steps in offers]
        worths = self._banking(np.array(stakes)).tolist()
        banks = [
            Choice(Action("bank", hold), worth)
            for (hold, steps), worth in zip(offers, worths, strict=True)
            if steps >= self._least and not (self._rolls.must_roll and len(hold) == len(dice))
        ]
        rolls = [
            Choice(Action("roll", hold), float(row[dice_left(len(dice), len(hold)) - 1]))
            for (hold, _), row in zip(offers, self._rolling_at(stakes), strict=True)
        ]
        choices = ranked(banks + rolls)
        return Advice(choices[0].value, choices, self.exact)

    def best(self, dice: Dice, turn_points: int) -> Action:
        """The first choice of `advise`. Rolls that offer the same are ranked only once."""
        faces = tuple(sorted(dice))
        holds, offers = _distinct_holds(faces, self._rolls)
        if (known := self._best.get((offers, turn_points))) is None:
            action = self.advise(faces, turn_points).choices[0].action
            known = action.type, holds.index(action.hold)
            if len(self._best) < _MOST_MOVES_KEPT:
                self._best[offers, turn_points] = known
        kind, place = known
        if offers.count(offers[place]) > 1:  # Which comes first depends on how the dice lie.
            return Action(kind, _distinct_holds(dice, self._rolls).holds[place])
        return Action(kind, unsorted_hold(holds[place], dice))

    def _rolling_at(self, stakes: list[int]) -> list[Floats]:
        """The worth of rolling one to six dice, with each of these stakes."""
        first, rolling, found = 0, self.rolling, {}
        for steps in sorted(stakes):
            whole = self._horizon is not None and first + len(rolling) >= self._horizon
            if steps - first >= (len(rolling) if whole else self._stride):
                first, rolling = steps, self._solve(steps)
            found[steps] = rolling[steps - first]
        return [found[steps] for steps in stakes]

    def _solve(self, first: int) -> Floats:
        rows = 5 * self._stride
        if self._horizon is not None:
            rows = max(min(rows, self._horizon - first), 1)
        steps = np.arange(first, first + rows + self._rolls.reach)
        banks = np.where(steps < self._least, -np.inf, self._banking(steps))
        return self._rolls.rolling(banks, self.bust, rows)


def points_horizon(rolls: Rolls) -> int | None:
    """A seat that plays for points banks from here on, but hot dice may leave it no choice."""
    return None if rolls.must_roll else rolls.break_even


@lru_cache(maxsize=128)
def for_points(rolls: Rolls, least: int, penalty: int) -> FarkleTurn:
    """Objective `turn`: the most points from this turn, less `penalty` if it ends in a farkle."""
    return FarkleTurn(
        rolls,
        lambda steps: steps.astype(float) * STEP,
        float(-penalty),
        points_horizon(rolls),
        least,
    )

"""One turn of Farkle, solved backwards from the worth of banking and of a farkle."""

from collections.abc import Callable
from functools import cache

import numpy as np

from dicehall.games.advice import FIRST_ROLL, Advice, Choice, ranked
from dicehall.games.base import Action, Dice
from dicehall.games.farkle import FarkleOptions, holds
from dicehall.games.farkle.combinations import DICE
from dicehall.games.farkle.strategy.rolls import STEP, dice_left, rolls_of
from dicehall.games.throws import Floats, Indices

Banking = Callable[[Indices], Floats]
"""The worth of banking each of these numbers of steps."""

# Rolling six dice stops paying below 20,000 points on every table.
_POINTS_HORIZON = 25_000 // STEP


class FarkleTurn:
    """The best play of a turn. From `horizon` steps on, banking must be the best there is."""

    def __init__(
        self, options: FarkleOptions, banking: Banking, bust: float, horizon: int, least: int = 0
    ) -> None:
        self.options = options
        self.bust = bust
        """The worth of a farkle."""
        self._banking = banking
        self._least = least
        self._rolls = rolls = rolls_of(options)
        self._lost = rolls.risk * bust

        banks = banking(np.arange(horizon + rolls.reach))
        banks[: least // STEP] = -np.inf
        values = banks.repeat(DICE)
        self.rolling = np.empty((horizon, DICE))
        """The worth of rolling on, by steps at stake and number of dice."""
        for steps in reversed(range(horizon)):
            ahead = values[steps * DICE :]
            now = ahead[:DICE]
            rolling = np.add(rolls.scoring_part(ahead), self._lost, out=self.rolling[steps])
            np.maximum(now, rolling, out=now)
        self.value = float(self.rolling[0, -1])

    def advise(self, dice: Dice, turn_points: int) -> Advice:
        if not dice:
            return Advice(self.value, [Choice(FIRST_ROLL, self.value)])
        distinct: dict[Dice, tuple[tuple[int, ...], int]] = {}
        for hold, points in holds(dice, self.options):
            distinct.setdefault(tuple(sorted(dice[at] for at in hold)), (hold, points))
        if not distinct:
            return Advice(self.bust, [])
        offers = [(hold, (turn_points + points) // STEP) for hold, points in distinct.values()]
        worths = self._banking(np.array([steps for _, steps in offers])).tolist()
        banks = [
            Choice(Action("bank", hold), worth)
            for (hold, steps), worth in zip(offers, worths, strict=True)
            if steps * STEP >= self._least
        ]
        rolls = [
            Choice(Action("roll", hold), self._roll(steps, dice_left(len(dice), len(hold))))
            for hold, steps in offers
        ]
        choices = ranked(banks + rolls)
        return Advice(choices[0].value, choices)

    def _roll(self, steps: int, dice: int) -> float:
        if steps < len(self.rolling):
            return float(self.rolling[steps, dice - 1])
        banks = self._banking(steps + np.arange(self._rolls.reach + 1)).repeat(DICE)
        return float((self._rolls.scoring_part(banks) + self._lost)[dice - 1])


def least_bank(options: FarkleOptions, total: int) -> int:
    return 0 if total else options.entry


def for_turn(options: FarkleOptions, on_board: bool = True) -> FarkleTurn:
    """Objective `turn`: the most points from this turn."""
    scoring = FarkleOptions(table=options.table, straight=options.straight)
    return _for_turn(scoring, 0 if on_board else options.entry)


@cache
def _for_turn(scoring: FarkleOptions, least: int) -> FarkleTurn:
    return FarkleTurn(scoring, lambda steps: steps.astype(float) * STEP, 0, _POINTS_HORIZON, least)

"""The last round of Farkle, in which each seat has one turn to pass the leader."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from dicehall.games.farkle import FarkleOptions
from dicehall.games.farkle.strategy.rolls import STEP
from dicehall.games.farkle.strategy.turn import FarkleTurn
from dicehall.games.throws import Floats, Indices

MARGIN = 5500 // STEP
"""With this many steps more than it takes to lead and to close, banking is always best."""

# One turn gains this many steps less than once in a trillion tries, which counts as never.
_OUT_OF_REACH = 30_000 // STEP


def chase_chances(options: FarkleOptions) -> Floats:
    """The chance of winning in one last turn, by the steps behind. A draw counts half."""
    return _chase_chances(FarkleOptions(table=options.table, straight=options.straight))


@cache
def _chase_chances(scoring: FarkleOptions) -> Floats:
    far = _OUT_OF_REACH
    turn = FarkleTurn(scoring, lambda steps: np.heaviside(steps - far, 0.5), 0, far + 1)
    return np.append(turn.rolling[:0:-1, -1], 0)


def holding_chances(options: FarkleOptions, totals: Indices, chasers: Sequence[int]) -> Floats:
    """The chance that each of these totals survives the chasers' last turns. All are in steps."""
    chase = chase_chances(options)
    chances = np.ones(len(totals))
    for chaser in chasers:
        chances *= 1 - chase.take(totals - chaser, mode="clip")
    return chances


@lru_cache(maxsize=64)
def last_turn(
    options: FarkleOptions, total: int, leader: int, chasers: tuple[int, ...] = ()
) -> FarkleTurn:
    """A seat's turn in the last round, before `chasers` have theirs. Totals are in points."""
    mine, best = total // STEP, leader // STEP
    behind = [chaser // STEP for chaser in chasers]

    def banking(steps: Indices) -> Floats:
        leads = np.heaviside(mine + steps - best, 0.5)
        return np.asarray(leads * holding_chances(options, mine + steps, behind))

    needed = min(max(best - mine, 0), _OUT_OF_REACH)
    bust = float(banking(np.zeros(1, np.intp))[0])
    least = 0 if total else options.entry
    horizon = max(needed, least // STEP) + (MARGIN if chasers else 1)
    return FarkleTurn(options, banking, bust, horizon, least)


@lru_cache(maxsize=64)
def closing_turn(options: FarkleOptions, total: int, others: tuple[int, ...]) -> FarkleTurn:
    """A turn that has reached the target: is the lead big enough to start the last round?

    What a farkle leaves is estimated, by a logistic curve in the lead, and not solved.
    """
    mine, target = total // STEP, options.target // STEP
    chasers = [other // STEP for other in others]
    bust = float(1 / (1 + sum(np.exp((other - total + 400) / 1200) for other in others)))

    def banking(steps: Indices) -> Floats:
        held = holding_chances(options, mine + steps, chasers)
        return np.where(mine + steps >= target, held, bust)

    return FarkleTurn(options, banking, bust, target - mine + MARGIN, 0 if total else options.entry)

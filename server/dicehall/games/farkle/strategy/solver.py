"""Solve two-seat Farkle: the mover's chance of winning at the start of a turn, for all totals.

Totals only grow, so pairs of totals are solved from the highest sum down. What is left is that a
farkle leads from (a, b) to (b, a) and back. Each turn's value is a convex, piecewise linear
function of the worth of its farkle, so a few secant steps settle both together.
"""

from collections.abc import Callable

import numpy as np

from dicehall.games.farkle import FarkleOptions
from dicehall.games.farkle.combinations import DICE
from dicehall.games.farkle.strategy.endgame import MARGIN, chase_chances
from dicehall.games.farkle.strategy.rolls import STEP, rolls_of
from dicehall.games.throws import Floats, Indices

_TOLERANCE = 1e-7
_MOST_ROUNDS = 200


def solve(options: FarkleOptions, progress: Callable[[float], None] = lambda done: None) -> Floats:
    """The chances by the mover's steps and the other's. `progress` hears the share that is done."""
    size = options.target // STEP
    chances = np.full((size, size), 0.5)
    slopes = np.full((size, size), 0.3)
    solved = 0
    for both in reversed(range(2 * size - 1)):
        mine = np.arange(max(0, both - size + 1), min(both, size - 1) + 1)
        other = mine[::-1]
        mine_up, other_up = np.minimum(mine + 1, size - 1), np.minimum(other + 1, size - 1)
        guess = chances[mine_up, other] + chances[mine, other_up] - chances[mine_up, other_up]
        slope = np.maximum(slopes[mine_up, other], slopes[mine, other_up])
        _settle(options, chances, mine, guess.clip(0, 1), slope)
        slopes[mine, other] = slope
        solved += len(mine)
        progress(solved / size**2)
    return chances


def _settle(
    options: FarkleOptions, chances: Floats, mine: Indices, guess: Floats, slope: Floats
) -> None:
    """Fill in one diagonal of `chances`. Reversed, each array here is the opponent's.

    `slope` is how fast a turn's value grows with its farkle's, and is improved in place.
    """
    other = mine[::-1]
    bust = 1 - guess[::-1]
    value = _turn_values(options, chances, mine, other, bust)
    for _ in range(_MOST_ROUNDS):
        line = value + slope * (1 - bust)
        crossing = (line - slope * line[::-1]) / (1 - slope * slope[::-1])
        better = 1 - crossing[::-1].clip(0, 1)
        moved = np.flatnonzero(abs(better - bust) > _TOLERANCE)
        if not len(moved):
            chances[mine, other] = crossing.clip(0, 1)
            return
        fresh = _turn_values(options, chances, mine[moved], other[moved], better[moved])
        slope[moved] = ((fresh - value[moved]) / (better - bust)[moved]).clip(0, 0.999)
        value[moved], bust[moved] = fresh, better[moved]
    raise ArithmeticError(f"The chances did not settle for {options!r}.")


def _turn_values(
    options: FarkleOptions, chances: Floats, mine: Indices, other: Indices, bust: Floats
) -> Floats:
    """Many turns at once, one to a column, with rows by the total that banking would give."""
    rolls = rolls_of(options)
    size = len(chances)
    closing = np.arange(size, size + MARGIN + rolls.reach)[:, None]
    banks = 1 - np.vstack(
        (chances[other].T, chase_chances(options).take(closing - other, mode="clip"))
    )
    banks[: options.entry // STEP, mine == 0] = -np.inf
    values = banks.repeat(DICE, axis=0)
    lost = rolls.risk[:, None] * bust
    starts = np.empty((size + MARGIN, len(mine)))
    for total in range(size + MARGIN - 1, mine[0] - 1, -1):
        ahead = values[total * DICE :]
        rolling = rolls.scoring_parts(ahead) + lost
        np.maximum(ahead[:DICE], rolling, out=ahead[:DICE])
        starts[total] = rolling[-1]
    return starts[mine, np.arange(len(mine))]

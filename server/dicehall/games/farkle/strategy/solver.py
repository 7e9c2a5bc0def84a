"""Solve two-seat Farkle: the mover's chance of winning at the start of a turn, for all totals.

Totals only grow, so pairs of totals are solved from the highest sum down. What is left is that a
farkle leads from (a, b) to (b, a) and back. Each turn's value is a convex, piecewise linear
function of the worth of its farkle, so a few secant steps settle both together.
"""

from collections.abc import Callable

import numpy as np

from dicehall.games.farkle import FarkleOptions
from dicehall.games.farkle.strategy.chances import WinTable
from dicehall.games.farkle.strategy.rolls import rolls_of
from dicehall.games.throws import Floats, Indices

_TOLERANCE = 1e-7
_MOST_ROUNDS = 200


def solve(
    options: FarkleOptions, progress: Callable[[float], None] = lambda done: None
) -> WinTable:
    """`progress` hears the share that is done."""
    places, size, _ = shape = WinTable.shape(options)
    chances, slopes = np.full(shape, 0.5), np.full(shape, 0.3)
    table, solved = WinTable(options, chances), 0
    for both in reversed(range(2 * size - 1)):
        totals = np.arange(max(0, both - size + 1), min(both, size - 1) + 1)
        place, mine = np.arange(places).repeat(len(totals)), np.tile(totals, places)
        other = mine[::-1]
        mine_up = place, np.minimum(mine + 1, size - 1), other
        other_up = place, mine, np.minimum(other + 1, size - 1)
        guess = chances[mine_up] + chances[other_up] - chances[place, mine_up[1], other_up[2]]
        slope = np.maximum(slopes[mine_up], slopes[other_up])
        chances[place, mine, other] = _settle(table, place, mine, guess.clip(0, 1), slope)
        slopes[place, mine, other] = slope
        solved += len(mine)
        progress(solved / chances.size)
    return table


def _settle(table: WinTable, place: Indices, mine: Indices, guess: Floats, slope: Floats) -> Floats:
    """The chances on one diagonal of the table. Reversed, each array here is the opponent's.

    `slope` is how fast a turn's value grows with its farkle's, and is improved in place.
    """
    other = mine[::-1]
    bust = 1 - guess[::-1]
    value = _turn_values(table, place, mine, other, bust)
    for _ in range(_MOST_ROUNDS):
        line = value + slope * (1 - bust)
        crossing = ((line - slope * line[::-1]) / (1 - slope * slope[::-1])).clip(0, 1)
        better = 1 - crossing[::-1]
        moved = np.flatnonzero(abs(better - bust) > _TOLERANCE)
        if not len(moved):
            return np.asarray(crossing)
        fresh = _turn_values(table, place[moved], mine[moved], other[moved], better[moved])
        slope[moved] = ((fresh - value[moved]) / (better - bust)[moved]).clip(0, 0.999)
        value[moved], bust[moved] = fresh, better[moved]
    raise ArithmeticError(f"The chances did not settle for {table.options!r}.")


def _turn_values(
    table: WinTable, place: Indices, mine: Indices, other: Indices, bust: Floats
) -> Floats:
    """Many turns at once, one to a column, with rows by the total that banking would give."""
    rolls, lowest, horizon = rolls_of(table.options), int(mine.min()), table.horizon()
    totals = np.arange(lowest, horizon + rolls.reach)[:, None]
    banks = table.ending_on(totals, place, other)
    banks[totals < mine + table.least(mine)] = -np.inf
    rolling = rolls.rolling(banks, bust, horizon - lowest)
    return np.asarray(rolling[mine - lowest, -1, np.arange(len(mine))])

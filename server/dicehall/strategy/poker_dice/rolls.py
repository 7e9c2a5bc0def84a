"""The 252 rolls of five dice, the 462 sets of dice to keep, and how one leads to the other.

Arrays of values have one row for each roll or keep. Their columns, if any, are separate sheets.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from dicehall.games.base import Action, Dice
from dicehall.games.poker_dice import scores
from dicehall.games.poker_dice.game import DICE
from dicehall.strategy.throws import Floats, Indices, throws

KEEPS = [dice for size in range(DICE + 1) for dice, _ in throws(size)]
KEEP_INDEX = {dice: index for index, dice in enumerate(KEEPS)}
ROLLS = [dice for dice in KEEPS if len(dice) == DICE]
ROLL_INDEX = {dice: index for index, dice in enumerate(ROLLS)}
STAND = len(KEEPS) - len(ROLLS)
"""Keeps from this index on are whole rolls: keeping one means filling a box now."""

POINTS: Indices = np.array([list(scores(dice).values()) for dice in ROLLS]).T
"""By box and roll."""

# Of two holds with equal value, the one that keeps more dice is preferred.
_REROLLS = [
    Action("roll", hold)
    for size in reversed(range(DICE))
    for hold in combinations(range(DICE), size)
]


class Holds(NamedTuple):
    """The holds of a roll that keep different faces, and the keep that each one makes."""

    actions: tuple[Action, ...]
    keeps: Indices


@cache
def holds(dice: Dice) -> Holds:
    found: dict[int, Action] = {}
    for action in _REROLLS:
        found.setdefault(KEEP_INDEX[tuple(sorted(dice[at] for at in action.hold))], action)
    return Holds(tuple(found.values()), np.array(list(found)))


def _outcomes() -> Floats:
    falls = [list(throws(count)) for count in range(DICE + 1)]
    chances = np.zeros((len(KEEPS), len(ROLLS)))
    for row, kept in enumerate(KEEPS):
        count = DICE - len(kept)
        for thrown, orders in falls[count]:
            chances[row, ROLL_INDEX[tuple(sorted(kept + thrown))]] = orders / 6**count
    return chances


OUTCOMES = _outcomes()
"""The chance of each roll after each keep. Row 0 keeps nothing: it is a turn's first roll."""

# For each roll, standing and then every hold, padded with repeats to make a rectangle.
_OPTIONS: Indices = np.array(
    [np.resize([KEEP_INDEX[dice], *holds(dice).keeps], 2**DICE) for dice in ROLLS]
)

# For each size of keep, the keeps that have one of its dice fewer.
_ONE_FEWER = [
    np.array(
        [
            [KEEP_INDEX[kept[:at] + kept[at + 1 :]] for kept in KEEPS if len(kept) == size]
            for at in range(size)
        ]
    )
    for size in range(1, DICE + 1)
]


def best_values(keeps: Floats) -> Floats:
    """The value of each roll, given the value of each keep."""
    if keeps.ndim == 1:
        return np.asarray(keeps[_OPTIONS].max(axis=1))
    # For many sheets at once it is quicker to pass the best value up from smaller keeps.
    best = keeps.copy()
    start = 1
    for smaller in _ONE_FEWER:
        rows = best[start : start + smaller.shape[1]]
        for without_one in smaller:
            np.maximum(rows, best[without_one], out=rows)
        start += len(rows)
    return best[STAND:]


def keep_values(final: Floats) -> tuple[Floats, Floats]:
    """The value of each keep with one roll left, and with two, given each final roll's."""
    last = OUTCOMES @ final
    return last, OUTCOMES @ best_values(last)


def turn_values(first_keeps: Floats) -> Floats:
    """The value of the turn before its first roll, given each keep's with two rolls left."""
    return np.asarray(OUTCOMES[0] @ best_values(first_keeps))


def final_chances(final: Floats) -> Floats:
    """How often the best play ends on each roll, given the value of ending on each."""
    sheets = np.arange(final.shape[1])
    chances = np.repeat(OUTCOMES[0][:, None], len(sheets), axis=1)
    for keeps in reversed(keep_values(final)):
        # Each value carries its keep's index in its lowest digits, so the best one names itself.
        tagged = np.rint(keeps * 1e9) * len(KEEPS) + np.arange(len(KEEPS))[:, None]
        chosen = best_values(tagged).astype(np.intp) % len(KEEPS)
        cells = (chosen * len(sheets) + sheets).ravel()
        kept = np.bincount(cells, chances.ravel(), minlength=keeps.size).reshape(keeps.shape)
        chances = OUTCOMES.T @ kept
    return chances

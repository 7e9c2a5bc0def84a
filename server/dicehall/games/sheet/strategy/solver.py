"""Work out what every position of a sheet game can expect, from the last box back to the first."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicehall.checkpoints import checkpoint
from dicehall.games.sheet.strategy.sheets import Results, Sheets
from dicehall.games.throws import Floats


class Prospects(NamedTuple):
    """The points still to come from each position, bonuses included."""

    mean: Floats
    """By objective `game`, as are the deviation and the skew."""
    deviation: NDArray[np.floating]
    skew: NDArray[np.floating]
    least: NDArray[np.int16]
    """What a player can be sure of, however the dice fall."""
    most: NDArray[np.int16]
    """What the best dice would give."""


def solve(sheets: Sheets, progress: Callable[[float], None] = lambda done: None) -> Prospects:
    count = sheets.positions.count
    mean, variance, third_moment = np.zeros((3, count))
    least, most = np.zeros((2, count), np.int16)
    done = 0
    for batch in sheets.positions.batches():
        checkpoint()
        results = sheets.results(batch)
        worth = results.worth(mean)
        chances = sheets.ending_chances(worth)
        mean[batch] = (chances * worth).sum(axis=0)
        luck, later = worth - mean[batch], variance[results.after]
        variance[batch] = (chances * (luck * luck + later)).sum(axis=0)
        cubes = luck * (luck * luck + 3 * later) + third_moment[results.after]
        third_moment[batch] = (chances * cubes).sum(axis=0)
        least[batch] = _least(sheets, results, least)
        most[batch] = results.worth(most).max(axis=0)
        done += len(batch)
        progress(done / count)
    deviation = np.sqrt(variance)
    return Prospects(mean, deviation, third_moment / np.maximum(deviation, 1e-3) ** 3, least, most)


def _least(sheets: Sheets, results: Results, least: NDArray[np.int16]) -> NDArray[np.int16]:
    # Holding is no help against the worst dice: whatever is thrown again can fall as it did.
    by_roll = sheets.best(results.worth(least).astype(np.int16))
    return np.asarray(by_roll.min(axis=0))

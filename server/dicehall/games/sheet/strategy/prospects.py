"""The points still to come from a position: their average, their bounds and their chances."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicehall.checkpoints import checkpoint
from dicehall.games.sheet.strategy.recipe import recipe_of
from dicehall.games.sheet.strategy.sheets import Sheets
from dicehall.games.sheet.strategy.solver import Prospects, solve
from dicehall.games.throws import Floats, Indices

# A sheet with bonuses has too many positions to keep the chance of every total for each. Those
# are worked out when asked for with this many boxes open or fewer, and otherwise estimated.
_WORKED_OUT_BOXES = 2
_CURVE_DEVIATIONS = 7


class Spread(NamedTuple):
    """The chance of each number of points still to come by objective `game`, from `first` up."""

    first: int
    chances: Floats


@cache
def prospects_of(sheets: Sheets) -> Prospects:
    recipe = recipe_of(sheets.game)
    return recipe.shipped if recipe and recipe.is_shipped else solve(sheets)


def spreads(sheets: Sheets, positions: Indices) -> Spread:
    """A row of chances for each position. They all have the same number of boxes open."""
    if not sheets.has_bonuses:
        width = prospects_of(sheets).most[positions].max() + 1
        chances = every_spread(sheets)[positions, :width].astype(np.float64)
        return Spread(0, chances / chances.sum(axis=1, keepdims=True))
    if sheets.positions.boxes_open(positions[0]) <= _WORKED_OUT_BOXES:
        return Spread(0, _worked_out(sheets, positions))
    return _fitted(prospects_of(sheets), positions)


@cache
def every_spread(sheets: Sheets) -> NDArray[np.float32]:
    """The spreads of a game without bonuses, in which a box leads to one position only."""
    # Adding a turn's points to the rest is a convolution, which is a product of spectra.
    prospects, count = prospects_of(sheets), sheets.positions.count
    size = int(prospects.most.max()) + 1
    spectra = np.ones((count, size // 2 + 1), complex)
    shifts = np.fft.rfft(np.eye(size))
    by_box = [np.unique(endings) for endings in sheets.ending_of]
    chances = np.zeros((count, size), np.float32)
    chances[0, 0] = 1
    for batch in sheets.positions.batches():
        checkpoint()
        results = sheets.results(batch)
        weights = sheets.ending_chances(results.worth(prospects.mean))
        spectra[batch] = sum(
            weights[own].T @ shifts[results.gains[own, 0]] * spectra[results.after[own[0]]]
            for own in by_box
        )
        chances[batch] = np.fft.irfft(spectra[batch], size).clip(0)
    return chances


def _worked_out(sheets: Sheets, positions: Indices) -> Floats:
    if not sheets.positions.boxes_open(positions[0]):
        return np.ones((len(positions), 1))
    results = sheets.results(positions)
    weights = sheets.ending_chances(results.worth(prospects_of(sheets).mean))
    reached = np.nonzero(weights)
    following, which = np.unique(results.after[reached], return_inverse=True)
    later, gains = _worked_out(sheets, following)[which], results.gains[reached]
    width = gains.max() + later.shape[1]
    cells = (reached[1] * width + gains)[:, None] + np.arange(later.shape[1])
    shares = weights[reached][:, None] * later
    summed = np.bincount(cells.ravel(), shares.ravel(), len(positions) * width)
    return np.asarray(summed, float).reshape(-1, width)


def _fitted(prospects: Prospects, positions: Indices) -> Spread:
    """The shifted log-normal curve that has each position's mean, deviation and skew."""
    mean, deviation, skew = (figures[positions, None].astype(float) for figures in prospects[:3])
    deviation = deviation.clip(0.5)
    skew = np.where(abs(skew) < 0.01, 0.01, skew)
    # The curve's deviation over its mean, measured from where it begins: skew = 3 v + v³.
    variation = 2 * np.sinh(np.arcsinh(skew / 2) / 3)
    shape = np.copysign(np.sqrt(np.log1p(variation**2)), skew)
    # It may reach below 0: cutting it off there would raise its mean.
    reach = _CURVE_DEVIATIONS * deviation
    first = int((mean - reach).min()) - 1
    edges = np.arange(first, int((mean + reach).max()) + 1) + 0.5
    ratio = (1 + variation * (edges - mean) / deviation).clip(1e-9)
    normal = (np.log(ratio) / shape + shape / 2).clip(-8, 8)
    # Page's approximation to the normal distribution function, which NumPy does not have.
    below = 1 / (1 + np.exp(-normal * (1.5976 + 0.070566 * normal * normal)))
    return Spread(first, np.diff(below, prepend=0, append=1))

"""Ratings that best explain the results of a round robin."""

from collections.abc import Mapping
from math import log

import numpy as np

from dicehall.games.base import Json
from dicehall.strategy.arena import Z
from dicehall.strategy.verdict import elo

_LEAST_ERROR = 0.01
"""In Elo. Twins on duplicate dice have none, and would get all the weight."""


def ratings(players: int, rates: Mapping[tuple[int, int], Json]) -> list[Json]:
    """Each player's Elo and its 95% interval, from the first's win rate in each pair.

    This is least squares on the pairs' differences in Elo, each weighted by its precision. The
    ratings average 0.
    """
    design, leads = np.zeros((len(rates), players)), np.zeros(len(rates))
    for row, (pair, rate) in enumerate(rates.items()):
        # A clean sweep stands for no finite lead, so take the middle of the interval.
        middle, reach = (rate["high"] + rate["low"]) / 2, (rate["high"] - rate["low"]) / 2
        middle = min(max(middle, 0.001), 0.999)
        error = max(400 / log(10) * reach / Z / (middle * (1 - middle)), _LEAST_ERROR)
        design[row, pair], leads[row] = (1 / error, -1 / error), elo(middle) / error
    solver = np.linalg.pinv(design, rtol=1e-10)
    margins = Z * np.linalg.norm(solver, axis=1)
    return [
        {"mean": mean, "low": mean - margin, "high": mean + margin}
        for mean, margin in zip((solver @ leads).tolist(), margins.tolist(), strict=True)
    ]

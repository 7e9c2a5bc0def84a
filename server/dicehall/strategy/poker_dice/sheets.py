"""What every sheet is worth under objective `game`. A sheet is the bit mask of its open boxes."""

from collections.abc import Collection, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from dicehall.games.poker_dice import BOXES
from dicehall.strategy.poker_dice.rolls import POINTS, final_chances, keep_values, turn_values
from dicehall.strategy.throws import Floats, Indices

ALL_OPEN = (1 << len(BOXES)) - 1
MOST_POINTS = int(POINTS.max(axis=1).sum())

_BITS: Indices = 1 << np.arange(len(BOXES))
# Sheets are solved this many at a time, so that the arrays stay in the processor's cache.
_BATCH = 64


def sheet_of(open_boxes: Collection[str]) -> int:
    return sum(1 << index for index, box in enumerate(BOXES) if box in open_boxes)


def open_on(filled: Collection[str]) -> int:
    """The sheet on which these boxes are filled."""
    return ALL_OPEN ^ sheet_of(filled)


def open_indices(sheet: int) -> Indices:
    return np.flatnonzero(sheet & _BITS)


@cache
def game_values() -> Floats:
    """The points still to come from each sheet, on average."""
    values = np.zeros(ALL_OPEN + 1)
    for sheets in _batches():
        _, first_keeps = keep_values(_endings(sheets, values).max(axis=0))
        values[sheets] = turn_values(first_keeps)
    return values


@cache
def remaining_points() -> NDArray[np.float32]:
    """For each sheet, the chance of each number of points still to come."""
    # Adding a turn's points to the rest is a convolution, which is a product of spectra.
    size = MOST_POINTS + 1
    spectra = np.ones((ALL_OPEN + 1, size // 2 + 1), complex)
    shifts = np.fft.rfft(np.eye(size))
    results = [np.unique(points) for points in POINTS]
    spread = np.zeros((ALL_OPEN + 1, size), np.float32)
    spread[0, 0] = 1
    for sheets in _batches():
        endings = _endings(sheets, game_values())
        chances, filled = final_chances(endings.max(axis=0)), endings.argmax(axis=0)
        total = np.zeros_like(spectra[sheets])
        for box, points in enumerate(results):
            weights = (POINTS[box] == points[:, None]) @ (chances * (filled == box))
            total += weights.T @ shifts[points] * spectra[sheets & ~_BITS[box]]
        spectra[sheets] = total
        spread[sheets] = np.fft.irfft(total, size).clip(0)
    return spread


def _batches() -> Iterator[Indices]:
    """Every sheet with an open box, after all the sheets that it can lead to."""
    sheets = np.arange(ALL_OPEN + 1)
    for count in range(1, len(BOXES) + 1):
        level = sheets[np.bitwise_count(sheets) == count]
        for start in range(0, len(level), _BATCH):
            yield level[start : start + _BATCH]


def _endings(sheets: Indices, values: Floats) -> Floats:
    """The worth of ending the turn, by box, roll and sheet."""
    bits = _BITS[:, None]
    later: Floats = np.where(sheets & bits, values[sheets & ~bits], -np.inf)
    return later[:, None, :] + POINTS[:, :, None]

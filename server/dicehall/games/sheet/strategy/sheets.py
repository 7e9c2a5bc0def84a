"""What every sheet is worth under objective `game`. A sheet is the bit mask of its open boxes."""

from collections.abc import Collection, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from dicehall.games.base import Action
from dicehall.games.sheet import SheetGame
from dicehall.games.sheet.strategy.rolls import rolls_of
from dicehall.games.throws import Floats, Indices

# Sheets are solved this many at a time, so that the arrays stay in the processor's cache.
_BATCH = 64


class Sheets:
    """All the sheets of one game, and what each roll scores in each box."""

    def __init__(self, game: SheetGame) -> None:
        self.game = game
        self.rolls = rolls_of(game.dice, game.rolls)
        self.points: Indices = np.array(
            [[game.scores(roll)[box] for roll in self.rolls.index] for box in game.box_ids]
        )
        """By box and roll."""
        self.most_points = int(self.points.max(axis=1).sum())
        self.all_open = (1 << len(game.boxes)) - 1
        self.bits: Indices = 1 << np.arange(len(game.boxes))
        self.fills = [Action("score", category=box) for box in game.box_ids]

    def with_open(self, boxes: Collection[str]) -> int:
        return sum(1 << index for index, box in enumerate(self.game.box_ids) if box in boxes)

    def with_filled(self, boxes: Collection[str]) -> int:
        return self.all_open ^ self.with_open(boxes)

    def open_indices(self, sheet: int) -> Indices:
        return np.flatnonzero(sheet & self.bits)

    def batches(self) -> Iterator[Indices]:
        """Every sheet with an open box, after all the sheets that it can lead to."""
        sheets = np.arange(self.all_open + 1)
        for count in range(1, len(self.bits) + 1):
            level = sheets[np.bitwise_count(sheets) == count]
            for start in range(0, len(level), _BATCH):
                yield level[start : start + _BATCH]

    def endings(self, batch: Indices, values: Floats) -> Floats:
        """The worth of ending the turn, by box, roll and sheet."""
        bits = self.bits[:, None]
        later: Floats = np.where(batch & bits, values[batch & ~bits], -np.inf)
        return later[:, None, :] + self.points[:, :, None]


sheets_of = cache(Sheets)


@cache
def game_values(sheets: Sheets) -> Floats:
    """The points still to come from each sheet, on average."""
    values = np.zeros(sheets.all_open + 1)
    for batch in sheets.batches():
        values[batch], _ = sheets.rolls.solve(sheets.endings(batch, values).max(axis=0))
    return values


@cache
def remaining_points(sheets: Sheets) -> NDArray[np.float32]:
    """For each sheet, the chance of each number of points still to come."""
    # Adding a turn's points to the rest is a convolution, which is a product of spectra.
    size = sheets.most_points + 1
    spectra = np.ones((sheets.all_open + 1, size // 2 + 1), complex)
    shifts = np.fft.rfft(np.eye(size))
    results = [np.unique(points) for points in sheets.points]
    spread = np.zeros((sheets.all_open + 1, size), np.float32)
    spread[0, 0] = 1
    for batch in sheets.batches():
        endings = sheets.endings(batch, game_values(sheets))
        chances, filled = sheets.rolls.final_chances(endings.max(axis=0)), endings.argmax(axis=0)
        total = np.zeros_like(spectra[batch])
        for box, points in enumerate(results):
            weights = (sheets.points[box] == points[:, None]) @ (chances * (filled == box))
            total += weights.T @ shifts[points] * spectra[batch & ~sheets.bits[box]]
        spectra[batch] = total
        spread[batch] = np.fft.irfft(total, size).clip(0)
    return spread

"""A number for each sheet, which it shares with every sheet that has the same future.

Three things bear on the points still to come: which boxes are open, the subtotal towards the upper
bonus, and whether dice alike earn the repeat bonus. Without bonuses, a sheet's number is just the
bit mask of its open boxes.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dicehall.games.sheet import SheetGame
from dicehall.games.sheet.boxes import Sheet
from dicehall.games.throws import Indices

# Positions are solved this many at a time, so that the arrays stay in the processor's cache.
_BATCH = 128


class Parts(NamedTuple):
    """What some positions stand for."""

    open: Indices
    """The bit mask of the open boxes."""
    subtotal: Indices
    """The threshold itself once the upper bonus is settled, whether won or out of reach."""
    earning: Indices
    """1 if dice alike earn the repeat bonus."""


class Positions:
    """A grid, with a row for each state of the upper boxes and a column for each of the rest."""

    def __init__(self, game: SheetGame, points: Indices) -> None:
        upper, repeat, _ = game.bonuses
        self.bits = {box: 1 << index for index, box in enumerate(game.box_ids)}
        self.threshold = upper.threshold if upper else 0
        self._repeat_box = repeat.box if repeat else ""
        self._upper = {
            box.id: sorted({0, *scores})
            for box, scores in zip(game.boxes, points.tolist(), strict=True)
            if upper and box.face
        }
        self.upper_bits = sum(self.bits[box] for box in self._upper)
        masks = np.arange(1 << len(game.boxes))
        uppers, self._upper_of = np.unique(masks & self.upper_bits, return_inverse=True)
        lowers, self._lower_of = np.unique(masks & ~self.upper_bits, return_inverse=True)

        rows: list[tuple[int, int]] = []
        self._row_of = np.empty((len(uppers), self.threshold + 1), np.intp)
        for row_of, mask in zip(self._row_of, uppers.tolist(), strict=True):
            row_of[:] = len(rows)
            for subtotal in (self.threshold, *self._unsettled(mask)):
                row_of[subtotal] = len(rows)
                rows.append((mask, subtotal))
        self._rows = np.array(rows).T

        columns = [(mask, 0) for mask in lowers.tolist()]
        self._column_of = np.tile(np.arange(len(lowers)), (2, 1))
        for index, mask in enumerate(lowers.tolist()):
            if repeat and not mask & self.bits[repeat.box]:
                self._column_of[1, index] = len(columns)
                columns.append((mask, 1))
        self._columns = np.array(columns).T
        self._width = len(columns)
        self.count = len(rows) * len(columns)

    def of(self, sheet: Sheet) -> int:
        mask = sum([bit for box, bit in self.bits.items() if box not in sheet])
        if not self._upper and not self._repeat_box:
            return mask
        subtotal = min(sum(sheet.get(box, 0) for box in self._upper), self.threshold)
        earning = int(sheet.get(self._repeat_box, 0) > 0)
        return int(self.numbers(Parts(*np.array([mask, subtotal, earning]))))

    def numbers(self, parts: Parts) -> Indices:
        row = self._row_of[self._upper_of[parts.open], parts.subtotal]
        return row * self._width + self._column_of[parts.earning, self._lower_of[parts.open]]

    def parts(self, positions: Indices) -> Parts:
        row, column = np.divmod(positions, self._width)
        (upper, subtotal), (lower, earning) = self._rows[:, row], self._columns[:, column]
        return Parts(upper | lower, subtotal, earning)

    def boxes_open(self, position: int) -> int:
        row, column = divmod(position, self._width)
        return int(self._rows[0, row] | self._columns[0, column]).bit_count()

    def batches(self) -> Iterator[Indices]:
        """Every position with an open box, after all the positions that it can lead to."""
        masks = np.bitwise_or.outer(self._rows[0], self._columns[0]).ravel()
        # Neighbours then have much the same boxes open, and a batch can pass over the others.
        order = np.argsort(masks, kind="stable")
        counts = np.bitwise_count(masks[order])
        for count in range(1, len(self.bits) + 1):
            level = order[counts == count]
            for start in range(0, len(level), _BATCH):
                yield level[start : start + _BATCH]

    def _unsettled(self, mask: int) -> Sequence[int]:
        """The subtotals that the filled boxes can have, from which the bonus is still to be won."""
        subtotals, most_to_come = {0}, 0
        for box, scores in self._upper.items():
            if mask & self.bits[box]:
                most_to_come += scores[-1]
            else:
                subtotals = {subtotal + score for subtotal in subtotals for score in scores}
        return sorted(each for each in subtotals if 0 < self.threshold - each <= most_to_come)

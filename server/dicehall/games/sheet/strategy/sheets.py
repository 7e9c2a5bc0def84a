"""A sheet game's rules as arrays: every way to end a turn, in many positions at once."""

from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from dicehall.games.base import Action
from dicehall.games.sheet import SheetGame
from dicehall.games.sheet.strategy.positions import Parts, Positions
from dicehall.games.sheet.strategy.rolls import rolls_of
from dicehall.games.throws import Floats, Indices

Number = TypeVar("Number", bound=np.number)

FORBIDDEN = -1
"""The worth of an ending that the rules do not allow. No other is worth less than 0."""


class Results(NamedTuple):
    """What comes of ending a turn, by ending and position."""

    allowed: NDArray[np.bool_]
    gains: Indices
    """The box's points and any bonus."""
    after: Indices
    """The position that follows."""

    def worth(self, later: NDArray[np.number]) -> Floats:
        """Each ending's gain, plus a figure for the position that follows."""
        return np.where(self.allowed, self.gains + later[self.after], float(FORBIDDEN))


class Sheets:
    """An ending is a box, with all the rolls that do the same in it. There are a hundred or so."""

    def __init__(self, game: SheetGame) -> None:
        self.game = game
        self.rolls = rolls_of(game.dice, game.rolls)
        self.points: Indices = np.array(
            [[game.scores(roll)[box] for roll in self.rolls.index] for box in game.box_ids]
        )
        """By box and roll, without jokers or bonuses."""
        self.positions = Positions(game, self.points)
        self.has_bonuses = any(game.bonuses)
        self.fills = [Action("score", category=box) for box in game.box_ids]

        _, repeat, joker = game.bonuses
        alike = [
            roll[0] * (len(set(roll)) == 1 and any((repeat, joker))) for roll in self.rolls.index
        ]
        endings: dict[tuple[int, int, int], int] = {}
        self.ending_of: Indices = np.array(
            [
                [
                    endings.setdefault((box, *each), len(endings))
                    for each in zip(row, alike, strict=True)
                ]
                for box, row in enumerate(self.points.tolist())
            ]
        )
        """By box and roll."""
        self._box, self._points, self._alike = np.array(list(endings)).T[:, :, None]
        self._bit = 1 << self._box
        self._first_endings = self.ending_of.min(axis=1)

        face_bits = {box.face: self.positions.bits[box.id] for box in game.boxes if box.face}
        self._face_bits = sum(face_bits.values())
        self._own_bit = np.array([[face_bits.get(face, 0)] for _, _, face in endings])
        as_joker = joker.points if joker else {}
        self._joker_points = np.array(
            [[as_joker.get(game.box_ids[box], points)] for box, points, _ in endings]
        )

    def results(self, positions: Indices) -> Results:
        mask, subtotal, earning = self.positions.parts(positions)
        (upper, repeat, joker), bits = self.game.bonuses, self.positions.bits
        allowed = (mask & self._bit) > 0
        points = np.broadcast_to(self._points, allowed.shape)
        if joker:
            is_joker = (self._alike > 0) & (mask & bits[joker.box] == 0)
            own, lower = mask & self._own_bit, mask & ~self._face_bits
            offered = np.where(own, own, np.where(lower, lower, mask))
            allowed = np.where(is_joker, offered & self._bit > 0, allowed)
            points = np.where(is_joker, self._joker_points, points)
        gains = points
        if upper:
            counts = self._bit & self.positions.upper_bits > 0
            raised = np.minimum(subtotal + points * counts, upper.threshold)
            gains = gains + upper.points * ((raised == upper.threshold) & (subtotal < raised))
            subtotal = raised
        if repeat:
            gains = gains + repeat.points * earning * (self._alike > 0)
            earning = earning | ((self._bit == bits[repeat.box]) & (points > 0))
        after = self.positions.numbers(Parts(mask & ~self._bit, subtotal, earning))
        return Results(allowed, gains, after)

    def best(self, worth: NDArray[Number]) -> NDArray[Number]:
        """The worth of the best box for each roll, given the worth of each ending."""
        in_use = np.maximum.reduceat(worth.max(axis=1), self._first_endings) > FORBIDDEN
        first, *others = self.ending_of[in_use]
        best: NDArray[Number] = worth[first]
        for endings in others:
            np.maximum(best, worth[endings], out=best)
        return best

    def ending_chances(self, worth: Floats) -> Floats:
        """How often the best play of a turn comes to each ending, given the worth of each."""
        count, columns = worth.shape
        # Each value carries its ending in its lowest digits, so that of equals the first is best.
        tagged = np.rint(worth * 1e9) * count + np.arange(count)[::-1, None]
        chosen = count - 1 - self.best(tagged).astype(np.intp) % count
        cells = chosen * columns + np.arange(columns)
        chances = self.rolls.final_chances(worth.take(cells))
        summed = np.bincount(cells.ravel(), chances.ravel(), worth.size)
        return np.asarray(summed, float).reshape(worth.shape)


sheets_of = cache(Sheets)

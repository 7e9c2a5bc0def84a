"""Objective `win` for two seats, from the table of chances at the start of each turn."""

from io import BytesIO

import numpy as np

from dicehall.games.farkle import FarkleOptions, FarkleState
from dicehall.games.farkle.combinations import STEP
from dicehall.games.farkle.strategy.chase import chase_chances, safe_lead
from dicehall.games.farkle.strategy.contenders import rivals
from dicehall.games.farkle.strategy.rolls import rolls_of
from dicehall.games.farkle.strategy.turn import FarkleTurn
from dicehall.games.throws import Floats, Indices


class WinTable:
    """The mover's chance of winning a two-seat game, by its place, its steps and the other's.

    The place is 0 for the seat that began the game and 1 for the other. It matters only to the
    ending `equal_turns`: the other endings have one place for both.
    """

    def __init__(self, options: FarkleOptions, chances: Floats) -> None:
        self.options = options
        self.chances = chances
        self.size = options.target // STEP

    @staticmethod
    def shape(options: FarkleOptions) -> tuple[int, int, int]:
        size = options.target // STEP
        return 2 if options.ending == "equal_turns" else 1, size, size

    def dump(self) -> bytes:
        """The table as a NumPy file, in single precision."""
        file = BytesIO()
        np.save(file, self.chances.reshape(-1, self.size).astype("<f4"))
        return file.getvalue()

    @classmethod
    def load(cls, options: FarkleOptions, dumped: bytes) -> "WinTable":
        """Raises `ValueError` unless the bytes are a whole table of the right size."""
        chances = np.lib.format.read_array(BytesIO(dumped)).astype(np.float64)
        places, size, _ = shape = cls.shape(options)
        if chances.shape != (places * size, size) or not (abs(chances - 0.5) <= 0.5).all():
            raise ValueError(f"This is not a table of chances for a target of {options.target}.")
        return cls(options, chances.reshape(shape))

    def ending_on(self, totals: Indices, place: Indices | int, other: Indices | int) -> Floats:
        """A seat's chance once its turn has ended on these totals."""
        options = self.options
        playing_on = self.chances[
            len(self.chances) - 1 - place, other, totals.clip(0, self.size - 1)
        ]
        chased = options.ending != "at_once" and np.equal(place, 0)
        caught = chase_chances(rolls_of(options), totals - other, self.least(other)) * chased
        return 1 - np.where(totals < self.size, playing_on, caught)

    def least(self, totals: Indices | int) -> Indices:
        """The fewest steps that a seat with each of these totals may bank."""
        on_board, off = (self.options.least_bank(each) // STEP for each in (True, False))
        return np.where(totals, on_board, off)

    def horizon(self) -> int:
        """From this total on, banking is best."""
        lead = 0 if self.options.ending == "at_once" else safe_lead(rolls_of(self.options))
        return max(self.size + lead, self.size + self.least(1).item(), self.least(0).item())


def solved_turn(state: FarkleState, table: WinTable) -> FarkleTurn:
    """The turn of one of two seats, before the last round."""
    (rival,) = rivals(state)
    mine, other = state.totals[state.mover] // STEP, state.totals[rival] // STEP
    place = int(len(table.chances) > 1 and state.place(state.mover) > state.place(rival))

    def banking(steps: Indices) -> Floats:
        return table.ending_on(mine + steps, place, other)

    bust = float(banking(np.zeros(1, np.intp))[0])
    horizon = table.horizon() - mine
    return FarkleTurn(rolls_of(state.options), banking, bust, horizon, state.least_bank)

"""Objective `win` in Farkle, from the table of chances at the start of each turn."""

from functools import lru_cache
from io import BytesIO

import numpy as np

from dicehall.games.farkle import FarkleOptions
from dicehall.games.farkle.strategy.endgame import MARGIN, chase_chances, last_turn
from dicehall.games.farkle.strategy.rolls import STEP
from dicehall.games.farkle.strategy.turn import FarkleTurn, least_bank
from dicehall.games.throws import Floats


class WinTable:
    """The mover's chance of winning a two-seat game, by its steps and the other seat's."""

    def __init__(self, options: FarkleOptions, chances: Floats) -> None:
        self.options = options
        self.chances = chances

    def dump(self) -> bytes:
        """The table as a NumPy file, in single precision."""
        file = BytesIO()
        np.save(file, self.chances.astype("<f4"))
        return file.getvalue()

    @classmethod
    def load(cls, options: FarkleOptions, dumped: bytes) -> "WinTable":
        """Raises `ValueError` unless the bytes are a whole table of the right size."""
        chances = np.lib.format.read_array(BytesIO(dumped)).astype(np.float64)
        size = options.target // STEP
        if chances.shape != (size, size) or not (abs(chances - 0.5) <= 0.5).all():
            raise ValueError(f"This is not a table of chances for a target of {options.target}.")
        return cls(options, chances)


@lru_cache(maxsize=128)
def for_win(table: WinTable, total: int, other: int) -> FarkleTurn:
    """The turn of a seat that is short of the target. `other` may have reached it."""
    options = table.options
    if other >= options.target:
        return last_turn(options, total, other)
    mine, theirs, size = total // STEP, other // STEP, len(table.chances)
    # The other seat's chance, by the mover's total: a plain turn, or else its last one.
    replies = np.concatenate((table.chances[theirs], chase_chances(options)[size - theirs :]))
    return FarkleTurn(
        options,
        lambda steps: 1 - replies.take(mine + steps, mode="clip"),
        bust=1 - float(replies[mine]),
        horizon=size - mine + MARGIN,
        least=least_bank(options, total),
    )

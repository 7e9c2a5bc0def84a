"""How fast a seat that plays for points gains them. The estimates rest on this."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicehall.games.farkle import FarkleOptions
from dicehall.games.farkle.combinations import STEP
from dicehall.games.farkle.progress import FARKLES_TO_PENALTY, penalties_a_turn
from dicehall.games.farkle.strategy.chase import out_of_reach
from dicehall.games.farkle.strategy.rolls import Rolls, rolls_of


class Pace(NamedTuple):
    """All in steps."""

    gross: float
    """The mean of a turn."""
    net: float
    """The same, less penalties, but never less than one step."""
    spread: float
    """The standard deviation of a turn."""
    entry_cost: float
    """What a seat stands to lose by not being on the board."""
    farkle_costs: tuple[float, ...]
    """What it stands to lose by having so many farkles in a row."""

    def handicap(self, on_board: bool, farkles: int) -> float:
        return self.farkle_costs[farkles] + (0 if on_board else self.entry_cost)


def pace_of(options: FarkleOptions) -> Pace:
    least = (options.least_bank(on_board) // STEP for on_board in (True, False))
    return _pace(rolls_of(options), *least, options.penalty // STEP)


@lru_cache(maxsize=128)
def _pace(rolls: Rolls, least: int, entry: int, penalty: int) -> Pace:
    rows = min(out_of_reach(rolls), max(rolls.break_even, entry))
    steps = np.arange(rows + rolls.reach)
    # Each column follows a mean: of the square of the bank, of banking, and of making the entry.
    banks = steps[:, None] + 1j * steps[:, None] ** np.array([2, 0, 0])
    banks[steps[:, None] < (least, least, entry)] = -np.inf
    squares, banked, entered = rolls.rolling(banks, np.zeros(3), rows)[0, -1].tolist()
    mean, risk = squares.real, 1 - banked.imag
    rate = penalties_a_turn(risk)
    costs = [0.0]
    for _ in range(FARKLES_TO_PENALTY - 1):
        costs.append((costs[-1] + penalty * rate) / risk)
    return Pace(
        gross=mean,
        net=max(mean - penalty * rate, 1),
        spread=(squares.imag - mean**2 + penalty**2 * rate * (1 - rate)) ** 0.5,
        entry_cost=(mean - entered.real) / entered.imag,
        farkle_costs=tuple(costs),
    )

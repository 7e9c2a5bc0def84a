"""Objective `game` in Farkle: the most points from a fixed number of turns, penalties included."""

from functools import lru_cache

import numpy as np

from dicehall.games.farkle import FarkleOptions, FarkleState
from dicehall.games.farkle.combinations import STEP
from dicehall.games.farkle.progress import FARKLES_TO_PENALTY
from dicehall.games.farkle.strategy.chase import out_of_reach
from dicehall.games.farkle.strategy.rolls import Rolls, rolls_of
from dicehall.games.farkle.strategy.turn import FarkleTurn, points_horizon
from dicehall.games.throws import Floats


def most_points_turn(state: FarkleState) -> FarkleTurn:
    seat, rolls = state.mover, rolls_of(state.options)
    later = points_to_come(state.options)[state.turns_left(seat) - 1]
    bust = later[int(state.on_board(seat)), state.after_farkle().farkles[seat]]
    return FarkleTurn(
        rolls,
        lambda steps: steps * STEP + later[1, 0],
        float(bust) - state.penalty_at_stake(seat),
        points_horizon(rolls),
        state.least_bank,
    )


def points_to_come(options: FarkleOptions) -> Floats:
    """By turns left, by whether the seat is on the board, and by its farkles in a row."""
    least = (options.least_bank(on_board=False), options.least_bank(on_board=True))
    return _points_to_come(rolls_of(options), least, options.penalty, options.turns)


@lru_cache(maxsize=128)
def _points_to_come(rolls: Rolls, least: tuple[int, int], penalty: int, turns: int) -> Floats:
    far = out_of_reach(rolls)
    rows = max(min(points_horizon(rolls) or far, far), max(least) // STEP)
    points = np.arange(rows + rolls.reach)[:, None] * float(STEP)
    banks = np.where(points < np.repeat(least, FARKLES_TO_PENALTY), -np.inf, points)
    values = np.zeros((turns, 2, FARKLES_TO_PENALTY))
    for left in range(1, turns):
        later = values[left - 1]
        busts = np.roll(later, -1, axis=1)
        busts[:, -1] -= penalty
        values[left].flat = rolls.rolling(banks + later[1, 0], busts.ravel(), rows)[0, -1]
    return values

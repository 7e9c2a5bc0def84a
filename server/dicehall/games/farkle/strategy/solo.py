"""Objective `turns`: reaching the target alone in the fewest turns. Values are minus the turns."""

from functools import lru_cache

import numpy as np

from dicehall.games.farkle import FarkleOptions, FarkleState
from dicehall.games.farkle.combinations import STEP
from dicehall.games.farkle.strategy.pace import pace_of
from dicehall.games.farkle.strategy.rolls import Rolls, rolls_of
from dicehall.games.farkle.strategy.turn import FarkleTurn
from dicehall.games.throws import Floats, Indices

# Newton's method is exact once the play stops changing, so the error is far below its last step.
_LAST_STEP = 1e-4


def fewest_turns_turn(state: FarkleState) -> FarkleTurn:
    """Exact without a penalty. With one, a run of farkles counts as the points that it risks."""
    options, seat = state.options, state.mover
    pace, turns = pace_of(options), turns_to_go(options)
    needed = (options.target - state.totals[seat]) // STEP

    def to_go(short: Floats | Indices) -> Floats:
        beyond = (short - len(turns) + 1).clip(0) / pace.gross
        plain = np.interp(short, np.arange(len(turns)), turns) + beyond
        # Penalties slow all but the last turn.
        return np.asarray(plain + (plain - 1).clip(0) * (pace.gross / pace.net - 1))

    if options.penalty:
        handicap = pace.handicap(state.on_board(seat), state.after_farkle().farkles[seat])
        bust = to_go(np.array([needed + state.penalty_at_stake(seat) / STEP + handicap]))[0]
    elif state.on_board(seat):
        bust = turns[needed]
    else:
        bust = _turns_from(rolls_of(options), turns, needed, state.least_bank // STEP, turns[-1])
    return FarkleTurn(
        rolls_of(options),
        lambda steps: -1 - to_go(needed - steps),
        -1 - float(bust),
        needed,
        state.least_bank,
        exact=not options.penalty,
    )


def turns_to_go(options: FarkleOptions) -> Floats:
    """The mean number of turns that a seat on the board needs, by the steps that it is short."""
    return _turns_to_go(rolls_of(options), options.minimum_bank // STEP, options.target // STEP)


@lru_cache(maxsize=128)
def _turns_to_go(rolls: Rolls, least: int, target: int) -> Floats:
    turns = np.zeros(target + 1)
    for short in range(1, target + 1):
        guess = 2 * turns[short - 1] - turns[short - 2] if short > 2 else 1
        turns[short] = _turns_from(rolls, turns, short, least, guess)
    return turns


def _turns_from(rolls: Rolls, turns: Floats, short: int, least: int, guess: float) -> float:
    """A farkle leads back to the same position, so its worth is found by Newton's method."""
    rows = max(short, least)
    banks = -turns.take(short - np.arange(rows + rolls.reach), mode="clip") + 0j
    banks[: max(least, 1)] = -np.inf
    while True:
        worth = rolls.rolling(banks, complex(-guess, 1), rows)[0, -1]
        step = float((1 - worth.real - guess) / (1 - worth.imag))
        guess += step
        if abs(step) < _LAST_STEP:
            return guess

"""One turn of Poker Dice, solved for each objective."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from dicehall.games.base import Action, Dice
from dicehall.games.poker_dice import BOXES, PokerState
from dicehall.strategy.choices import FIRST_ROLL, Advice, Choice, ranked
from dicehall.strategy.poker_dice.rolls import POINTS, ROLL_INDEX, holds, keep_values, turn_values
from dicehall.strategy.poker_dice.sheets import (
    MOST_POINTS,
    game_values,
    open_indices,
    open_on,
    remaining_points,
)
from dicehall.strategy.throws import Floats

_FILLS = [Action("score", category=box) for box in BOXES]


class PokerTurn:
    """The best play of a turn, given the worth of filling each open box with each roll."""

    def __init__(self, sheet: int, endings: Floats) -> None:
        self._fills = [_FILLS[box] for box in open_indices(sheet)]
        self._endings = endings
        self._keeps = keep_values(endings.max(axis=0))
        self.value = float(turn_values(self._keeps[1]))

    def advise(self, dice: Dice, rolls_left: int) -> Advice:
        if not dice:
            return Advice(self.value, [Choice(FIRST_ROLL, self.value)])
        endings = self._endings[:, ROLL_INDEX[tuple(sorted(dice))]]
        choices = list(map(Choice, self._fills, endings.tolist()))
        if rolls_left:
            actions, keeps = holds(dice)
            choices += map(Choice, actions, self._keeps[rolls_left - 1][keeps].tolist())
        choices = ranked(choices)
        return Advice(choices[0].value, choices)


class Rival(NamedTuple):
    """The opponent to beat."""

    sheet: int
    lead: int
    """How far the mover's total is ahead of theirs."""


@lru_cache(maxsize=128)
def for_turn(sheet: int) -> PokerTurn:
    """Objective `turn`: the most points from this turn alone."""
    return PokerTurn(sheet, POINTS[open_indices(sheet)].astype(np.float64))


@lru_cache(maxsize=256)
def for_game(sheet: int) -> PokerTurn:
    """Objective `game`: the most points from all the open boxes."""
    boxes = open_indices(sheet)
    return PokerTurn(sheet, POINTS[boxes] + game_values()[sheet ^ (1 << boxes)][:, None])


@lru_cache(maxsize=128)
def for_win(sheet: int, rival: Rival) -> PokerTurn:
    """Objective `win`: the best chance of finishing ahead, if later turns follow `game`."""
    spread = remaining_points()
    theirs = _normalised(spread[rival.sheet].astype(np.float64))
    # Indexed by the mover's further points plus its lead plus one: a draw counts half.
    ahead = np.concatenate(([0], theirs.cumsum() - theirs / 2, [1]))
    further = np.arange(MOST_POINTS + POINTS.max() + 1)
    chances = ahead.take(further + rival.lead + 1, mode="clip")
    boxes = open_indices(sheet)
    mine = _normalised(spread[sheet ^ (1 << boxes)].astype(np.float64))
    by_points = mine @ sliding_window_view(chances, POINTS.max() + 1).copy()
    return PokerTurn(sheet, np.take_along_axis(by_points, POINTS[boxes], axis=1).clip(0, 1))


def leading_rival(state: PokerState) -> Rival | None:
    """The opponent of the seat to move who is on course for the highest total, if there is one."""
    assert state.turn is not None
    rivals = [
        Rival(open_on(sheet), state.totals[state.turn] - state.totals[seat])
        for seat, sheet in enumerate(state.sheets)
        if seat != state.turn and seat not in state.left
    ]
    return max(rivals, key=lambda rival: game_values()[rival.sheet] - rival.lead, default=None)


def _normalised(chances: Floats) -> Floats:
    # The table is kept in single precision, and a certain win must still come to exactly 1.
    return np.asarray(chances / chances.sum(axis=-1, keepdims=True))

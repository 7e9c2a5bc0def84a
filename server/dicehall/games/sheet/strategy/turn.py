"""One turn of a sheet game, solved for each objective."""

from collections.abc import Callable
from functools import lru_cache
from itertools import starmap

import numpy as np

from dicehall.games.advice import FIRST_ROLL, Advice, Choice, ranked
from dicehall.games.base import Action, Dice
from dicehall.games.holds import unsorted_hold
from dicehall.games.sheet.strategy.contest import Contest
from dicehall.games.sheet.strategy.prospects import prospects_of
from dicehall.games.sheet.strategy.sheets import FORBIDDEN, Sheets
from dicehall.games.throws import Floats, Indices

_NEAR = 1e-9
"""Values that are further apart than this cannot be ranked as equal."""


class SheetTurn:
    """The best play of a turn, given the worth of each gain with the position that follows."""

    def __init__(
        self,
        sheets: Sheets,
        position: int,
        worth: Callable[[Indices, Indices], Floats],
        exact: bool = True,
    ) -> None:
        self._sheets, self._exact = sheets, exact
        allowed, gains, after = sheets.results(np.array([position]))
        self._worth = np.full(len(allowed), float(FORBIDDEN))
        self._worth[allowed[:, 0]] = worth(gains[allowed], after[allowed])
        value, self._keeps = sheets.rolls.solve(self._worth[sheets.ending_of].max(axis=0))
        self.value = float(value)

    def advise(self, dice: Dice, rolls_left: int) -> Advice:
        if not dice:
            return Advice(self.value, [Choice(FIRST_ROLL, self.value)], self._exact)
        choices = ranked(starmap(Choice, self._choices(dice, rolls_left)))
        return Advice(choices[0].value, choices, self._exact)

    def best(self, dice: Dice, rolls_left: int) -> Action:
        """The first choice of `advise`. Only a near tie needs the choices to be ranked."""
        sheets, rolls, faces = self._sheets, self._sheets.rolls, tuple(sorted(dice))
        values = self._worth.take(sheets.ending_of[:, rolls.index[faces]]).tolist()
        holds, keeps = rolls.holds(faces)
        if rolls_left:
            values += self._keeps[rolls_left - 1].take(keeps).tolist()
        *others, most = sorted(values)
        if others and most - others[-1] < _NEAR:
            return self._break_tie(dice, rolls_left, most - _NEAR)
        place = values.index(most) - len(sheets.fills)
        if place < 0:
            fill: Action = sheets.fills[place]
            return fill
        return Action("roll", unsorted_hold(holds[place].hold, dice))

    def _break_tie(self, dice: Dice, rolls_left: int, least: float) -> Action:
        near = (Choice(*each) for each in self._choices(dice, rolls_left) if each[1] >= least)
        return ranked(near)[0].action

    def _choices(self, dice: Dice, rolls_left: int) -> list[tuple[Action, float]]:
        """In the order of preference among equals."""
        sheets, rolls = self._sheets, self._sheets.rolls
        by_box = self._worth[sheets.ending_of[:, rolls.index[tuple(sorted(dice))]]].tolist()
        choices = [each for each in zip(sheets.fills, by_box, strict=True) if each[1] != FORBIDDEN]
        if rolls_left:
            actions, keeps = rolls.holds(dice)
            choices += zip(actions, self._keeps[rolls_left - 1][keeps].tolist(), strict=True)
        return choices


@lru_cache(maxsize=128)
def for_turn(sheets: Sheets, position: int) -> SheetTurn:
    """Objective `turn`: the most points from this turn alone, with any bonus that it earns."""
    return SheetTurn(sheets, position, lambda gains, _: gains.astype(np.float64))


@lru_cache(maxsize=256)
def for_game(sheets: Sheets, position: int) -> SheetTurn:
    """Objective `game`: the most points from all the open boxes and the bonuses."""
    mean = prospects_of(sheets).mean
    return SheetTurn(sheets, position, lambda gains, after: gains + mean[after])


@lru_cache(maxsize=128)
def for_win(contest: Contest) -> SheetTurn:
    """Objective `win`: the best chance of finishing ahead of every rival."""
    return SheetTurn(contest.sheets, contest.position, contest.chances, contest.exact)

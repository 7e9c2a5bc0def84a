"""The chance of winning once a turn has ended, against every other seat."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.polynomial.legendre import leggauss

from dicehall.games.sheet.strategy import endgame
from dicehall.games.sheet.strategy.prospects import prospects_of, spreads
from dicehall.games.sheet.strategy.sheets import Sheets
from dicehall.games.throws import Floats, Indices

REMOTE = 1e-12
"""The least that any chance is worth, so that none is lost to rounding or to an estimate."""

Standing = tuple[Floats, Floats]
"""The chances of finishing above a rival, and of finishing level."""


class Rival(NamedTuple):
    position: int
    lead: int
    """How far the mover's total is ahead of theirs."""


class Contest(NamedTuple):
    """The position of the seat to move, and the seats that it has to beat."""

    sheets: Sheets
    position: int
    rivals: tuple[Rival, ...]

    @property
    def exact(self) -> bool:
        """Whether `chances` allows for every seat playing all its turns to win."""
        mine, *theirs = self._boxes_open()
        return self._in_endgame() or (mine == 1 and sum(theirs) <= (len(theirs) == 1))

    def chances(self, gains: Indices, after: Indices) -> Floats:
        """The mover's share of the win, for each gain of this turn and position that follows."""
        if self._in_endgame():
            chances = endgame.after_turn(self.sheets, gains, after, *self.rivals[0])
        elif self._boxes_open()[0] == 1:
            chances = self._once_finished(gains)
        else:
            chances = self.estimate(gains, after)
        _, _, _, least, most = prospects_of(self.sheets)
        theirs, leads = np.array(self.rivals).T
        lost = gains + most[after] < (least[theirs] - leads).max()
        won = gains + least[after] > (most[theirs] - leads).max()
        return np.select([lost, won], [0.0, 1.0], chances.clip(REMOTE, 1))

    def estimate(self, gains: Indices, after: Indices) -> Floats:
        """As `chances`, if every later turn follows objective `game`."""
        following, which = np.unique(after, return_inverse=True)
        first, later = spreads(self.sheets, following)
        further = first + np.arange(gains.max() + later.shape[1])
        shares = _share(_playing_for_points(self.sheets, self.rivals, further))
        windows = sliding_window_view(shares, later.shape[1])
        return np.asarray(np.einsum("ij,ij->i", later[which], windows[gains]))

    def _once_finished(self, gains: Indices) -> Floats:
        """The mover's total is then known, so a rival with one turn left plays to catch it."""
        sheets = self.sheets
        chasers = [each for each in self.rivals if sheets.positions.boxes_open(each.position) == 1]
        others = [each for each in self.rivals if each not in chasers]
        chases = [_chasing(sheets, position, gains + lead) for position, lead in chasers]
        return _share(chases + _playing_for_points(sheets, others, gains))

    def _boxes_open(self) -> list[int]:
        positions = (self.position, *(rival.position for rival in self.rivals))
        return list(map(self.sheets.positions.boxes_open, positions))

    def _in_endgame(self) -> bool:
        small = max(self._boxes_open()) <= endgame.MOST_BOXES
        return small and len(self.rivals) == 1 and not self.sheets.has_bonuses


def _playing_for_points(
    sheets: Sheets, rivals: Sequence[Rival], further: Indices
) -> list[Standing]:
    """Against each of these rivals, in any order, for each number of the mover's further points."""
    by_boxes = defaultdict(list)
    for rival in rivals:
        by_boxes[sheets.positions.boxes_open(rival.position)].append(rival)
    standings = []
    for group in by_boxes.values():
        positions, leads = np.array(group).T
        first, rows = spreads(sheets, positions)
        for chances, lead in zip(rows, leads, strict=True):
            level = np.concatenate(([0], chances, [0]))
            above = np.concatenate(([0], level.cumsum()[:-1]))
            cells = (further + lead - first + 1).clip(0, len(level) - 1)
            standings.append((above[cells], level[cells]))
    return standings


def _chasing(sheets: Sheets, position: int, margins: Indices) -> Standing:
    """Against a rival who has one turn left, and plays it to make up the margin."""
    results = sheets.results(np.array([position]))
    gains = sheets.best(results.worth(prospects_of(sheets).mean))
    # Margins that lie between the same two gains call for the same play.
    kinds = sum(np.unique(gains).searchsorted(margins, side) for side in ("left", "right"))
    _, first, which = np.unique(kinds, return_index=True, return_inverse=True)
    result = np.sign(gains - margins[first])
    chances = sheets.rolls.final_chances(result + 1)
    return (chances * (result < 0)).sum(axis=0)[which], (chances * (result == 0)).sum(axis=0)[which]


def _share(standings: list[Standing]) -> Floats:
    """Level with k rivals and above the rest, the mover has 1 / (k + 1) of the win.

    That is the integral of u to the power k from 0 to 1, which a few points of u give exactly.
    """
    points, weights = leggauss(len(standings) // 2 + 1)
    u = (points[:, None] + 1) / 2
    return np.asarray(weights / 2 @ np.prod([above + u * level for above, level in standings], 0))

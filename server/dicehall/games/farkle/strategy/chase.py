"""How far one turn can go: the chance of making up a gap, and the horizons that follow from it."""

from functools import lru_cache

import numpy as np

from dicehall.games.farkle.strategy.rolls import Rolls, Worths
from dicehall.games.throws import Floats, Indices

_DRAW = 0.5
_NEVER = 1e-12
_FIRST_TRY = 640


@lru_cache(maxsize=256)
def chase(rolls: Rolls, tie: float) -> Worths:
    """By steps behind, the worth of a turn in which passing counts 1 and drawing level `tie`.

    The imaginary part is the chance of drawing level. The last entry, 0, stands for all the gaps
    that are made up less than once in a trillion turns.
    """
    far = _FIRST_TRY
    while True:
        ahead = np.arange(far + 1 + rolls.reach) - far
        banks = (ahead > 0) + (ahead == 0) * complex(tie, 1)
        worths = rolls.rolling(banks, 0j, far + 1)[::-1, -1]
        if worths[-1].real < _NEVER:
            return np.append(worths[worths.real >= _NEVER], 0)
        far = int(far * 1.1 * np.log(_NEVER) / np.log(worths[-1].real))


def chase_chances(rolls: Rolls, gaps: Indices, least: Indices | int) -> Floats:
    """The chance of winning in one last turn, for a seat that must bank `least` steps or more."""
    chances: Floats = chase(rolls, _DRAW).real.take(gaps, mode="clip")
    return np.where(gaps < least, chase(rolls, 1).real[least], chances)


def gap_beyond(rolls: Rolls, chance: float) -> int:
    """The least gap that one turn makes up with less than this chance."""
    return int((chase(rolls, _DRAW).real < chance).argmax())


def out_of_reach(rolls: Rolls) -> int:
    return len(chase(rolls, _DRAW))


def safe_lead(rolls: Rolls) -> int:
    """With this many steps more than it takes to lead and to close, banking is always best.

    The lead is then lost ten times less often than even six dice farkle. Where hot dice must be
    rolled, the worth of that roll is taken as settled too, which needs a safer lead.
    """
    return gap_beyond(rolls, 1e-4 if rolls.must_roll else 2e-3)

"""What dice set aside from one Farkle roll are worth."""

from functools import lru_cache
from itertools import combinations
from operator import itemgetter

from dicehall.games.base import Dice, Hold
from dicehall.games.farkle.combinations import Scoring, best_split
from dicehall.games.farkle.options import FarkleOptions
from dicehall.games.holds import unsorted_hold

_best_split = lru_cache(maxsize=16_384)(best_split)


def score(faces: Dice, options: FarkleOptions) -> int:
    """The best split of these dice, or 0 unless every one of them scores."""
    return _best_split(tuple(sorted(faces)), options.scoring)


def holds(dice: Dice, options: FarkleOptions) -> tuple[tuple[Hold, int], ...]:
    """Every legal hold of a roll with its points, best first. None at all is a farkle."""
    return holds_under(dice, options.scoring)


@lru_cache(maxsize=16_384)
def holds_under(dice: Dice, scoring: Scoring) -> tuple[tuple[Hold, int], ...]:
    faces = _scoring_faces(tuple(sorted(dice)), scoring)
    useful = [at for at, face in enumerate(dice) if face in faces]
    found = [
        (hold, points)
        for size in range(1, len(useful) + 1)
        for hold in combinations(useful, size)
        if (points := _best_split(tuple(sorted([dice[at] for at in hold])), scoring))
    ]
    return tuple(sorted(found, key=itemgetter(1), reverse=True))


def richest_hold(dice: Dice, options: FarkleOptions) -> tuple[Hold, int]:
    """The first of `holds`. There are far fewer sorted rolls to work out than rolls."""
    ranked = holds_under(tuple(sorted(dice)), options.scoring)
    hold, points = ranked[0]
    if len(ranked) > 1 and ranked[1][1] == points:
        return holds(dice, options)[0]
    return unsorted_hold(hold, dice), points


def is_farkle(dice: Dice, options: FarkleOptions) -> bool:
    return not _scoring_faces(tuple(sorted(dice)), options.scoring)


@lru_cache(maxsize=16_384)
def _scoring_faces(faces: Dice, scoring: Scoring) -> frozenset[int]:
    """The faces that are part of some legal hold of these sorted dice."""
    if _best_split(faces, scoring):
        return frozenset(faces)
    fewer = (faces[:at] + faces[at + 1 :] for at in range(len(faces)))
    return frozenset().union(*(_scoring_faces(each, scoring) for each in fewer))

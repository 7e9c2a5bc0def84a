"""What dice set aside from one Farkle roll are worth."""

from functools import lru_cache
from itertools import combinations

from dicehall.games.base import Dice, Hold
from dicehall.games.farkle.combinations import Scoring, best_split
from dicehall.games.farkle.options import FarkleOptions

_best_split = lru_cache(maxsize=16_384)(best_split)


def score(faces: Dice, options: FarkleOptions) -> int:
    """The best split of these dice, or 0 unless every one of them scores."""
    return _best_split(tuple(sorted(faces)), options.scoring)


def holds(dice: Dice, options: FarkleOptions) -> tuple[tuple[Hold, int], ...]:
    """Every legal hold of a roll with its points, best first. None at all is a farkle."""
    return holds_under(dice, options.scoring)


@lru_cache(maxsize=16_384)
def holds_under(dice: Dice, scoring: Scoring) -> tuple[tuple[Hold, int], ...]:
    found = [
        (hold, points)
        for size in range(1, len(dice) + 1)
        for hold in combinations(range(len(dice)), size)
        if (points := _best_split(tuple(sorted(dice[at] for at in hold)), scoring))
    ]
    return tuple(sorted(found, key=lambda entry: -entry[1]))

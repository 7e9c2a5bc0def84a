"""What dice set aside from one Farkle roll are worth."""

from functools import cache, lru_cache
from itertools import combinations

from dicehall.games.base import Dice, Hold
from dicehall.games.farkle.options import FarkleOptions

_SINGLES = {1: 100, 5: 50}
_SIX_DICE_SHAPES = {(2, 2, 2): 1500, (2, 4): 1500, (3, 3): 2500}


def score(faces: Dice, options: FarkleOptions) -> int:
    """The best split of these dice, or 0 unless every one of them scores."""
    return _score(tuple(sorted(faces)), options.table, options.straight)


def holds(dice: Dice, options: FarkleOptions) -> tuple[tuple[Hold, int], ...]:
    """Every legal hold of a roll with its points, best first. None at all is a farkle."""
    return _holds(dice, options.table, options.straight)


@lru_cache(maxsize=16_384)
def _holds(dice: Dice, table: str, straight: int) -> tuple[tuple[Hold, int], ...]:
    found = [
        (hold, points)
        for size in range(1, len(dice) + 1)
        for hold in combinations(range(len(dice)), size)
        if (points := _score(tuple(sorted(dice[at] for at in hold)), table, straight))
    ]
    return tuple(sorted(found, key=lambda entry: -entry[1]))


@cache
def _score(faces: Dice, table: str, straight: int) -> int:
    counts = {face: faces.count(face) for face in faces}
    if len(counts) == 6:
        return straight
    by_face = [_one_face(face, count, table) for face, count in counts.items()]
    as_a_whole = _SIX_DICE_SHAPES.get(tuple(sorted(counts.values())), 0)
    return max(as_a_whole, sum(by_face) if all(by_face) else 0)


def _one_face(face: int, count: int, table: str) -> int:
    """The best split of `count` dice of one face into sets and singles; 0 if there is none."""
    best = count * _SINGLES.get(face, 0)
    for size in range(3, count + 1):
        rest = _one_face(face, count - size, table)
        if rest or size == count:
            best = max(best, _alike(face, size, table) + rest)
    return best


def _alike(face: int, size: int, table: str) -> int:
    triple = 100 * face if face != 1 else 300 if table == "box" else 1000
    if size == 3:
        return triple
    return triple << (size - 3) if table == "doubling" else 1000 * (size - 3)

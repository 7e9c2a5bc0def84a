"""Farkle's scoring tables, and the best split of any dice under one of them."""

from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from dicehall.games.base import Dice

DICE = 6
STEP = 50
"""Every score is a multiple of this."""

SORTED_ROLLS = tuple(
    faces
    for count in range(1, DICE + 1)
    for faces in combinations_with_replacement(range(1, 7), count)
)
"""Every roll of one to six dice, the fewest dice first."""

_SINGLES = {1: 100, 5: 50}
_TIMES_THE_TRIPLE = {"doubling": (2, 4, 8), "adding": (2, 3, 4)}
_RUNS = ((1, 2, 3, 4, 5), (2, 3, 4, 5, 6))


class Scoring(NamedTuple):
    """The points of each combination. One that is worth 0 is no combination."""

    alike: tuple[tuple[int, ...], ...]
    """For each face, the points for three, four, five and six of it."""
    straight: int
    three_pairs: int
    four_and_pair: int
    two_triples: int
    five_in_a_row: int


@lru_cache(maxsize=1024)
def scoring_table(table: str, straight: int, **points: int) -> Scoring:
    """A named table, with `points` in place of its own values."""

    def alike(triple: int) -> tuple[int, ...]:
        times = _TIMES_THE_TRIPLE.get(table)
        usual = [triple * each for each in times] if times else [1000, 2000, 3000]
        return triple, *map(points.get, ("four_alike", "five_alike", "six_alike"), usual)

    ones = points.get("three_ones", 300 if table == "box" else 1000)
    return Scoring(
        alike=tuple(map(alike, (ones, 200, 300, 400, 500, 600))),
        straight=straight,
        three_pairs=points.get("three_pairs", 1500),
        four_and_pair=points.get("four_and_pair", 1500),
        two_triples=points.get("two_triples", 2500),
        five_in_a_row=points.get("five_in_a_row", 0),
    )


def best_split(faces: Dice, scoring: Scoring) -> int:
    """What these sorted dice score, or 0 unless every one of them does."""
    counts = {face: faces.count(face) for face in faces}
    by_face = [_one_face(face, count, scoring) for face, count in counts.items()]
    best = sum(by_face) if all(by_face) else 0
    if len(faces) == DICE:
        shapes = {
            (1,) * DICE: scoring.straight,
            (2, 2, 2): scoring.three_pairs,
            (2, 4): scoring.four_and_pair,
            (3, 3): scoring.two_triples,
        }
        best = max(best, shapes.get(tuple(sorted(counts.values())), 0))
    for run in _RUNS if scoring.five_in_a_row else ():
        spare = sum(faces) - sum(run)
        if counts.keys() >= set(run) and spare in (0, *_SINGLES):
            best = max(best, scoring.five_in_a_row + _SINGLES.get(spare, 0))
    return best


def _one_face(face: int, count: int, scoring: Scoring) -> int:
    """The best split of `count` dice of one face into sets and singles; 0 if there is none."""
    best = count * _SINGLES.get(face, 0)
    for size in range(3, count + 1):
        points, rest = scoring.alike[face - 1][size - 3], _one_face(face, count - size, scoring)
        if points and (rest or size == count):
            best = max(best, points + rest)
    return best


def best_holds(scoring: Scoring) -> dict[Dice, dict[int, int]]:
    """For each sorted roll, the most points for each number of dice that it lets a seat keep."""
    found: dict[Dice, dict[int, int]] = {(): {}}
    for faces in SORTED_ROLLS:
        most = found[faces] = {}
        for at in map(faces.index, set(faces)):
            for size, points in found[faces[:at] + faces[at + 1 :]].items():
                if points > most.get(size, 0):
                    most[size] = points
        if points := best_split(faces, scoring):
            most[len(faces)] = points
    del found[()]
    return found


def dice_left(rolled: int, held: int) -> int:
    return rolled - held or DICE

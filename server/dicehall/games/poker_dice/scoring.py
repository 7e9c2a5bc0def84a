"""What five dice are worth in each box."""

from functools import cache
from typing import Literal, get_args

from dicehall.games.base import Dice

Box = Literal[
    "ones",
    "twos",
    "threes",
    "fours",
    "fives",
    "sixes",
    "three_kind",
    "four_kind",
    "full_house",
    "small_straight",
    "large_straight",
    "five_kind",
    "chance",
]
BOXES: tuple[str, ...] = get_args(Box)


def scores(dice: Dice) -> dict[str, int]:
    """The points for each box, in sheet order. The result is shared: do not change it."""
    return _scores(tuple(sorted(dice)))


@cache
def _scores(dice: Dice) -> dict[str, int]:
    counts = [dice.count(face) for face in range(1, 7)]
    alike = max(counts)
    run = max(map(len, "".join("x" if count else " " for count in counts).split()))
    total = sum(dice)
    return {
        **{BOXES[face - 1]: face * count for face, count in enumerate(counts, 1)},
        "three_kind": total if alike >= 3 else 0,
        "four_kind": total if alike >= 4 else 0,
        "full_house": 25 if 3 in counts and 2 in counts else 0,
        "small_straight": 30 if run >= 4 else 0,
        "large_straight": 40 if run == 5 else 0,
        "five_kind": 50 if alike == 5 else 0,
        "chance": total,
    }

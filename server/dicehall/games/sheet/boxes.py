"""A box, and the ways of scoring that sheets have in common."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from dicehall.games.base import Dice

Sheet = Mapping[str, int]
"""The points in each filled box."""

FACES, HANDS = "Faces", "Hands"
"""The upper and the lower section of a sheet."""


@dataclass(frozen=True)
class Box:
    id: str
    label: str
    description: str
    example: Dice
    points: Callable[[Dice], int]
    """What sorted dice score in it."""
    face: int | None = None
    """The face that it adds up, if it is a box for one face."""

    @property
    def section(self) -> str:
        return FACES if self.face else HANDS


def face_boxes(dice: int = 5) -> tuple[Box, ...]:
    """`ones` to `sixes`, each of which adds up the dice of its face."""

    def box(face: int, name: str) -> Box:
        example = (face, face, face, *(other for other in range(1, 7) if other != face))[:dice]
        about = f"Add up the {face}s"
        return Box(name, name.title(), about, example, lambda roll: face * roll.count(face), face)

    names = ("ones", "twos", "threes", "fours", "fives", "sixes")
    return tuple(box(face, name) for face, name in enumerate(names, 1))


def counts(dice: Dice) -> list[int]:
    """How many there are of each face that shows, the most first."""
    return sorted((dice.count(face) for face in set(dice)), reverse=True)


def longest_run(dice: Dice) -> int:
    return max(map(len, "".join("x" if face in dice else " " for face in range(1, 7)).split()))

"""The rules that a sheet can have besides its boxes."""

from collections.abc import Mapping
from typing import NamedTuple


class UpperBonus(NamedTuple):
    """Given once, at the move that brings the boxes for the faces to `threshold`."""

    points: int
    threshold: int


class RepeatBonus(NamedTuple):
    """Given whenever a turn ends with all the dice alike while `box` holds points."""

    label: str
    box: str
    points: int


class Joker(NamedTuple):
    """Once `box` is filled, dice that are all alike must go in the box of their face.

    If that is filled they go in any lower box, and only failing that in another face's.
    """

    box: str
    points: Mapping[str, int]
    """What a joker scores in the lower boxes that it would not otherwise fit."""


class Bonuses(NamedTuple):
    upper: UpperBonus | None = None
    repeat: RepeatBonus | None = None
    joker: Joker | None = None

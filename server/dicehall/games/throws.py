"""The ways that dice can fall, without regard to their order."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from math import factorial, prod

import numpy as np
from numpy.typing import NDArray

from dicehall.games.base import Dice

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

FACES = range(1, 7)


def throws(count: int) -> Iterator[tuple[Dice, int]]:
    """Each sorted throw of `count` dice, with the number of orders in which it can fall."""
    for dice in combinations_with_replacement(FACES, count):
        yield dice, factorial(count) // prod(factorial(dice.count(face)) for face in set(dice))

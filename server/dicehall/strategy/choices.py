"""The words that every solver shares."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from dicehall.games.base import Action, Json

Level = Literal["casual", "greedy", "expert", "master"]
LEVELS: tuple[Level, ...] = get_args(Level)

FIRST_ROLL = Action("roll")

# Values that agree to this many places differ only by the order in which they were summed.
PLACES = 11


class Choice(NamedTuple):
    """A move, and what the position is worth after it."""

    action: Action
    value: float


class Advice(NamedTuple):
    """What a position is worth, and its choices, best first."""

    value: float
    choices: list[Choice]

    def wire(self) -> Json:
        choices = [{"action": action.wire(), "value": value} for action, value in self.choices]
        return {"value": self.value, "choices": choices}


def ranked(choices: Iterable[Choice]) -> list[Choice]:
    """Best first. Equal choices keep their order, so callers list the preferred ones first."""
    rounded = (Choice(action, round(value, PLACES)) for action, value in choices)
    return sorted(rounded, key=lambda choice: -choice.value)

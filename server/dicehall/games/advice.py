"""What positions and moves are worth: the results of every solver, and the judges of a match."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple

from dicehall.games.base import Action, Json, S

FIRST_ROLL = Action("roll")
TIME_OUT = Action("time_out")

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
    exact: bool = True
    """False if the values are estimates."""

    def wire(self) -> Json:
        choices = [{"action": action.wire(), "value": value} for action, value in self.choices]
        return {"exact": self.exact, "value": self.value, "choices": choices}


def ranked(choices: Iterable[Choice]) -> list[Choice]:
    """Best first. Equal choices keep their order, so callers list the preferred ones first."""
    rounded = (Choice(action, _rounded(value)) for action, value in choices)
    return sorted(rounded, key=lambda choice: -choice.value)


def _rounded(value: float) -> float:
    """A remote chance keeps its leading digits, so that it still ranks above a certain loss."""
    return round(value, PLACES) if abs(value) > 1e-5 else float(f"{value:.6g}")


def with_ties_broken(advice: Advice, points: Callable[[], Advice]) -> Advice:
    """When the best choices are equal, as in a match that is won or lost, the most points lead."""
    best = advice.choices[0].value if advice.choices else 0
    tied = [each for each in advice.choices if best - each.value <= 1e-9 * abs(best)]
    if len(tied) < 2:
        return advice
    order = {action: place for place, (action, _) in enumerate(points().choices)}
    leading = sorted((Choice(action, best) for action, _ in tied), key=lambda c: order[c.action])
    return advice._replace(choices=leading + advice.choices[len(tied) :])


class Scale(NamedTuple):
    """The least loss for each mark."""

    inaccuracy: float
    mistake: float
    blunder: float

    def mark(self, loss: float) -> str:
        reached = [mark for mark, least in zip(self._fields, self, strict=True) if loss >= least]
        return reached[-1] if reached else "fine"


WIN_CHANCE = Scale(0.0025, 0.01, 0.025)


class Judge(ABC, Generic[S]):
    """Values positions for the seat to move, by one objective."""

    objective: str
    unit: str
    scale: Scale
    exact: bool = True

    @abstractmethod
    def advise(self, state: S) -> Advice: ...

    @abstractmethod
    def lost_turn(self, state: S) -> Choice:
        """What is left when the turn ends with no move of the seat's, as at a time-out."""


class TieBreakingJudge(Judge[S]):
    """One judge's values, with equal choices in the order of another's."""

    def __init__(self, judge: Judge[S], ties: Callable[[], Judge[S]]) -> None:
        self.objective, self.unit, self.scale = judge.objective, judge.unit, judge.scale
        self.exact = judge.exact
        self._judge, self._ties = judge, ties

    def advise(self, state: S) -> Advice:
        advice = with_ties_broken(self._judge.advise(state), lambda: self._ties().advise(state))
        return advice._replace(exact=self.exact and advice.exact)

    def lost_turn(self, state: S) -> Choice:
        return self._judge.lost_turn(state)


class Judges(NamedTuple):
    """How one match is measured. The two may be the same judge."""

    moves: Judge[Any]
    """The judge of its luck and its errors."""
    chances: Judge[Any] | None = None
    """The judge of who stands to win, for two seats."""


def share_of(winning: list[int], seat: int) -> float:
    """A seat's part of the win."""
    return 1 / len(winning) if seat in winning else 0

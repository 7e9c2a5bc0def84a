"""The server itself, its games, and its advice."""

from datetime import datetime
from typing import Any

from pydantic import Field

from dicehall_client.models.actions import Action
from dicehall_client.models.base import Json, Model


class ServerInfo(Model):
    version: str
    features: list[str]
    limits: Json
    public_url: str | None = None
    time: datetime | None = None


class Game(Model):
    """`options` is a JSON Schema."""

    id: str
    name: str
    seats: Any
    options: Json


class ScoredHold(Model):
    hold: list[int]
    points: int


class Choice(Model):
    action: Action
    value: float


class Advice(Model):
    """`choices` is best first. A value is points still to come or, for `win`, a probability."""

    value: float
    choices: list[Choice] = Field(default_factory=list)


class SeatAnalysis(Model):
    luck: float
    error: float
    accuracy: float
    decisions: int = 0
    inaccuracies: int = 0
    mistakes: int = 0
    blunders: int = 0


class Decision(Model):
    """A choice made, beside the best one. Holds are positions in `dice`."""

    seq: int
    seat: int
    dice: list[int]
    best: Action
    best_value: float
    made: Action
    made_value: float
    loss: float
    mark: str
    timed_out: bool = False


class RollLuck(Model):
    seq: int
    seat: int
    dice: list[int]
    luck: float


class Chances(Model):
    seq: int
    seats: list[float]


class Analysis(Model):
    """Luck, error and loss are in `unit`: `points`, or `win_chance` as a fraction."""

    game: str
    unit: str
    objective: str
    seats: list[SeatAnalysis]
    decisions: list[Decision]
    rolls: list[RollLuck]
    chances: list[Chances] | None = None

    def costliest(self, seat: int, count: int = 3) -> list[Decision]:
        """A seat's most expensive decisions, worst first."""
        losses = [made for made in self.decisions if made.seat == seat and made.loss > 1e-9]
        return sorted(losses, key=lambda made: -made.loss)[:count]

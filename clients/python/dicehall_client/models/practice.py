"""Practice at one's own mistakes, and the trends in one's play."""

from datetime import datetime

from dicehall_client.models.actions import Action
from dicehall_client.models.base import Model
from dicehall_client.models.games import MatchAdvice
from dicehall_client.models.matches import State


class ReviewProgress(Model):
    reviewed: int
    waiting: int


class PracticePosition(Model):
    """`due_at` is None once it is learnt."""

    match: str
    seq: int
    game: str
    mark: str
    cost: float
    missed: bool
    due_at: datetime | None


class PracticePositions(Model):
    positions: list[PracticePosition]
    due: int
    later: int
    learnt: int
    next_due_at: datetime | None


class PracticeQuestion(Model):
    position: PracticePosition
    state: State


class PracticeVerdict(MatchAdvice):
    """`made` is what was done in the match."""

    chosen_value: float
    loss: float
    mark: str
    right: bool
    made: Action
    position: PracticePosition


class TrendPoint(Model):
    """`accuracy`, `luck` and `unit` are None until the match is reviewed."""

    match: str
    finished_at: datetime
    total: int
    accuracy: float | None
    luck: float | None
    unit: str | None


class ErrorCost(Model):
    id: str
    label: str
    description: str
    count: int
    cost: float
    share: float


class Trends(Model):
    game: str
    matches: list[TrendPoint]
    waiting: int
    errors: list[ErrorCost]

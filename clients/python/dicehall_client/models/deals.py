"""Deals: the same dice for everyone."""

from datetime import date, datetime

from dicehall_client.models.base import Json, Model
from dicehall_client.models.matches import Event


class OwnAttempt(Model):
    match: str
    status: str
    total: int | None
    completed: bool
    rank: int | None


class Deal(Model):
    """`secret` is None until it closes."""

    id: str
    game: str
    options: Json
    status: str
    commitment: str
    secret: str | None
    created_at: datetime
    closes_at: datetime | None
    creator_id: str | None
    creator_name: str | None
    day: date | None
    tournament: str | None
    round: int | None
    attempts: int
    expert_match: str | None
    expert_total: int | None
    mine: OwnAttempt | None
    streak: int | None


class DealResult(Model):
    account_id: str | None
    name: str | None
    total: int
    completed: bool
    rank: int
    match: str


class DailyDeal(Deal):
    leaders: list[DealResult]


class AttemptTurn(Model):
    events: list[Event]
    total: int


class ComparedTurn(Model):
    first: AttemptTurn | None
    second: AttemptTurn | None


class Parting(Model):
    """Places in `Comparison.turns` and in that turn's `events`, from 0."""

    turn: int
    event: int


class Comparison(Model):
    parted: Parting | None
    turns: list[ComparedTurn]

"""Seasons: series of tournaments with one table."""

from datetime import datetime

from dicehall_client.models.base import Model
from dicehall_client.models.tournaments import Entry, Tournament


class Season(Model):
    id: str
    name: str
    visibility: str
    scoring: str
    place_points: list[float]
    attendance_points: float
    best: int | None
    organiser_id: str | None
    created_at: datetime


class SeasonEvent(Model):
    """`counts` is true once it is in the table."""

    tournament: str
    name: str
    status: str
    started_at: datetime | None
    counts: bool


class AddedSeasonEvent(Model):
    """`entries` are those that were made for the members, with their claim links."""

    tournament: Tournament
    entries: list[Entry]


class SeasonMember(Model):
    id: str
    name: str
    rating: float | None
    active: bool
    account_id: str | None


class ImportedMembers(Model):
    members: list[SeasonMember]
    warnings: list[str]


class SeasonResult(Model):
    """`counted` is false if it is not among the member's best."""

    tournament: str
    rank: int
    points: float
    counted: bool


class SeasonStanding(Model):
    rank: int
    member_id: str
    name: str
    account_id: str | None
    points: float
    results: list[SeasonResult]

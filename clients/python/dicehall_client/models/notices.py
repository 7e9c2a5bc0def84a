"""The inbox, webhooks, Web Push and public results."""

from datetime import datetime

from dicehall_client.models.base import Model
from dicehall_client.models.matches import Seat


class Webhook(Model):
    """An address to which the hall posts news. `secret` is given only when it is made."""

    id: str
    topic: str
    url: str
    format: str
    enabled: bool
    failures: int
    last_error: str | None = None
    created_at: datetime
    secret: str | None = None


class PushSubscription(Model):
    id: str
    endpoint: str
    created_at: datetime


class PushSwitch(Model):
    kind: str
    label: str
    on: bool


class PushSettings(Model):
    public_key: str
    kinds: list[PushSwitch]
    subscriptions: list[PushSubscription]


class PublicResult(Model):
    """A finished match that anyone may see. `winners` are seats."""

    match: str
    game: str
    rated: bool
    finished_at: datetime
    tournament: str | None = None
    tournament_name: str | None = None
    seats: list[Seat]
    winners: list[int]
    reason: str

"""What the server sends on the socket. Features keep their own pushes with their other models."""

from typing import Literal

from dicehall.api.models import Absent
from dicehall.api.models.accounts import Account, Notice
from dicehall.api.models.matches import Event, Presence, State
from dicehall.api.models.problems import Refusal
from dicehall.wire import Answer, Time


class WelcomePush(Answer):
    """The answer to `hello`."""

    type: Literal["welcome"]
    id: str | int | Absent = None
    """The `id` of the `hello`, if it had one."""
    account: Account | None
    """Whose token it was. Null without one."""


class OkPush(Answer):
    """A message that had an `id` was carried out. It comes after any `update` that it caused."""

    type: Literal["ok"]
    id: str | int
    """The `id` of that message."""
    events: list[Event] | Absent = None
    """For an `act`: the events that it made, or had made already."""


class ErrorPush(Refusal):
    """A message was refused. The socket stays open, unless it has not yet been welcomed."""

    type: Literal["error"]
    id: str | int | None
    """The `id` of that message, if it had one that could be read."""
    match: str | Absent = None
    """The match that it was about."""


class PongPush(Answer):
    """The answer to `ping`."""

    type: Literal["pong"]
    id: str | int | Absent = None
    """The `id` of the `ping`, if it had one."""
    time: Time
    """The server's clock, against which deadlines are set."""


class UpdatePush(Answer):
    """A match that you subscribe to, at first and after each change."""

    type: Literal["update"]
    match: str
    """The match's id."""
    events: list[Event]
    """Each event comes once, in order. There are none if only a name or the deadline changed."""
    state: State
    """The match as of the last of these events."""


class EventsPush(Answer):
    """An `update` without a state: each after the first, if you subscribed with `state` false."""

    type: Literal["update"]
    match: str
    """The match's id."""
    events: list[Event]
    """Each event comes once, in order."""


class PresencePush(Presence):
    """Someone came to, or went from, a match that you subscribe to."""

    type: Literal["presence"]
    match: str
    """The match's id."""


class NoticePush(Notice):
    """A hint for your account, sent to all its sockets without a subscription."""

    type: Literal["notice"]

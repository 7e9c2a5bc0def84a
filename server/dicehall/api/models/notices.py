"""The inbox, webhooks, push subscriptions and public results, as clients get them."""

from typing import Annotated, Literal

from dicehall.api.models.accounts import Notice
from dicehall.api.models.matches import GameId, LobbySeat
from dicehall.games.events import about
from dicehall.wire import Answer, Time


class InboxNotice(Notice):
    """A notice, as a person reads it."""

    text: str
    """One or two sentences of plain text, to be escaped wherever they are shown."""
    link: str
    """The page that it is about, as a path within the hall."""
    is_read: bool
    """Whether it has been marked as read."""


class TurnPush(Answer):
    """The turn has passed to you in a match that you do not follow. It is not stored."""

    type: Literal["turn"]
    match: str
    """The match's id."""
    deadline: Time | None
    """When your time runs out. Null if no clock is running."""


class Webhook(Answer):
    """An address to which the hall posts news."""

    id: str
    """The webhook's id."""
    topic: str
    """What it is told of: `account:ID`, `tournament:ID` or `results`."""
    url: str
    """Where the news is posted."""
    format: Literal["json", "text"]
    """`text` is the form that Discord and Slack accept."""
    enabled: bool
    """False once it has been switched off. A test switches it on again."""
    failures: int
    """How many attempts in a row have failed."""
    last_error: str | None
    """Why the last attempt failed, or why it was switched off."""
    created_at: Time
    """When it was set up."""


class PushSubscription(Answer):
    """A browser to which your notices are pushed."""

    id: str
    """The subscription's id."""
    endpoint: str
    """Its address at the browser's push service."""
    created_at: Time
    """When it was made."""


class ResultSeat(LobbySeat):
    """A seat of a finished match."""

    total: Annotated[int, about("Its final score.")]


class PublicResult(Answer):
    """A finished match that anyone may see."""

    match: str
    """The match's id."""
    game: GameId
    """The game."""
    rated: bool
    """Whether it was played for ratings."""
    finished_at: Time
    """When it finished."""
    tournament: str | None
    """The id of the tournament that it was part of."""
    tournament_name: str | None
    """That tournament's name."""
    seats: list[ResultSeat]
    """Who played."""
    winners: list[int]
    """The seats that won. Several share a draw."""
    reason: str
    """Why it ended, as in the match's own `result`."""


class ResultPush(Answer):
    """A public match has finished. It goes to those who watch the topic `results`."""

    type: Literal["result"]
    result: PublicResult
    """As `GET /v1/results` lists it."""

"""What arrives over the socket."""

from datetime import datetime

from dicehall_client.models.base import Model
from dicehall_client.models.matches import Event, State, Summary
from dicehall_client.models.notices import PublicResult


class Push(Model):
    """A message from the server. One of a type that has no model here arrives as this."""

    type: str


class Connection(Push):
    """The SDK's own word that the link is down, or that the feed is live (again)."""

    type: str = "connection"
    up: bool


class Update(Push):
    """New events, if any, and the state as of the last of them."""

    type: str = "update"
    match: str
    events: list[Event]
    state: State


class Presence(Push):
    type: str = "presence"
    match: str | None = None
    present: list[bool]
    spectators: int


class Chat(Push):
    """A line of chat. `seat` is None for a spectator's."""

    type: str = "chat"
    chat_id: int | str
    match: str
    account_id: str | None = None
    name: str | None = None
    seat: int | None = None
    text: str
    at: datetime


class ChatRemoved(Push):
    """A moderator has deleted a line of chat."""

    type: str = "chat_removed"
    match: str
    chat_id: str


class Notice(Push):
    """A hint that something concerns this account, such as `invited` or `match_ready`."""

    type: str = "notice"
    kind: str
    notice_id: int | None = None
    at: datetime | None = None
    match: str | None = None
    rematch_of: str | None = None
    tournament: str | None = None
    account_id: str | None = None
    seq: int | None = None
    deadline: datetime | None = None
    outcome: str | None = None
    starts_at: datetime | None = None
    webhook: str | None = None


class InboxNotice(Notice):
    """A notice in words. `link` is a path within the hall."""

    text: str
    link: str
    is_read: bool


class YourTurn(Push):
    """The turn has passed to this account in a match that it does not follow. It is not stored."""

    type: str = "turn"
    match: str
    deadline: datetime | None = None


class ResultListed(Push):
    """A public match has finished."""

    type: str = "result"
    result: PublicResult


class LobbyChange(Push):
    """A match's new summary, or None when it has left the lobby."""

    type: str = "lobby"
    match: str
    summary: Summary | None = None


class RematchChange(Push):
    """A match's rematch was offered, answered, or has ended. `matches.find_rematch` says more."""

    type: str = "rematch"
    match: str


PUSHES: dict[str, type[Push]] = {
    "update": Update,
    "presence": Presence,
    "chat": Chat,
    "chat_removed": ChatRemoved,
    "notice": Notice,
    "turn": YourTurn,
    "result": ResultListed,
    "lobby": LobbyChange,
    "rematch": RematchChange,
}

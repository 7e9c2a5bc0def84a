"""The lobby, the queue, ratings and chat, as clients get them."""

from typing import Any, Literal

from dicehall.api.models import Absent
from dicehall.api.models.accounts import Account, Stats
from dicehall.api.models.matches import Clock, GameId, LobbySeat
from dicehall.wire import Answer, Time


class Summary(Answer):
    """A match as the lobby shows it."""

    id: str
    """The match's id."""
    game: GameId
    """The game."""
    options: dict[str, Any]
    """Its options, with their defaults filled in."""
    status: Literal["waiting", "playing"]
    """Whether it is there to join or to watch."""
    rated: bool
    """Whether it counts for ratings."""
    clock: Clock | None
    """Null if there is no clock."""
    first_seat: int | None
    """The seat that starts, or null if that is left to a lot."""
    created_at: Time
    """When it was made."""
    seats: list[LobbySeat]
    """Who is at the table."""


class LobbyPush(Answer):
    """A match has entered the lobby, changed there, or left it."""

    type: Literal["lobby"]
    match: str
    """The match's id."""
    summary: Summary | None
    """Null if it is no longer listed."""


class QueueEntry(Answer):
    """Where you stand in the queue."""

    status: Literal["idle", "waiting", "matched"]
    """`matched` stands until that match ends."""
    match: str | None
    """The match, once you are `matched`."""


class Rating(Answer):
    """An account's strength at one game."""

    rating: float
    """Everyone starts at 1500."""
    deviation: float
    """How uncertain the rating is."""
    games: int
    """How many rated matches it rests on."""
    provisional: bool
    """True until there are ten, against five different opponents in all."""


class Profile(Account):
    """What anyone may know of a player."""

    ratings: dict[str, Rating]
    """By game, for each that the account has played rated."""
    stats: Stats
    """Figures over all its finished matches."""
    hidden_matches: int
    """How many of those matches are left out of its public list."""
    hidden_rated_matches: int
    """How many of the hidden ones changed a rating."""


class RatingChange(Answer):
    """What one match did to a rating."""

    match: str
    """The match's id."""
    at: Time
    """When it finished."""
    rating: float
    """The rating afterwards."""
    change: float
    """The gain, or below zero the loss."""
    struck: bool | Absent = None
    """True if this undoes the match, which a moderator struck out at the time `at`."""


class Leader(Rating):
    """One line of a leaderboard."""

    rank: int
    """From 1."""
    account_id: str
    """Whose rating it is."""
    name: str
    """The account's name."""


class ChatLine(Answer):
    """Something said at a table."""

    chat_id: str
    """The line's id. Later lines sort after earlier ones."""
    match: str
    """The match's id."""
    account_id: str
    """Who said it."""
    name: str
    """That account's name."""
    seat: int | None
    """The speaker's seat; null for a spectator."""
    text: str
    """Plain text, to be escaped wherever it is shown."""
    at: Time
    """When it was said."""


class ChatPush(ChatLine):
    """Something has been said at a table that you follow."""

    type: Literal["chat"]

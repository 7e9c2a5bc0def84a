"""A match's state, events and record, as clients get them."""

from typing import Annotated, Any, Literal, NotRequired

from dicehall.api.models import Absent
from dicehall.api.models.events import Event as Event
from dicehall.game_fields import BoxId, Table
from dicehall.game_fields import GameId as GameId
from dicehall.games.events import Level as Level
from dicehall.games.events import Result, SeatInLog, about
from dicehall.wire import Answer, Time

Status = Literal["waiting", "playing", "finished", "abandoned"]
Visibility = Literal["public", "unlisted", "private"]


class Clock(Answer):
    """A match's time control."""

    turn_seconds: int
    """The time allowed for each turn."""


class LobbySeat(SeatInLog):
    """A seat as the lobby shows it."""

    name: Annotated[str | None, about("Null for an open seat, and once an account is deleted.")]
    bot: NotRequired[Annotated[bool, about("True if the account has declared itself a bot.")]]


class Seat(LobbySeat):
    """One place at the table."""

    total: Annotated[int, about("The seat's points so far.")]
    left: Annotated[bool, about("Whether it has resigned or forfeited.")]


class OfferedAction(Answer):
    """An action that can be sent back as it is."""

    type: Literal["roll", "score", "bank"]
    """What kind of move it is."""
    hold: list[int] | Absent = None
    """Positions in `table.dice`."""
    category: BoxId | Absent = None
    """The box that `score` fills."""


class Legal(Answer):
    """Something that the seat to move may do."""

    action: OfferedAction
    """The move."""
    points: int | Absent = None
    """What the box, or the hold, scores."""
    bonus: int | Absent = None
    """What else filling the box earns; left out when that is nothing."""
    any_hold: bool = False
    """Any hold short of all the dice is allowed too."""


class State(Answer):
    """A match as it stands. It is the same for every viewer."""

    id: str
    """The match's id."""
    game: GameId
    """The game being played."""
    options: dict[str, Any]
    """The game's options, with their defaults filled in."""
    status: Status
    """A match waits until no seat is empty."""
    seq: int
    """The `seq` of the last event."""
    turn: int | None
    """The seat to move."""
    first_seat: int | None = None
    """Only while it waits: the seat that will start, or null if lots will be drawn."""
    visibility: Visibility
    """Who may find and watch it."""
    rated: bool
    """Whether it counts for ratings."""
    clock: Clock | None
    """Null if there is no clock."""
    deadline: Time | None
    """When the seat to move times out. It can change without `seq`."""
    waits_until: Time | Absent = None
    """Only while it waits for seats to fill, or its clock for players to come: until when."""
    tournament: str | None
    """The tournament that it belongs to."""
    deal: str | Absent = None
    """Only in an attempt at a deal: that deal."""
    seats: list[Seat]
    """Turns go up by seat."""
    table: Table
    """The game's own state."""
    legal: list[Legal]
    """What the seat to move may do. Resigning is always allowed, and is not listed."""
    commitment: str
    """The SHA-256 of the secret behind the dice, in hex."""
    secret: str | None
    """That secret, once the match has ended and, in an attempt, its deal has closed."""
    result: Result | None
    """Null until the match has ended."""
    finished_at: Time | Absent = None
    """When it ended; left out until then."""
    roster_replaced: bool
    """Whether this game replaced the recording that it was played against."""


class States(Answer):
    """A page of matches."""

    matches: list[State]
    """Newest first."""
    next: str | None
    """The `cursor` for the next page; null on the last."""


class Presence(Answer):
    """Who is at a table."""

    present: list[bool]
    """For each seat, whether it is following the match on a socket. Computers always are."""
    spectators: int
    """How many others are."""

"""A match's state, events and record, as clients get them."""

from typing import Any, Literal

from dicehall.api.models import Absent
from dicehall.game_fields import BoxId, Table
from dicehall.game_fields import GameId as GameId
from dicehall.wire import Answer, Time

Status = Literal["waiting", "playing", "finished", "abandoned"]
Visibility = Literal["public", "unlisted", "private"]
Level = Literal["casual", "greedy", "expert", "master"]


class Clock(Answer):
    """A match's time control."""

    turn_seconds: int
    """The time allowed for each turn."""


class SeatInLog(Answer):
    """A seat as events show it, without a name."""

    kind: Literal["open", "invite", "person", "bot", "roster"]
    """Who has the seat. `open` and `invite` seats are empty."""
    account_id: str | None = None
    """The account that has the seat or is invited to it."""
    level: Level | Absent = None
    """The strength of a `bot` seat."""
    slot: int | Absent = None
    """The slot that a `roster` seat replays."""


class Seat(SeatInLog):
    """One place at the table."""

    name: str | None
    """Null for an open seat, and once an account is deleted."""
    bot: bool = False
    """True if the account has declared itself a bot."""
    total: int
    """The seat's points so far."""
    left: bool
    """Whether it has resigned or forfeited."""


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
    any_hold: bool = False
    """Any hold short of all the dice is allowed too."""


class Result(Answer):
    """How a match ended."""

    winners: list[int]
    """Seats. Several mean a draw; there are none in solo and abandoned matches."""
    reason: Literal["completed", "resigned", "timed_out", "expired", "cancelled", "ruling"]
    """What ended it."""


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
    visibility: Visibility
    """Who may find and watch it."""
    rated: bool
    """Whether it counts for ratings."""
    clock: Clock | None
    """Null if there is no clock."""
    deadline: Time | None
    """When the seat to move times out. It can change without `seq`."""
    tournament: str | None
    """The tournament that it belongs to."""
    seats: list[Seat]
    """Turns go up by seat."""
    table: Table
    """The game's own state."""
    legal: list[Legal]
    """What the seat to move may do. Resigning is always allowed, and is not listed."""
    commitment: str
    """The SHA-256 of the secret behind the dice, in hex."""
    secret: str | None
    """That secret, once the match has ended."""
    result: Result | None
    """Null until the match has ended."""
    roster_replaced: bool
    """Whether this game replaced the recording that it was played against."""


class Event(Answer):
    """One entry in a match's log. Which fields it has depends on its `type`."""

    seq: int
    """1, 2, 3 and so on, with no gaps."""
    type: Literal[
        "created",
        "joined",
        "left",
        "started",
        "rolled",
        "scored",
        "banked",
        "resigned",
        "timed_out",
        "finished",
        "abandoned",
    ]
    """What happened. An unknown type still advances `seq`."""
    at: Time
    """When it happened."""
    seat: int | Absent = None
    """The seat that acted."""
    game: GameId | Absent = None
    """`created`: the game."""
    options: dict[str, Any] | Absent = None
    """`created`: its options."""
    seats: list[SeatInLog] | Absent = None
    """`created`: the seats as they began."""
    commitment: str | Absent = None
    """`created`: the SHA-256 of the secret."""
    account_id: str | None = None
    """`joined`, `left`: who."""
    first_seat: int | Absent = None
    """`started`: the seat that moves first."""
    hold: list[int] | Absent = None
    """`rolled`, `banked`: the positions kept, sorted."""
    dice: list[int] | Absent = None
    """`rolled`: the dice, as in `table.dice`."""
    salt: str | Absent = None
    """`rolled`: the salt, if it counted."""
    replayed: bool | Absent = None
    """`rolled`: true from a roster seat."""
    farkle: bool | Absent = None
    """`rolled`, in Farkle: whether nothing in the throw scores."""
    category: BoxId | Absent = None
    """`scored`: the box."""
    points: int | Absent = None
    """`scored`: the box's points. `banked`: the whole turn's. `rolled`, in Farkle: the hold's."""
    auto: bool | Absent = None
    """`scored`: true when the server filled the box after a time-out."""
    ruling: bool | Absent = None
    """`resigned`: true when a tournament took the seat out of play."""
    forfeit: bool | Absent = None
    """`timed_out`: whether the seat is out of the match."""
    no_show: bool | Absent = None
    """`timed_out`: true when a tournament's player never turned up."""
    result: Result | Absent = None
    """`finished`, `abandoned`: the outcome."""
    secret: str | Absent = None
    """`finished`, `abandoned`: the secret behind the dice."""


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

"""The events of a match's log that every game has. A game's own are in its folder.

These are the one statement of an event's shape. The specifications, and through them the
JavaScript types, are made from them, and the verifier reads a record with them.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from dicehall.games.description import Die

SALT_PATTERN = r"^[A-Za-z0-9_-]{1,64}$"

Level = Literal["casual", "greedy", "expert", "master"]

Logged = Mapping[str, Any]
"""An event of any type, as code that reads a log sees it."""


def about(description: str) -> Any:
    return Field(description=description)


Hold = Annotated[list[int], about("The positions kept, sorted.")]


class SeatInLog(TypedDict):
    """A seat as events show it, without a name."""

    kind: Annotated[
        Literal["open", "invite", "person", "bot", "roster"],
        about("Who has the seat. `open` and `invite` seats are empty."),
    ]
    account_id: NotRequired[
        Annotated[str | None, about("The account that has the seat or is invited to it.")]
    ]
    level: NotRequired[Annotated[Level, about("The strength of a `bot` seat.")]]
    slot: NotRequired[Annotated[int, about("The slot that a `roster` seat replays.")]]


Reason = Literal["completed", "resigned", "timed_out", "expired", "cancelled", "ruling"]


class Result(TypedDict):
    """How a match ended."""

    winners: Annotated[
        list[int],
        about("Seats. Several mean a draw; there are none in solo and abandoned matches."),
    ]
    reason: Annotated[Reason, about("What ended it.")]


class Event(TypedDict):
    """What is made before it is logged. The log adds `seq` and `at`."""


class SeatEvent(Event):
    seat: Annotated[int, about("The seat that acted.")]


class Created(Event):
    """The match was set up. This is always its first event."""

    type: Literal["created"]
    game: Annotated[str, about("The game.")]
    options: Annotated[dict[str, Any], about("The game's options.")]
    seats: Annotated[list[SeatInLog], about("The seats as they began.")]
    commitment: Annotated[str, about("The SHA-256 of the secret.")]
    deal: NotRequired[Annotated[str, about("The deal whose dice it has, if it is an attempt.")]]


class _Seating(SeatEvent):
    account_id: Annotated[str | None, about("Who it was; null once the account is deleted.")]


class Joined(_Seating):
    """Someone took an empty seat."""

    type: Literal["joined"]


class Left(_Seating):
    """Someone gave up a seat before the start."""

    type: Literal["left"]


class Started(Event):
    """No seat is empty, and play begins."""

    type: Literal["started"]
    first_seat: Annotated[int, about("The seat that moves first.")]


class Rolled(SeatEvent):
    """Dice were thrown."""

    type: Literal["rolled"]
    hold: Hold
    dice: Annotated[list[Die], about("The dice, as in `table.dice`.")]
    salt: NotRequired[
        Annotated[str, Field(pattern=SALT_PATTERN, description="The salt, if it counted.")]
    ]
    replayed: NotRequired[Annotated[bool, about("True from a roster seat.")]]


class Resigned(SeatEvent):
    """A seat left the match."""

    type: Literal["resigned"]
    ruling: NotRequired[Annotated[bool, about("True when a tournament took the seat out of play.")]]


class TimedOut(SeatEvent):
    """A seat's time ran out."""

    type: Literal["timed_out"]
    forfeit: Annotated[bool, about("Whether the seat is out of the match.")]
    no_show: NotRequired[Annotated[bool, about("True when a tournament's player never turned up.")]]
    idle: NotRequired[Annotated[bool, about("True when it stalled a match that has no clock.")]]
    claimed: NotRequired[
        Annotated[bool, about("True when it had timed out and gone, and another seat claimed.")]
    ]
    penalty: NotRequired[Annotated[int, about("The points that it cost the seat, if any.")]]


class Disclosure(TypedDict):
    secret: NotRequired[
        Annotated[str, about("The secret behind the dice. It is absent from an attempt at a deal.")]
    ]


class Ending(Event, Disclosure):
    result: Annotated[Result, about("The outcome.")]


class Finished(Ending):
    """The match was played to a result."""

    type: Literal["finished"]


class Abandoned(Ending):
    """The match ended without a result."""

    type: Literal["abandoned"]
    unmet: NotRequired[
        Annotated[bool, about("True when a tournament's players came, but never together.")]
    ]


COMMON = (Created, Joined, Left, Started, Rolled, Resigned, TimedOut, Finished, Abandoned)

"""A match: its state and its events."""

from datetime import datetime
from typing import Any

from pydantic import Field, field_validator

from dicehall_client.models.actions import KNOWN_ACTIONS, Legal
from dicehall_client.models.base import Json, Model, OpenModel


class Clock(Model):
    turn_seconds: int


class Seat(Model):
    """`kind` is `open`, `invite`, `person`, `bot` or `roster`."""

    kind: str
    account_id: str | None = None
    name: str | None = None
    total: int = 0
    left: bool = False
    level: str | None = None
    slot: int | None = None
    bot: bool = False
    """Whether a `person` seat belongs to an account that declared itself a bot."""


class Table(OpenModel):
    """The dice, and what the game's kind adds to them.

    A `sheet` game has `rolls_left`, `round` and `sheets`, and may have `bonuses` and `joker`.
    A `push_your_luck` game has `round`, and the fields from `turn_points` on.
    """

    dice: list[int] = Field(default_factory=list)
    rolls_left: int = 0
    round: int = 0
    sheets: list[dict[str, int]] = Field(default_factory=list)
    bonuses: list[dict[str, int]] = Field(default_factory=list)
    joker: bool = False
    turn_points: int = 0
    last_round: bool = False
    turns_left: list[int] | None = None
    farkles: list[int] = Field(default_factory=list)
    on_board: list[bool] = Field(default_factory=list)
    least_bank: int = 0
    penalty_at_stake: int = 0
    must_roll_hot_dice: bool = False

    @property
    def busts(self) -> list[int]:
        """How many turns in a row each seat has lost."""
        return self.farkles


class Result(Model):
    winners: list[int]
    reason: str


class State(Model):
    """A match as of its event `seq`. It is the same for every viewer."""

    id: str
    game: str
    options: Json = Field(default_factory=dict)
    status: str
    seq: int
    turn: int | None = None
    visibility: str = "unlisted"
    rated: bool = False
    clock: Clock | None = None
    deadline: datetime | None = None
    waits_until: datetime | None = None
    """While it waits for seats to fill, or its clock for players to come: until when."""
    seats: list[Seat]
    table: Table = Field(default_factory=Table)
    legal: list[Legal] = Field(default_factory=list)
    """What the seat to move may do, less any entry of a kind that this SDK does not know."""
    commitment: str = ""
    secret: str | None = None
    result: Result | None = None
    finished_at: datetime | None = None
    tournament: str | None = None
    deal: str | None = None
    """The deal that it is an attempt at."""
    roster_replaced: bool = False
    first_seat: int | None = None
    """While it waits: the seat that will start, or None if lots will be drawn."""

    @field_validator("legal", mode="before")
    @classmethod
    def _known_entries(cls, entries: Any) -> Any:
        return [e for e in entries if _is_known(e)] if isinstance(entries, list) else entries

    @field_validator("table", mode="before")
    @classmethod
    def _empty_table(cls, table: Any) -> Any:
        return table or {}

    @property
    def over(self) -> bool:
        return self.result is not None

    def seat_of(self, account_id: str) -> int | None:
        """The seat that an account has taken; an invitation is not yet a seat."""
        for number, seat in enumerate(self.seats):
            if seat.account_id == account_id and seat.kind != "invite":
                return number
        return None

    def choices(self, action_type: str) -> list[Legal]:
        """The `legal` entries of one type (`roll`, `score` or `bank`), most points first."""
        entries = (entry for entry in self.legal if entry.action.type == action_type)
        return sorted(entries, key=lambda entry: -entry.points - entry.bonus)


def _is_known(entry: object) -> bool:
    action = entry.get("action") if isinstance(entry, dict) else None
    return isinstance(entry, Legal) or (
        isinstance(action, dict) and action.get("type") in KNOWN_ACTIONS
    )


class Event(OpenModel):
    """One entry of a match's log. Which fields it has depends on its `type`."""

    seq: int
    type: str
    at: datetime | None = None
    seat: int | None = None
    hold: list[int] = Field(default_factory=list)
    dice: list[int] = Field(default_factory=list)
    points: int = 0
    bonus: int = 0
    penalty: int = 0
    category: str | None = None
    farkle: bool = False
    salt: str | None = None
    replayed: bool = False
    auto: bool = False
    forfeit: bool = False
    ruling: bool = False
    no_show: bool = False
    idle: bool = False
    claimed: bool = False
    unmet: bool = False
    account_id: str | None = None
    first_seat: int | None = None
    game: str | None = None
    options: Json | None = None
    seats: list[Seat] | None = None
    commitment: str | None = None
    deal: str | None = None
    result: Result | None = None
    secret: str | None = None

    @property
    def bust(self) -> bool:
        """Whether this throw scored nothing, and so lost the turn's points."""
        return self.farkle


class Acted(Model):
    """The events that an action made, and the state now."""

    events: list[Event]
    state: State


class Summary(Model):
    """A match as the lobby lists it."""

    id: str
    game: str
    options: Json = Field(default_factory=dict)
    status: str
    rated: bool = False
    clock: Clock | None = None
    created_at: datetime | None = None
    first_seat: int | None = None
    seats: list[Seat]


class QueueEntry(Model):
    """`status` is `idle`, `waiting` or `matched`."""

    status: str
    match: str | None = None

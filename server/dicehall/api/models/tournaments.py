"""A tournament and its entries, as clients get them."""

from typing import Any, Literal

from pydantic import GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema

from dicehall.api.models.matches import Clock, Level, Visibility
from dicehall.game_fields import GameId
from dicehall.pairing.model import Tiebreak
from dicehall.tournaments import format_fields
from dicehall.tournaments.format_fields import FormatId
from dicehall.tournaments.requests import Status
from dicehall.wire import Answer, Time

EntryStatus = Literal["active", "withdrawn", "disqualified"]


class NamedAccount(Answer):
    """An account with a part in a tournament."""

    account_id: str
    """Its id."""
    name: str | None
    """Its name."""


class PlannedStage(Answer):
    """The settings of a later stage, with those of its own format."""

    take: int
    """How many go on to it."""
    format: FormatId
    """How its entries are paired."""
    tiebreaks: list[Tiebreak]
    """In order."""

    @classmethod
    def __get_pydantic_json_schema__(
        cls, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return format_fields.add_to_schema(handler(schema), handler, answer=True, complete=False)


class StageProgress(Answer):
    """Where a stage stands."""

    number: int
    """From 1."""
    format: FormatId
    """How its entries are paired."""
    take: int | None
    """How many go on to it. Null for the first."""
    first_round: int | None
    """The tournament's round in which it began."""
    rounds: int | None
    """How many it has, where that is known."""
    entry_count: int | None
    """Null until its cut is made."""
    started_at: Time | None
    """When it began."""


class Tournament(Answer):
    """A tournament's settings, and where it stands."""

    id: str
    """Its id."""
    name: str
    """What it is called."""
    description: str
    """Plain text for its page."""
    game: GameId
    """The game."""
    options: dict[str, Any]
    """The game's options, with their defaults filled in."""
    format: FormatId
    """How the entries of the first stage are paired."""
    rounds: int | None
    """The current stage's last round. It follows `round` in a format with no fixed number."""
    clock: Clock | None
    """Its matches' time control."""
    tiebreaks: list[Tiebreak]
    """In order."""
    online: bool
    """False if it is played with real dice."""
    visibility: Visibility
    """Who can see it."""
    admission: Literal["open", "invitation"]
    """Who may enter themselves."""
    max_entries: int | None
    """The cap on active entries."""
    starts_at: Time | None
    """When it starts by itself."""
    check_in: bool
    """Whether entries must check in before the start."""
    seeding: Literal["manual", "rating", "lot"]
    """How the seeds are set at the start."""
    advance: Literal["auto", "manual"]
    """Whether rounds begin by themselves."""
    grace_seconds: int
    """How long a player has to turn up for a match."""
    late_entry: bool
    """Whether players may enter late, in a format that allows it."""
    half_point_byes: int
    """How many a player may take without an organiser."""
    reporting: Literal["organisers", "players"]
    """Whether players may report results."""
    max_no_shows: int | None
    """So many no-shows withdraw an entry. Null for no limit."""
    rated: bool
    """Whether its matches between registered accounts are rated."""
    then: list[PlannedStage]
    """The later stages."""
    confirm_cuts: bool
    """Whether each later stage waits for an organiser."""
    round_dates: list[Time]
    """When each round is played, from round 1."""
    round_seconds: int | None
    """The length of each round's timer."""
    status: Status
    """Where it stands."""
    round: int
    """0 before the start. In a knockout, the earliest round still being played."""
    paused: bool
    """While paused, no round or match begins, and nobody is a no-show."""
    awaiting_advance: bool
    """The next round waits for an organiser to call it."""
    stage: int
    """The current stage, from 1."""
    stages: list[StageProgress]
    """Every stage, the first too."""
    awaiting_cut: bool
    """The stage is over, and the next waits for an organiser to call it."""
    next_round_at: Time | None
    """The next round's date."""
    ends_at: Time | None
    """When the round's timer or the arena runs out. Null while paused."""
    seconds_left: float | None
    """What is left of that time, while paused."""
    takes_entries: bool
    """Whether an organiser could add an entry now. Players also need `late_entry`."""
    entry_count: int
    """The active entries."""
    organisers: list[NamedAccount]
    """The creator first."""
    note: str | None
    """Something to show everyone, such as why a scheduled start failed."""
    version: int
    """Grows with each change."""
    created_at: Time
    """When it was made."""
    started_at: Time | None
    """When it started."""
    finished_at: Time | None
    """When it finished or was cancelled."""

    @classmethod
    def __get_pydantic_json_schema__(
        cls, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return format_fields.add_to_schema(handler(schema), handler, answer=True)


class Tournaments(Answer):
    """A page of tournaments."""

    tournaments: list[Tournament]
    """Newest first."""
    next: str | None
    """The `cursor` for more."""


class RequestedBye(Answer):
    """A round that an entry sits out."""

    round: int
    """Which."""
    points: float
    """0 or 0.5."""


class Entry(Answer):
    """A player in a tournament."""

    id: str
    """Its id."""
    name: str
    """Unique in the tournament."""
    seed: int
    """1 is the top. It is final from the start."""
    status: EntryStatus
    """Only active entries are paired."""
    left_because: Literal["withdrew", "no_shows", "not_checked_in", "disqualified"] | None
    """Why it is not active."""
    account_id: str | None
    """Who plays as it."""
    bot: Level | None
    """The strength of a computer player."""
    rating: float | None
    """As the organiser gave it."""
    checked_in: bool
    """Whether it has checked in."""
    claimable: bool
    """It was added by name, and so has a claim link."""
    link_id: str | None
    """Changes whenever its claim link does."""
    paused: bool
    """In an arena, it is not paired for now."""
    no_shows: int
    """The tournament's `max_no_shows` withdraw it."""
    byes: list[RequestedBye]
    """The rounds that it has asked to sit out."""


class Entries(Answer):
    """A page of entries."""

    entries: list[Entry]
    """By seed."""
    next: str | None
    """The `cursor` for more."""


class IssuedEntry(Entry):
    """An entry with its claim link, which no other answer shows."""

    claim_code: str | None
    """Null unless it was added by name."""
    claim_url: str | None
    """The link to give the player."""


class IssuedEntries(Answer):
    """Entries with their claim links."""

    entries: list[IssuedEntry]
    """All of them."""


class Claim(Answer):
    """What a claim link stands for."""

    tournament: Tournament
    """The tournament."""
    entry: Entry
    """The entry."""


class Invitations(Answer):
    """A page of invited accounts."""

    accounts: list[NamedAccount]
    """In order of id."""
    next: str | None
    """The `cursor` for more."""

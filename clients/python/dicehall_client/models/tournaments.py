"""Tournaments, their entries, pairings and standings."""

from datetime import datetime

from pydantic import Field

from dicehall_client.models.base import Json, Model
from dicehall_client.models.entry_lists import ListColumns
from dicehall_client.models.pushes import PUSHES, Push


class Person(Model):
    account_id: str
    name: str | None = None


class StageProgress(Model):
    number: int
    format: str
    take: int | None
    first_round: int | None
    rounds: int | None
    entry_count: int | None
    started_at: datetime | None


class Tournament(Model):
    """`status` is `open`, `running`, `finished` or `cancelled`; `round` is 0 before the start."""

    id: str
    name: str
    description: str
    game: str
    options: Json
    format: str
    rounds: int | None
    best_of: int
    clock: Json | None
    tiebreaks: list[str]
    online: bool
    visibility: str
    admission: str
    max_entries: int | None
    starts_at: datetime | None
    check_in: bool
    seeding: str
    advance: str
    grace_seconds: int
    late_entry: bool
    half_point_byes: int
    cycles: int
    third_place: bool
    table_size: int
    scoring: str
    status: str
    round: int
    paused: bool
    awaiting_advance: bool
    entry_count: int
    organisers: list[Person]
    note: str | None
    version: int
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
    reporting: str = "organisers"
    max_no_shows: int | None = 2
    rated: bool = False
    then: list[Json] = Field(default_factory=list)
    confirm_cuts: bool = False
    round_dates: list[datetime] = Field(default_factory=list)
    round_seconds: int | None = None
    groups: int = 1
    games_per_round: int = 1
    duration_seconds: int = 3600
    stage: int = 1
    stages: list[StageProgress] = Field(default_factory=list)
    awaiting_cut: bool = False
    next_round_at: datetime | None = None
    ends_at: datetime | None = None
    seconds_left: float | None = None
    takes_entries: bool = False

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")


class RequestedBye(Model):
    round: int
    points: float


class Entry(Model):
    """`claim_code` and `claim_url` are set only in the answer that issued them."""

    id: str
    name: str
    seed: int
    status: str
    left_because: str | None
    account_id: str | None
    bot: str | None
    rating: float | None
    checked_in: bool
    claimable: bool
    no_shows: int
    byes: list[RequestedBye]
    claim_code: str | None = None
    claim_url: str | None = None
    link_id: str | None = None
    paused: bool = False


class Imported(ListColumns):
    entries: list[Entry]
    dry_run: bool
    ignored_columns: list[str]
    warnings: list[str]
    encoding: str


class Claim(Model):
    tournament: Tournament
    entry: Entry


class PairingResult(Model):
    """Several winners mean a draw. `source` says where it came from, such as `play`."""

    winners: list[str]
    forfeits: list[str]
    totals: dict[str, int]
    resigned: list[str]
    reason: str | None
    source: str
    unscored: list[str] = Field(default_factory=list)


class PairingReport(Model):
    entry_id: str
    winners: list[str]
    forfeits: list[str]
    totals: dict[str, int]


class Pairing(Model):
    """`entries` and `names` are in seat order. A bye has one entry and no table."""

    id: str
    round: int
    table: int | None
    entries: list[str]
    names: list[str]
    status: str
    matches: list[str]
    result: PairingResult | None
    points: dict[str, float]
    match_wins: dict[str, int]
    bye: str | None
    rematch: bool
    slot: str | None
    reports: list[PairingReport] = Field(default_factory=list)
    disputed: bool = False
    stage: int = 1
    group: int | None = None
    postponed: str | None = None
    warnings: list[str] = Field(default_factory=list)


class Part(Model):
    """An account's own part in a tournament. `match` is the one to play now."""

    organiser: bool
    invited: bool
    entry: Entry | None
    pairing: Pairing | None
    match: str | None
    no_show_at: datetime | None = None


class TiebreakValue(Model):
    name: str
    value: float


class Standing(Model):
    rank: int
    entry_id: str
    name: str
    points: float
    tiebreaks: list[TiebreakValue]
    seed: int
    status: str
    played: int
    won: int
    drawn: int
    lost: int
    stage: int = 1
    group: int | None = None
    group_rank: int | None = None


class CrosstableCell(Model):
    round: int
    kind: str
    opponents: list[str]
    points: float
    total: int | None
    outcome: str | None
    pairing: str | None


class CrosstableRow(Standing):
    rounds: list[CrosstableCell]


class BracketSide(Model):
    seed: int | None
    winner_of: str | None
    loser_of: str | None
    entry_id: str | None
    name: str | None
    bye: bool


class BracketSlot(Model):
    key: str
    section: str
    stage: int
    position: int
    round: int
    label: str
    sides: list[BracketSide]
    pairing: str | None
    winner: str | None


class CutEntry(Model):
    entry_id: str
    name: str
    rank: int
    points: float
    status: str


class Cut(Model):
    """Who goes on to `stage`. `status` is `provisional`, `waiting` or `made`."""

    stage: int
    take: int
    status: str
    qualifiers: list[CutEntry]
    reserves: list[CutEntry]
    tied: list[str]
    chosen: bool


class KeptApart(Model):
    groups: list[list[str]]
    warnings: list[str]


class Swapped(Model):
    pairings: list[Pairing]
    warnings: list[str]


class AuditLine(Model):
    seq: int
    at: datetime
    account_id: str | None
    account_name: str | None
    action: str
    text: str
    reason: str | None
    entry_id: str | None
    pairing: str | None
    before: PairingResult | None
    after: PairingResult | None


class TournamentChange(Push):
    """The pairings that changed and the top of the standings. If `partial`, there is more."""

    type: str = "tournament"
    tournament: str
    version: int
    state: Tournament
    pairings: list[Pairing]
    standings: list[Standing]
    partial: bool


PUSHES["tournament"] = TournamentChange

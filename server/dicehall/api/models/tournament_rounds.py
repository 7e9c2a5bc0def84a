"""A tournament's pairings, results and standings, as clients get them."""

from typing import Literal

from pydantic import Field

from dicehall.api.models.tournaments import Entry, EntryStatus, Tournament
from dicehall.pairing.bracket import Section
from dicehall.pairing.model import Postponement, Source, Tiebreak
from dicehall.pairing.scores import Kind
from dicehall.wire import Answer, Time


class PairingResult(Answer):
    """How a pairing ended."""

    winners: list[str]
    """Entry ids. Several mean a draw."""
    forfeits: list[str]
    """Those who did not turn up, or had withdrawn."""
    totals: dict[str, int]
    """Each entry's dice total, over all the pairing's matches."""
    resigned: list[str]
    """Those who left the deciding match part-way."""
    source: Source
    """Where the result came from."""
    reason: str | None
    """The organiser's reason."""
    unscored: list[str] = Field(default_factory=list)
    """In an arena, a winner who gets nothing: this opponent had given up against it before."""


class PairingReport(Answer):
    """One player's word on a result."""

    entry_id: str
    """Who gave it."""
    winners: list[str]
    """Entry ids. Several mean a draw."""
    forfeits: list[str]
    """Those who did not turn up."""
    totals: dict[str, int]
    """Each entry's dice total."""


class Pairing(Answer):
    """Entries that meet in a round."""

    id: str
    """Its id."""
    stage: int
    """From 1."""
    group: int | None
    """From 1, in a stage that has groups."""
    round: int
    """From 1, numbered on through the stages."""
    table: int | None
    """Null for a bye."""
    entries: list[str]
    """In seat order. The first starts the first match, and then they alternate."""
    names: list[str]
    """The entries' names."""
    status: Literal["scheduled", "playing", "decided"]
    """`scheduled` is for a later round of a round robin, or one cut short by a cancellation."""
    postponed: Postponement | None
    """Why no round waits for it. `never_met`: its players came, but not together."""
    matches: list[str]
    """Its matches' ids, the latest last."""
    result: PairingResult | None
    """Null until it is decided."""
    points: dict[str, float]
    """What it gave each entry. Match points depend on the whole round: see the crosstable."""
    match_wins: dict[str, int]
    """The matches that each entry has won so far."""
    bye: Literal["pairing", "requested"] | None
    """Set when its one entry does not play."""
    rematch: bool
    """A Swiss could not avoid pairing these two again."""
    slot: str | None
    """Its slot's key in a bracket."""
    reports: list[PairingReport]
    """What its players have reported, until it has a result."""
    disputed: bool
    """Its players' reports differ, so an organiser must decide."""
    warnings: list[str] = Field(default_factory=list)
    """Only in the answer to a result: what is odd about it, and what follows from it."""


class Pairings(Answer):
    """A page of pairings."""

    pairings: list[Pairing]
    """By round, then table."""
    next: str | None
    """The `cursor` for more."""


class MyPart(Answer):
    """Your own part in a tournament."""

    organiser: bool
    """Whether you organise it."""
    invited: bool
    """Whether you are invited."""
    entry: Entry | None
    """Your entry."""
    pairing: Pairing | None
    """Your current pairing, or else your latest."""
    match: str | None
    """The match to play now."""
    no_show_at: Time | None
    """The time by which to turn up for it, if there is one."""


class TiebreakValue(Answer):
    """One tie-break of one entry."""

    name: Tiebreak
    """Which."""
    value: float
    """Higher is better."""


class Standing(Answer):
    """An entry's place."""

    rank: int
    """Shared by entries that stay level. Knockouts rank by how far an entry got."""
    entry_id: str
    """The entry."""
    name: str
    """Its name."""
    points: float
    """Its score."""
    tiebreaks: list[TiebreakValue]
    """In the tournament's order."""
    seed: int
    """Its seed."""
    status: EntryStatus
    """Disqualified entries come last."""
    played: int
    """Rounds won, drawn or lost, with pairing byes and forfeits."""
    won: int
    """Rounds won outright."""
    drawn: int
    """Rounds in which it shared first place."""
    lost: int
    """The other rounds."""
    stage: int
    """The stage that its points, tie-breaks and counts are of: the last that it reached."""
    group: int | None
    """Its group, in a stage that has them."""
    group_rank: int | None
    """Its rank within that group."""


class Standings(Answer):
    """A page of the standings."""

    standings: list[Standing]
    """Best first."""
    next: str | None
    """The `cursor` for more."""


class CrosstableCell(Answer):
    """One round of one entry."""

    round: int
    """Which."""
    kind: Kind
    """`absent` is a round before a late entry or after a withdrawal."""
    points: float
    """What it gave."""
    opponents: list[str]
    """Entry ids."""
    outcome: Literal["win", "draw", "loss"] | None
    """Null for a round that is undecided or sat out."""
    total: int | None
    """The dice total."""
    pairing: str | None
    """The pairing's id."""


class CrosstableRow(Standing):
    """An entry's place, and its rounds."""

    rounds: list[CrosstableCell]
    """In order."""


class Crosstable(Answer):
    """A page of the crosstable."""

    rounds: int
    """The last round that any row has."""
    crosstable: list[CrosstableRow]
    """Best first."""
    next: str | None
    """The `cursor` for more."""


class BracketSide(Answer):
    """One side of a slot: where it comes from, and who it is."""

    seed: int | None
    """In the first round."""
    winner_of: str | None
    """A slot's key."""
    loser_of: str | None
    """A slot's key."""
    entry_id: str | None
    """Once known."""
    name: str | None
    """That entry's name."""
    bye: bool
    """Nobody will come."""


class BracketSlot(Answer):
    """A place for a pairing in a bracket."""

    key: str
    """Such as `W1.1`: section, stage and position."""
    section: Section
    """Single elimination is all `winners`, with any `third_place`."""
    stage: int
    """Its column in the section, from 1."""
    position: int
    """Its row in the column, from 1."""
    round: int
    """The tournament's round."""
    label: str
    """Such as `Semi-final`."""
    sides: list[BracketSide]
    """Two."""
    pairing: str | None
    """The pairing's id, once it is made."""
    winner: str | None
    """An entry's id."""


class Bracket(Answer):
    """A whole knockout."""

    slots: list[BracketSlot]
    """By round. Empty before the start, and in other formats."""


class CutEntry(Answer):
    """An entry on either side of a cut."""

    entry_id: str
    """The entry."""
    name: str
    """Its name."""
    rank: int
    """In the stage before the cut."""
    points: float
    """In that stage."""
    status: EntryStatus
    """Whether it is still in the tournament."""


class Cut(Answer):
    """Who goes on to a later stage."""

    stage: int
    """The stage that it leads to."""
    take: int
    """How many go on."""
    status: Literal["provisional", "waiting", "made"]
    """`provisional` while the stage before is being played."""
    qualifiers: list[CutEntry]
    """In seed order."""
    reserves: list[CutEntry]
    """The next 16."""
    tied: list[str]
    """Entry ids on both sides of the line that only their seeds separate. Empty once settled."""
    chosen: bool
    """An organiser has chosen or replaced qualifiers."""


class KeptApart(Answer):
    """Entries that are not to meet."""

    groups: list[list[str]]
    """Entry ids."""
    warnings: list[str]
    """In the answer to a change: what of it cannot be done."""


class Swapped(Answer):
    """What a swap changed."""

    pairings: list[Pairing]
    """Those of the current round."""
    warnings: list[str]
    """A rematch that it made, or entries that were to be kept apart and now meet."""


class AuditLine(Answer):
    """Something that was done to a tournament."""

    seq: int
    """From 1."""
    at: Time
    """When."""
    account_id: str | None
    """Who did it; null for the server."""
    account_name: str | None
    """That account's name."""
    action: str
    """Such as `result_entered` or `result_corrected`."""
    text: str
    """What happened, as a sentence."""
    reason: str | None
    """The reason given."""
    entry_id: str | None
    """The entry that it is about."""
    pairing: str | None
    """The pairing that it is about."""
    before: PairingResult | None
    """The result that was replaced."""
    after: PairingResult | None
    """The result that was entered."""


class AuditLog(Answer):
    """A page of the audit log."""

    audit: list[AuditLine]
    """Newest first."""
    next: str | None
    """The `cursor` for more."""


class TournamentPush(Answer):
    """A watched tournament has changed. Several changes may come as one."""

    type: Literal["tournament"]
    """The kind of message."""
    tournament: str
    """Its id."""
    version: int
    """The version that `pairings` and `standings` are of."""
    state: Tournament
    """The tournament now."""
    pairings: list[Pairing]
    """Up to 50 of those that changed since the last push."""
    standings: list[Standing]
    """The top 50, or fewer if the message would pass 64 KiB."""
    partial: bool
    """There is more than fits, or pairings were removed: read the lists again."""

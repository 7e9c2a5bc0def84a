"""The values that every format works on."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

Tiebreak = Literal[
    "buchholz", "buchholz_cut1", "sonneborn_berger", "direct_encounter", "wins", "dice_points"
]
Source = Literal["play", "organiser", "bye", "withdrawal", "players"]
Postponement = Literal["organiser", "never_met"]

MAX_ENTRIES = 4096
MAX_ROUNDS = 50
MAX_TABLE = 8
TIEBREAK_EDITION = 2
"""Edition 1 applies direct encounter once, and counts no forfeit in a round robin as a game."""


class Unplayable(Exception):
    """The field does not fit the settings. The message says what would."""


@dataclass(frozen=True, slots=True)
class Result:
    winners: tuple[str, ...]
    forfeits: tuple[str, ...] = ()
    totals: Mapping[str, int] = field(default_factory=dict)
    resigned: tuple[str, ...] = ()
    source: Source = "play"
    reason: str | None = None
    unscored: tuple[str, ...] = ()  # winners who get nothing for it

    @property
    def conceded(self) -> tuple[str, ...]:
        """Those who did not play to the end."""
        return (*self.forfeits, *self.resigned)

    @property
    def automatic(self) -> bool:
        """Nobody played for it or entered it, so nothing is lost by taking it back."""
        return self.source in ("bye", "withdrawal")


@dataclass(frozen=True, slots=True)
class Pairing:
    """Entries that meet in a round, the one who starts first. A bye has a single entry."""

    round: int
    entries: tuple[str, ...]
    result: Result | None = None
    slot: str | None = None  # its place in a bracket
    requested: float | None = None  # the points of a requested bye
    rematch: bool = False
    id: str = ""  # empty until it is stored
    group: int | None = None
    postponed: Postponement | None = None  # if so, no round waits for it


@dataclass(frozen=True, slots=True)
class Tally:
    """All that a continuous format knows of an entry's past when it pairs."""

    points: float = 0
    last_opponent: str | None = None
    free_since: int = 0
    round: int = 0  # of its latest pairing
    starts: int = 0  # how many more pairings it has started than followed
    conceded_to: Sequence[str] = ()  # those against whom it has given up


@dataclass(frozen=True, slots=True)
class Entrant:
    id: str
    active: bool = True
    disqualified: bool = False
    byes: Mapping[int, float] = field(default_factory=dict)  # requested: round to points
    tally: Tally = Tally()


@dataclass(frozen=True, slots=True)
class Running:
    """What a continuous format is told in place of the pairings and of the busy entries."""

    ends_at: int
    pairings_made: int = 0
    any_in_play: bool = False
    only_two: bool = False  # the whole field, paused entries included, is two entries


@dataclass(frozen=True, slots=True)
class TournamentState:
    """One stage of a tournament at one moment. Its rounds count from 1, whatever came before."""

    entrants: Sequence[Entrant]  # in seed order
    pairings: Sequence[Pairing] = ()
    round: int = 0  # 0 before the first
    rounds: int = 0  # what `Format.count_rounds` gave at the start
    through: int | None = None  # the last round that may begin; None for any
    tiebreaks: Sequence[Tiebreak] = ()
    lot: str = ""  # seeds whatever is drawn by lot
    started_at: int = 0  # times are in milliseconds since 1970
    now: int = 0  # given to `Format.next_step` only: standings do not depend on the time
    apart: Sequence[Sequence[str]] = ()  # the entries of one group are not to meet
    tiebreak_edition: int = TIEBREAK_EDITION
    running: Running | None = None  # given to a continuous format's `next_step` only

    @property
    def active(self) -> list[str]:
        return [entrant.id for entrant in self.entrants if entrant.active]


@dataclass(frozen=True, slots=True)
class Step:
    """What a format does next."""

    round: int  # the current round from now on
    made: Sequence[Pairing] = ()
    walkovers: Sequence[Pairing] = ()  # pairings made now or earlier, with their new results
    finished: bool = False
    waiting: bool = False  # for the organiser to allow a round beyond `through`
    wake_at: int | None = None  # when to ask again, even if nothing changes before then


def bye(round: int, entry: str, slot: str | None = None) -> Pairing:
    return Pairing(round, (entry,), Result((entry,), source="bye"), slot)


def requested_byes(state: TournamentState, round: int) -> list[Pairing]:
    return [
        Pairing(round, (entrant.id,), Result((), source="bye"), requested=entrant.byes[round])
        for entrant in state.entrants
        if entrant.active and round in entrant.byes
    ]


def walkover(entries: Sequence[str], active: Collection[str]) -> Result | None:
    """The result of a pairing that withdrawals have left without a contest, if they have."""
    staying = tuple(entry for entry in entries if entry in active)
    if len(staying) == len(entries) or len(staying) > 1:
        return None
    gone = tuple(entry for entry in entries if entry not in active)
    return Result(staying, gone, source="withdrawal")


def walkovers(pairings: Iterable[Pairing], active: Collection[str]) -> list[Pairing]:
    """Those of some undecided pairings that are walkovers, each with its result."""
    return [
        replace(pairing, result=result)
        for pairing in pairings
        if (result := walkover(pairing.entries, active))
    ]

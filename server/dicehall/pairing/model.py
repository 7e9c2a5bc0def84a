"""The values that every format works on."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

Format = Literal["swiss", "round_robin", "single_elimination", "double_elimination", "tables"]
Tiebreak = Literal[
    "buchholz", "buchholz_cut1", "sonneborn_berger", "direct_encounter", "wins", "dice_points"
]
Scoring = Literal["places", "total"]
Source = Literal["play", "organiser", "bye", "withdrawal"]

KNOCKOUTS = ("single_elimination", "double_elimination")
# These pair one round at a time, so the field may change between rounds.
ROUND_BY_ROUND = ("swiss", "tables")


@dataclass(frozen=True, slots=True)
class Result:
    winners: tuple[str, ...]
    forfeits: tuple[str, ...] = ()
    totals: Mapping[str, int] = field(default_factory=dict)
    resigned: tuple[str, ...] = ()
    source: Source = "play"
    reason: str | None = None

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


@dataclass(frozen=True, slots=True)
class Entrant:
    id: str
    active: bool = True
    disqualified: bool = False
    byes: Mapping[int, float] = field(default_factory=dict)  # requested: round to points


@dataclass(frozen=True, slots=True)
class Rules:
    format: Format
    rounds: int = 0
    tiebreaks: Sequence[Tiebreak] = ()
    cycles: int = 1
    third_place: bool = False
    table_size: int = 4
    scoring: Scoring = "places"
    lot: str = ""  # seeds whatever is drawn by lot


@dataclass(frozen=True, slots=True)
class Event:
    """A tournament at one moment. `entrants` are in seed order; `round` is 0 before the first."""

    rules: Rules
    entrants: Sequence[Entrant]
    pairings: Sequence[Pairing] = ()
    round: int = 0

    @property
    def active(self) -> list[str]:
        return [entrant.id for entrant in self.entrants if entrant.active]


def bye(round: int, entry: str, slot: str | None = None) -> Pairing:
    return Pairing(round, (entry,), Result((entry,), source="bye"), slot)


def requested_byes(event: Event, round: int) -> list[Pairing]:
    return [
        Pairing(round, (entrant.id,), Result((), source="bye"), requested=entrant.byes[round])
        for entrant in event.entrants
        if entrant.active and round in entrant.byes
    ]


def walkover(entries: Sequence[str], active: Collection[str]) -> Result | None:
    """The result of a pairing that withdrawals have left without a contest, if they have."""
    staying = tuple(entry for entry in entries if entry in active)
    if len(staying) == len(entries) or len(staying) > 1:
        return None
    gone = tuple(entry for entry in entries if entry not in active)
    return Result(staying, gone, source="withdrawal")

"""A season's table, from the final standings of its events."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from dicehall.checkpoints import checkpoint
from dicehall.pairing.scores import exact
from dicehall.seasons.records import Member
from dicehall.seasons.requests import SeasonSettings
from dicehall.seasons.roster import Roster
from dicehall.tournaments.snapshot import Snapshot

_TOOK_PART = ("played", "forfeit_win", "pairing_bye")


class Placing(NamedTuple):
    """How an entry did in a whole event, over all its stages."""

    entry: str
    rank: int
    score: float
    dice: int


class Earned(NamedTuple):
    tournament: str
    rank: int
    points: float
    counted: bool = True


class TableRow(NamedTuple):
    rank: int
    member: Member
    points: float
    results: list[Earned]


def placings(snapshot: Snapshot) -> list[Placing]:
    """Best first, without those who were disqualified or never came."""
    score: dict[str, float] = defaultdict(float)
    dice: Counter[str] = Counter()
    came = set()
    for stage in snapshot.tournament.stages:
        for row in snapshot.standings_of(stage.number):
            checkpoint()
            score[row.entry] += row.points
            dice[row.entry] += sum(line.total or 0 for line in row.card)
            if any(line.kind in _TOOK_PART for line in row.card):
                came.add(row.entry)
    return [
        Placing(row.entry, row.rank, score[row.entry], dice[row.entry])
        for row in snapshot.standings
        if row.entry in came and snapshot.entries[row.entry].status != "disqualified"
    ]


def rank(
    settings: SeasonSettings, roster: Roster, events: Mapping[str, Sequence[Placing]]
) -> list[TableRow]:
    """Members who are level on points share a rank, and are listed by name."""
    earned: dict[str, dict[str, Earned]] = defaultdict(dict)
    for event, placed in events.items():
        for placing, points in zip(placed, _points(settings, placed), strict=True):
            checkpoint()
            if member_id := roster.links.get(placing.entry):
                worth = exact(points + settings.attendance_points)
                earned[member_id].setdefault(event, Earned(event, placing.rank, worth))
    rows = []
    for member_id, results in earned.items():
        checkpoint()
        best = set(sorted(results.values(), key=lambda each: -each.points)[: settings.best])
        marked = [each._replace(counted=each in best) for each in results.values()]
        total = exact(sum(each.points for each in marked if each.counted))
        rows.append(TableRow(0, roster.members[member_id], total, marked))
    rows.sort(key=lambda row: (-row.points, row.member.name_key))
    first_with: dict[float, int] = {}
    return [
        row._replace(rank=first_with.setdefault(row.points, n)) for n, row in enumerate(rows, 1)
    ]


def _points(settings: SeasonSettings, placed: Sequence[Placing]) -> Iterator[float]:
    if settings.scoring != "place":
        yield from (each.score if settings.scoring == "score" else each.dice for each in placed)
        return
    above = 0
    for level in Counter(each.rank for each in placed).values():
        yield from [sum(settings.place_points[above : above + level]) / level] * level
        above += level

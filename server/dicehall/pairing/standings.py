"""Putting entries in order: by a format's merit, and then by each tie-break in turn."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from dicehall.checkpoints import checkpoint
from dicehall.pairing.model import TournamentState
from dicehall.pairing.scores import Cards, Line
from dicehall.pairing.tiebreaks import Tiebreaker


class Standing(NamedTuple):
    rank: int
    entry: str
    points: float
    tiebreaks: tuple[float, ...]
    card: list[Line]
    stage: int = 1
    group: int | None = None
    group_rank: int | None = None


Merit = Callable[[TournamentState, Mapping[str, float]], Mapping[str, tuple[float, ...]]]


def rank(
    state: TournamentState, lines: Cards, merit: Merit, forfeits_are_games: bool
) -> list[Standing]:
    """Best first. Entries that stay level share a rank and are listed by seed."""
    first_edition = state.tiebreak_edition == 1
    tiebreaker = Tiebreaker(lines, forfeits_are_games and not first_edition)
    earned = merit(state, tiebreaker.scores)
    groups = _split(lines, {e.id: (not e.disqualified, earned[e.id]) for e in state.entrants})
    values: dict[str, list[float]] = {entry: [] for entry in lines}
    for name in state.tiebreaks:
        finer = []
        for group in groups:
            checkpoint()
            found = tiebreaker.values(name, group)
            for entry in group:
                values[entry].append(found[entry])
            parts = _split(group, found)
            if name == "direct_encounter" and not first_edition:
                parts = _by_further_encounters(tiebreaker, parts)
            finer += parts
        groups = finer
    table: list[Standing] = []
    for group in groups:
        place = len(table) + 1
        table += (
            Standing(place, entry, tiebreaker.scores[entry], tuple(values[entry]), lines[entry])
            for entry in group
        )
    return table


def ranked_by(level: Callable[[Standing], Any], rows: Iterable[Standing]) -> list[Standing]:
    """Rows of several tables as one, the lowest `level` first. Equals keep their order."""
    table: list[Standing] = []
    for _, tied in groupby(sorted(rows, key=level), key=level):
        place = len(table) + 1
        table += (row._replace(rank=place) for row in tied)
    return table


def _by_further_encounters(tiebreaker: Tiebreaker, parts: list[list[str]]) -> list[list[str]]:
    """Direct encounter applies again to those whom it left level, while it separates any."""
    if len(parts) == 1:
        return parts
    finer = []
    for part in parts:
        again = _split(part, tiebreaker.values("direct_encounter", part))
        finer += _by_further_encounters(tiebreaker, again)
    return finer


def _split(entries: Iterable[str], value: Mapping[str, Any]) -> list[list[str]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[value[entry]].append(entry)
    return [groups[key] for key in sorted(groups, reverse=True)]

"""Putting entries in order: by a format's merit, and then by each tie-break in turn."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from dicehall.pairing.model import TournamentState
from dicehall.pairing.scores import Cards, Line
from dicehall.pairing.tiebreaks import Tiebreaker


class Standing(NamedTuple):
    rank: int
    entry: str
    points: float
    tiebreaks: tuple[float, ...]
    card: list[Line]


Merit = Callable[[TournamentState, Mapping[str, float]], Mapping[str, tuple[float, ...]]]


def rank(state: TournamentState, lines: Cards, merit: Merit) -> list[Standing]:
    """Best first. Entries that stay level share a rank and are listed by seed."""
    tiebreaker = Tiebreaker(lines)
    earned = merit(state, tiebreaker.scores)
    groups = _split(lines, {e.id: (not e.disqualified, earned[e.id]) for e in state.entrants})
    values: dict[str, list[float]] = {entry: [] for entry in lines}
    for name in state.tiebreaks:
        finer = []
        for group in groups:
            found = tiebreaker.values(name, group)
            for entry in group:
                values[entry].append(found[entry])
            finer += _split(group, found)
        groups = finer
    table: list[Standing] = []
    for group in groups:
        place = len(table) + 1
        table += (
            Standing(place, entry, tiebreaker.scores[entry], tuple(values[entry]), lines[entry])
            for entry in group
        )
    return table


def _split(entries: Iterable[str], value: Mapping[str, Any]) -> list[list[str]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[value[entry]].append(entry)
    return [groups[key] for key in sorted(groups, reverse=True)]

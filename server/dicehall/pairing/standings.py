"""The order of an event's entries."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from dicehall.pairing import knockout
from dicehall.pairing.model import KNOCKOUTS, Event
from dicehall.pairing.scores import Line, cards
from dicehall.pairing.tiebreaks import Tiebreaker


class Standing(NamedTuple):
    rank: int
    entry: str
    points: float
    tiebreaks: tuple[float, ...]
    card: list[Line]


def standings(event: Event) -> list[Standing]:
    """Best first. Entries that stay level share a rank and are listed by seed."""
    lines = cards(event)
    tiebreaker = Tiebreaker(lines)
    groups = _split(lines, _merit(event, tiebreaker.scores))
    values: dict[str, list[float]] = {entry: [] for entry in lines}
    for name in event.rules.tiebreaks:
        finer = []
        for group in groups:
            found = tiebreaker.values(name, group)
            for entry in group:
                values[entry].append(found[entry])
            finer += _split(group, found)
        groups = finer
    table: list[Standing] = []
    for group in groups:
        rank = len(table) + 1
        table += (
            Standing(rank, entry, tiebreaker.scores[entry], tuple(values[entry]), lines[entry])
            for entry in group
        )
    return table


def _merit(event: Event, scores: Mapping[str, float]) -> dict[str, tuple[float, ...]]:
    """What comes before any tie-break: points, or in a knockout how far an entry got."""
    exits = knockout.exits(event) if event.rules.format in KNOCKOUTS else {}
    return {
        entrant.id: (
            not entrant.disqualified,
            exits.get(entrant.id, math.inf),
            0 if entrant.id in exits else scores[entrant.id],
        )
        for entrant in event.entrants
    }


def _split(entries: Iterable[str], value: Mapping[str, Any]) -> list[list[str]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[value[entry]].append(entry)
    return [groups[key] for key in sorted(groups, reverse=True)]

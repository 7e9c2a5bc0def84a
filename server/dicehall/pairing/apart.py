"""Entries that the organiser wants kept apart."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

Avoided = Mapping[str, set[str]]

_FURTHEST_MOVE = 16


def avoided(groups: Iterable[Sequence[str]]) -> Avoided:
    """Whom each entry is not to meet."""
    found: dict[str, set[str]] = defaultdict(set)
    for group in groups:
        for entry in group:
            found[entry].update(other for other in group if other != entry)
    return dict(found)


def clash(entries: Sequence[str], avoid: Avoided) -> bool:
    return any(not avoid[entry].isdisjoint(entries) for entry in entries if entry in avoid)


def spread(seeds: Sequence[str], meetings: Sequence[Sequence[int]], avoid: Avoided) -> list[str]:
    """The seeds, with near neighbours exchanged wherever that keeps more entries apart.

    `meetings` are the sets of places in `seeds` that will meet. Lower seeds are moved first.
    """
    order = list(seeds)
    company: dict[int, set[str]] = {}
    for places in meetings:
        together = {order[place] for place in places}  # one set, which all these places share
        company.update((place, together) for place in places)

    def clashes(entry: str, place: int) -> int:
        return len(avoid.get(entry, set()) & company[place] - {order[place]})

    for here in sorted(company, reverse=True):
        if not clashes(order[here], here):
            continue
        near = (here + way * by for by in range(1, _FURTHEST_MOVE + 1) for way in (1, -1))
        for there in near:
            if there not in company or company[there] is company[here]:
                continue
            a, b = order[here], order[there]
            if clashes(a, there) + clashes(b, here) < clashes(a, here) + clashes(b, there):
                company[here].symmetric_difference_update((a, b))
                company[there].symmetric_difference_update((a, b))
                order[here], order[there] = b, a
                break
    return order

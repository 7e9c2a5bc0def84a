"""Who goes on from one stage to the next, and the order of a whole event."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from dicehall.pairing.scores import Line
from dicehall.pairing.standings import Standing, ranked_by


class Cut(NamedTuple):
    qualifiers: list[Standing]  # in seed order
    reserves: list[Standing]
    tied: list[str]  # those on both sides of the line whom only their seeds separate


def cut(standings: Sequence[Standing], take: int, eligible: Collection[str]) -> Cut:
    """The top `take`. Groups take turns, so a tie in one cannot cost another its place."""
    seen: Counter[int | None] = Counter()
    turn = {}
    for row in standings:
        if row.entry in eligible:
            turn[row.entry] = seen[row.group]
            seen[row.group] += 1
    order = sorted((row for row in standings if row.entry in turn), key=lambda r: turn[r.entry])

    def levels(row: Standing) -> set[tuple[object, ...]]:
        if row.group is None:
            return {(row.rank,)}
        return {("within", row.group, row.group_rank), ("across", turn[row.entry], row.rank)}

    above, below = order[:take], order[take:]
    split = set().union(*map(levels, above)) & set().union(*map(levels, below))
    return Cut(above, below, [row.entry for row in order if levels(row) & split])


def overall(stages: Sequence[Sequence[Standing]], disqualified: Collection[str]) -> list[Standing]:
    """Each entry's row from the last stage that it reached, with the rounds of every stage."""
    if len(stages) == 1:
        return list(stages[0])
    cards: dict[str, list[Line]] = {}
    last: dict[str, Standing] = {}
    for standings in stages:
        for row in standings:
            cards.setdefault(row.entry, []).extend(row.card)
            last[row.entry] = row
    rows = (
        row._replace(card=cards[row.entry])
        for standings in stages
        for row in standings
        if last[row.entry] is row
    )
    return ranked_by(lambda row: (row.entry in disqualified, -row.stage, row.rank), rows)

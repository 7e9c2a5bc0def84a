"""What each entry did in each round, and the points that it earned."""

from typing import Literal, NamedTuple

from dicehall.pairing.model import ROUND_BY_ROUND, Event, Pairing, Result, Rules

Kind = Literal[
    "played", "forfeit_win", "forfeit_loss", "pairing_bye", "requested_bye", "absent", "pending"
]


class Line(NamedTuple):
    """One round on an entry's card."""

    round: int
    kind: Kind
    points: float = 0
    opponents: tuple[str, ...] = ()
    outcome: Literal["win", "draw", "loss"] | None = None
    total: int | None = None
    pairing: str | None = None


Cards = dict[str, list[Line]]


def cards(event: Event) -> Cards:
    """Every entrant's rounds so far, in order."""
    lines: Cards = {entrant.id: [] for entrant in event.entrants}
    for pairing in event.pairings:
        # A round robin lists later rounds ahead of time; their byes count once they come up.
        ahead = pairing.round > event.round and event.rules.format == "round_robin"
        if ahead and (pairing.result is None or pairing.result.automatic):
            continue
        earned = points(pairing, event.rules)
        for entry in pairing.entries:
            lines[entry].append(_line(pairing, entry, earned.get(entry, 0)))
    for card in lines.values():
        if event.rules.format in ROUND_BY_ROUND and len(card) < event.round:
            missed = set(range(1, event.round + 1)) - {line.round for line in card}
            card.extend(Line(round, "absent") for round in missed)
        card.sort(key=lambda line: line.round)
    return lines


def score(card: list[Line]) -> float:
    return exact(sum(line.points for line in card))


def exact(value: float) -> float:
    """Place points can be thirds. Rounding makes equal sums equal, in whatever order added."""
    return round(value, 6)


def points(pairing: Pairing, rules: Rules) -> dict[str, float]:
    """What a pairing gave each of its entries; nothing while it is undecided."""
    result = pairing.result
    if result is None:
        return {}
    if pairing.requested is not None:
        return {pairing.entries[0]: pairing.requested}
    earned: dict[str, float] = dict.fromkeys(pairing.entries, 0)
    present = [entry for entry in pairing.entries if entry not in result.forfeits]
    if rules.format != "tables":
        earned.update({entry: 1 / len(result.winners) for entry in result.winners})
    elif rules.scoring == "total":
        earned.update({entry: result.totals.get(entry, 0) for entry in present})
    else:
        earned.update(_place_points(present, result, rules.table_size))
    return earned


def _place_points(present: list[str], result: Result, top: int) -> dict[str, float]:
    """From `top` for first down to 1 for last, so that tables of any size pay alike on average."""
    if len(present) == 1:
        return {present[0]: top}
    finish = {
        entry: (entry in result.winners, entry not in result.resigned, result.totals.get(entry, 0))
        for entry in present
    }
    step = (top - 1) / max(len(present) - 1, 1)
    earned = {}
    for entry, own in finish.items():
        beaten = sum(own > other for other in finish.values())
        level = sum(own == other for other in finish.values()) - 1
        earned[entry] = 1 + step * (beaten + level / 2)
    return earned


def _line(pairing: Pairing, entry: str, earned: float) -> Line:
    result = pairing.result
    others = tuple(other for other in pairing.entries if other != entry)
    if result is None:
        return Line(pairing.round, "pending", 0, others, pairing=pairing.id)
    if pairing.requested is not None:
        return Line(pairing.round, "requested_bye", earned, pairing=pairing.id)
    total = result.totals.get(entry)
    if entry in result.forfeits:
        return Line(pairing.round, "forfeit_loss", earned, others, "loss", total, pairing.id)
    met = tuple(other for other in others if other not in result.forfeits)
    if not met:
        kind: Kind = "forfeit_win" if others else "pairing_bye"
        return Line(pairing.round, kind, earned, others, "win", total, pairing.id)
    if entry not in result.winners:
        return Line(pairing.round, "played", earned, met, "loss", total, pairing.id)
    sole = len(result.winners) == 1
    return Line(pairing.round, "played", earned, met, "win" if sole else "draw", total, pairing.id)

"""What each entry did in each round, and the points that it earned."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from dicehall.checkpoints import checkpoint
from dicehall.pairing.model import Entrant, Pairing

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


def cards(
    entrants: Iterable[Entrant],
    pairings: Iterable[Pairing],
    points: Callable[[Pairing], Mapping[str, float]],
) -> Cards:
    """Every entrant's part in `pairings`, in order of round."""
    lines: Cards = {entrant.id: [] for entrant in entrants}
    for pairing in pairings:
        checkpoint()
        earned = points(pairing)
        for entry in pairing.entries:
            lines[entry].append(_line(pairing, entry, earned.get(entry, 0)))
    for card in lines.values():
        card.sort(key=lambda line: line.round)
    return lines


def score(card: list[Line]) -> float:
    return exact(sum(line.points for line in card))


def exact(value: float) -> float:
    """Place points can be thirds. Rounding makes equal sums equal, in whatever order added."""
    return round(value, 6)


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

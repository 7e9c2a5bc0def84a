"""What is worth keeping from one seat's review."""

from collections import defaultdict
from math import fsum
from typing import NamedTuple

from dicehall.games.base import Action, Json
from dicehall.games.error_kinds import TIMED_OUT, ErrorKinds
from dicehall.strategy.analysis import Review

POSITIONS_PER_MATCH = 5


class Mistake(NamedTuple):
    seq: int
    mark: str
    cost: float
    """Its loss, where the least that is marked `mistake` is 1. So any two can be compared."""


class Findings(NamedTuple):
    decisions: int
    accuracy: float | None
    luck: float
    unit: str
    costs: dict[str, tuple[int, float]]
    """For each kind of error, how many were marked, and what they cost together."""
    worst: list[Mistake]


def findings_of(review: Review, seat: int, kinds: ErrorKinds) -> Findings:
    by_kind: defaultdict[str, list[float]] = defaultdict(list)
    chosen = []
    for decision in review.decisions:
        if decision["mark"] != "fine":
            cost = review.severities[decision["seq"]]
            by_kind[_kind_of(decision, kinds)].append(cost)
            if not decision["timed_out"]:
                chosen.append(Mistake(decision["seq"], decision["mark"], cost))
    summary = review.summary(seat)
    return Findings(
        decisions=summary["decisions"],
        accuracy=summary["judged_accuracy"] if summary["decisions"] else None,
        luck=summary["luck"],
        unit=review.judge.unit,
        costs={kind: (len(costs), fsum(costs)) for kind, costs in by_kind.items()},
        worst=sorted(chosen, key=lambda mistake: -mistake.cost)[:POSITIONS_PER_MATCH],
    )


def _kind_of(decision: Json, kinds: ErrorKinds) -> str:
    if decision["timed_out"]:
        return TIMED_OUT.id
    made, best = map(Action.from_wire, (decision["made"], decision["judgement"]["best"]))
    return kinds.of(tuple(decision["dice"]), made, best).id

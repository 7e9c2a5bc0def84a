"""The shape of a knockout: its slots, and where each takes its two sides from."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

Section = Literal["winners", "losers", "final", "third_place"]

GRAND_FINAL = "F1.1"
DECIDING_FINAL = "F2.1"


class Feed(NamedTuple):
    """Who fills one side of a slot. Exactly one field is set."""

    seed: int | None = None
    winner_of: str | None = None
    loser_of: str | None = None


class Slot(NamedTuple):
    section: Section
    stage: int
    position: int
    round: int
    label: str
    feeds: tuple[Feed, Feed]

    @property
    def key(self) -> str:
        return f"{self.section[0].upper()}{self.stage}.{self.position}"


def depth(entries: int) -> int:
    """The rounds that it takes to leave one entry unbeaten."""
    return max((entries - 1).bit_length(), 1)


def seed_order(size: int) -> list[int]:
    """Seeds from the top of a bracket to its foot, so that the best meet last."""
    order = [1]
    while len(order) < size:
        order = [seed for upper in order for seed in (upper, 2 * len(order) + 1 - upper)]
    return order


@lru_cache(maxsize=16)
def layout(stages: int, double: bool, third_place: bool) -> tuple[Slot, ...]:
    """Every slot of a bracket for 2 ** stages entries, each after those that feed it."""
    winners = []
    feeds = [Feed(seed=seed) for seed in seed_order(2**stages)]
    for stage in range(1, stages + 1):
        label = _label(stage, stages, "winners'" if double else "")
        winners.append(_column("winners", stage, stage, label, _neighbours(feeds)))
        feeds = _winners(winners[-1])
    slots = [slot for column in winners for slot in column]
    if double:
        slots += _second_chance(winners)
    elif third_place and stages > 1:
        beaten = _neighbours(_losers(winners[-2]))
        slots += _column("third_place", 1, stages, "Third place", beaten)
    return tuple(sorted(slots, key=lambda slot: slot.round))


def _second_chance(winners: list[list[Slot]]) -> list[Slot]:
    """The losers' bracket and the finals. Survivors meet each other, then those who drop."""
    stages = 2 * len(winners) - 2
    slots = []
    feeds = _losers(winners[0])
    for stage in range(1, stages + 1):
        if stage % 2:
            sides = _neighbours(feeds)
        else:
            dropping = _cross(_losers(winners[stage // 2]), stage // 2)
            sides = list(zip(dropping, feeds, strict=True))
        label = "Losers' final" if stage == stages else f"Losers' round {stage}"
        column = _column("losers", stage, stage + 1, label, sides)
        slots += column
        feeds = _winners(column)
    finalists = (_winners(winners[-1])[0], feeds[0])
    again = (Feed(winner_of=GRAND_FINAL), Feed(loser_of=GRAND_FINAL))
    slots.append(Slot("final", 1, 1, stages + 2, "Grand final", finalists))
    slots.append(Slot("final", 2, 1, stages + 3, "Deciding final", again))
    return slots


def _cross(feeds: list[Feed], drop: int) -> list[Feed]:
    """Send each drop to another part of the losers' bracket, which puts off rematches."""
    half = len(feeds) // 2
    swapped = feeds[half:] + feeds[:half]
    return (feeds, feeds[::-1], swapped[::-1], swapped)[drop % 4]


def _column(
    section: Section, stage: int, round: int, label: str, sides: Iterable[tuple[Feed, Feed]]
) -> list[Slot]:
    return [Slot(section, stage, row, round, label, feeds) for row, feeds in enumerate(sides, 1)]


def _neighbours(feeds: Sequence[Feed]) -> list[tuple[Feed, Feed]]:
    return list(zip(feeds[::2], feeds[1::2], strict=True))


def _winners(column: list[Slot]) -> list[Feed]:
    return [Feed(winner_of=slot.key) for slot in column]


def _losers(column: list[Slot]) -> list[Feed]:
    return [Feed(loser_of=slot.key) for slot in column]


def _label(stage: int, stages: int, prefix: str) -> str:
    names = {0: "final", 1: "semi-final", 2: "quarter-final"}
    return f"{prefix} {names.get(stages - stage, f'round {stage}')}".strip().capitalize()

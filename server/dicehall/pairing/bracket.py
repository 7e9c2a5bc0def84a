"""The shape of a knockout: its slots, and where each takes its two sides from."""

from collections.abc import Iterable, Sequence
from enum import Enum
from functools import lru_cache
from typing import Literal, NamedTuple

from dicehall.pairing.model import Pairing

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
    column: int
    position: int
    round: int
    label: str
    feeds: tuple[Feed, Feed]

    @property
    def key(self) -> str:
        return f"{self.section[0].upper()}{self.column}.{self.position}"


class Vacancy(Enum):
    UNKNOWN = "not decided yet"
    NOBODY = "a bye"


Side = str | Vacancy


class Filled(NamedTuple):
    """A slot as it stands. A side that nobody will fill passes a bye onward."""

    slot: Slot
    sides: tuple[Side, Side]
    pairing: Pairing | None
    winner: Side
    loser: Side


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
def layout(columns: int, *, double: bool = False, third_place: bool = False) -> tuple[Slot, ...]:
    """Every slot of a bracket for 2 ** columns entries, each after those that feed it."""
    winners = []
    feeds = [Feed(seed=seed) for seed in seed_order(2**columns)]
    for column in range(1, columns + 1):
        label = _label(column, columns, "winners'" if double else "")
        winners.append(_column("winners", column, column, label, _neighbours(feeds)))
        feeds = _winners(winners[-1])
    slots = [slot for made in winners for slot in made]
    if double:
        slots += _second_chance(winners)
    elif third_place and columns > 1:
        beaten = _neighbours(_losers(winners[-2]))
        slots += _column("third_place", 1, columns, "Third place", beaten)
    return tuple(sorted(slots, key=lambda slot: slot.round))


def _second_chance(winners: list[list[Slot]]) -> list[Slot]:
    """The losers' bracket and the finals. Survivors meet each other, then those who drop."""
    columns = 2 * len(winners) - 2
    slots = []
    feeds = _losers(winners[0])
    for column in range(1, columns + 1):
        if column % 2:
            sides = _neighbours(feeds)
        else:
            dropping = _cross(_losers(winners[column // 2]), column // 2)
            sides = list(zip(dropping, feeds, strict=True))
        label = "Losers' final" if column == columns else f"Losers' round {column}"
        made = _column("losers", column, column + 1, label, sides)
        slots += made
        feeds = _winners(made)
    finalists = (_winners(winners[-1])[0], feeds[0])
    again = (Feed(winner_of=GRAND_FINAL), Feed(loser_of=GRAND_FINAL))
    slots.append(Slot("final", 1, 1, columns + 2, "Grand final", finalists))
    slots.append(Slot("final", 2, 1, columns + 3, "Deciding final", again))
    return slots


def _cross(feeds: list[Feed], drop: int) -> list[Feed]:
    """Send each drop to another part of the losers' bracket, which puts off rematches."""
    half = len(feeds) // 2
    swapped = feeds[half:] + feeds[:half]
    return (feeds, feeds[::-1], swapped[::-1], swapped)[drop % 4]


def _column(
    section: Section, column: int, round: int, label: str, sides: Iterable[tuple[Feed, Feed]]
) -> list[Slot]:
    return [Slot(section, column, row, round, label, feeds) for row, feeds in enumerate(sides, 1)]


def _neighbours(feeds: Sequence[Feed]) -> list[tuple[Feed, Feed]]:
    return list(zip(feeds[::2], feeds[1::2], strict=True))


def _winners(column: list[Slot]) -> list[Feed]:
    return [Feed(winner_of=slot.key) for slot in column]


def _losers(column: list[Slot]) -> list[Feed]:
    return [Feed(loser_of=slot.key) for slot in column]


def _label(column: int, columns: int, prefix: str) -> str:
    names = {0: "final", 1: "semi-final", 2: "quarter-final"}
    return f"{prefix} {names.get(columns - column, f'round {column}')}".strip().capitalize()

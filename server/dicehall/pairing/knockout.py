"""Who stands where in a bracket, worked out afresh from the seeds and the results.

Because nothing is remembered, a corrected result re-routes the bracket by itself.
"""

from enum import Enum
from typing import NamedTuple

from dicehall.pairing.bracket import DECIDING_FINAL, GRAND_FINAL, Feed, Slot, depth, layout
from dicehall.pairing.model import Event, Pairing, bye, walkover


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


def fill(event: Event, through: int | None = 0) -> list[Filled]:
    """The bracket, with the pairings that can now be made up to round `through` (None: any)."""
    seeds = [entrant.id for entrant in event.entrants]
    active = set(event.active)
    made = {pairing.slot: pairing for pairing in event.pairings}
    filled: dict[str, Filled] = {}

    def side(feed: Feed) -> Side:
        if feed.winner_of:
            return filled[feed.winner_of].winner
        if feed.loser_of:
            return filled[feed.loser_of].loser
        return seeds[feed.seed - 1] if feed.seed and feed.seed <= len(seeds) else Vacancy.NOBODY

    double = event.rules.format == "double_elimination"
    for slot in layout(depth(len(seeds)), double, event.rules.third_place):
        key = slot.key
        if key == DECIDING_FINAL and not _both_have_lost_once(filled[GRAND_FINAL]):
            continue
        sides = (side(slot.feeds[0]), side(slot.feeds[1]))
        entries = tuple(entry for entry in sides if isinstance(entry, str))
        if Vacancy.UNKNOWN in sides:
            filled[key] = Filled(slot, sides, None, Vacancy.UNKNOWN, Vacancy.UNKNOWN)
        elif not entries:
            filled[key] = Filled(slot, sides, None, Vacancy.NOBODY, Vacancy.NOBODY)
        else:
            pairing = made.get(key)
            if pairing is None or pairing.entries != entries:
                due = through is None or slot.round <= through
                pairing = _pair(slot, entries, active) if due else None
            filled[key] = Filled(slot, sides, pairing, *_outcome(pairing))
    return list(filled.values())


def misplaced(event: Event) -> list[Pairing]:
    """The pairings that the results no longer lead to, after a correction."""
    standing = {place.slot.key: place.pairing for place in fill(event, None)}
    return [pairing for pairing in event.pairings if standing.get(pairing.slot or "") != pairing]


def exits(event: Event) -> dict[str, float]:
    """How far each entry got that can no longer win: higher is further."""
    bracket = fill(event)
    drops = {feed.loser_of: place.slot for place in bracket for feed in place.slot.feeds}
    reached: dict[str, float] = {}
    for slot, sides, pairing, winner, loser in bracket:
        entries = [entry for entry in sides if isinstance(entry, str)]
        if slot.section == "third_place":
            # Between the finalists and any semi-finalist who forfeited a place here.
            reached |= {e: slot.round - (0.25 if e == winner else 0.5) for e in entries}
        elif pairing and pairing.result:
            drop = drops.get(slot.key)
            for entry in entries:
                if entry != winner and not (drop and entry == loser):
                    reached[entry] = drop.round if drop and drop.section == "losers" else slot.round
    return reached


def _pair(slot: Slot, entries: tuple[str, ...], active: set[str]) -> Pairing:
    result = walkover(entries, active)
    if result is None and len(entries) == 1:
        return bye(slot.round, entries[0], slot.key)
    return Pairing(slot.round, entries, result, slot.key)


def _outcome(pairing: Pairing | None) -> tuple[Side, Side]:
    if pairing is None or pairing.result is None:
        return Vacancy.UNKNOWN, Vacancy.UNKNOWN
    if not pairing.result.winners:
        return Vacancy.NOBODY, Vacancy.NOBODY
    winner = pairing.result.winners[0]
    return winner, next((entry for entry in pairing.entries if entry != winner), Vacancy.NOBODY)


def _both_have_lost_once(final: Filled) -> bool:
    return isinstance(final.loser, str) and final.loser == final.sides[0]

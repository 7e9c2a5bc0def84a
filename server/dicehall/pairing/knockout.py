"""What knockouts share. The bracket is worked out afresh from the seeds and the results.

Because nothing is remembered, a corrected result re-routes the bracket by itself.
"""

import math
from abc import abstractmethod
from collections.abc import Mapping, Sequence

from dicehall.pairing.bracket import DECIDING_FINAL, GRAND_FINAL, Feed, Filled, Side, Slot, Vacancy
from dicehall.pairing.format import HeadToHead
from dicehall.pairing.model import Pairing, Step, TournamentState, bye, walkover, walkovers


class Knockout(HeadToHead):
    """Each pairing is made as soon as both its sides are known, whatever its round."""

    noun = "a knockout"
    needs_winner = True
    has_bracket = True

    @abstractmethod
    def slots(self, entries: int) -> Sequence[Slot]:
        """The bracket for so many entries, each slot after those that feed it."""

    def first_meetings(self, entries: int) -> list[list[int]]:
        seeds = ([f.seed - 1 for f in slot.feeds if f.seed] for slot in self.slots(entries))
        return [pair for pair in seeds if pair and max(pair) < entries]

    def next_step(self, state: TournamentState) -> Step:
        # With fewer than two entries only walkovers remain, and they wait for no organiser.
        through = state.through if len(state.active) > 1 else None
        bracket = _fill(self.slots(len(state.entrants)), state, through)
        pairings = [place.pairing for place in bracket if place.pairing]
        known = {pairing.slot for pairing in state.pairings}
        made = [pairing for pairing in pairings if pairing.slot not in known]
        if undecided := [pairing for pairing in pairings if pairing.result is None]:
            round = min(pairing.round for pairing in undecided)
            return Step(round, made, walkovers(undecided, set(state.active)))
        if through is not None and any(place.winner is Vacancy.UNKNOWN for place in bracket):
            return Step(through, made, waiting=True)
        return Step(max(pairing.round for pairing in pairings), made, finished=True)

    def merit(
        self, state: TournamentState, score: Mapping[str, float]
    ) -> dict[str, tuple[float, ...]]:
        """How far an entry got. Those that are still in come first, by their points."""
        exits = _exits(self.bracket(state))
        return {
            entry: (exits[entry], 0) if entry in exits else (math.inf, points)
            for entry, points in score.items()
        }

    def bracket(self, state: TournamentState) -> list[Filled]:
        return _fill(self.slots(len(state.entrants)), state, through=0)

    def misplaced(self, state: TournamentState) -> list[Pairing]:
        bracket = _fill(self.slots(len(state.entrants)), state, through=None)
        right = {place.slot.key: place.pairing for place in bracket}
        return [pairing for pairing in state.pairings if right.get(pairing.slot or "") != pairing]


def _fill(slots: Sequence[Slot], state: TournamentState, through: int | None) -> list[Filled]:
    """The bracket, with the pairings that can now be made up to round `through` (None: any)."""
    seeds = [entrant.id for entrant in state.entrants]
    active = set(state.active)
    made = {pairing.slot: pairing for pairing in state.pairings}
    filled: dict[str, Filled] = {}

    def side(feed: Feed) -> Side:
        if feed.winner_of:
            return filled[feed.winner_of].winner
        if feed.loser_of:
            return filled[feed.loser_of].loser
        return seeds[feed.seed - 1] if feed.seed and feed.seed <= len(seeds) else Vacancy.NOBODY

    for slot in slots:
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


def _exits(bracket: Sequence[Filled]) -> dict[str, float]:
    """How far each entry got that can no longer win: higher is further."""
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

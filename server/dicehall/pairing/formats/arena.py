"""For a set time, whoever is free is paired again at once."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from dicehall.pairing import apart
from dicehall.pairing.format import Format
from dicehall.pairing.model import Entrant, Pairing, Result, Step, TournamentState

# Computers play without rest, so time alone would not bound an arena's size.
MOST_ROUNDS = 500
MOST_PAIRINGS = 25_000

GIVING_UP = -1
"""Giving up saves at most the time of one match, in which at most 1 point can be won."""


class Arena(Format):
    id = "arena"
    name = "Arena"
    noun = "an arena"
    summary = (
        "For a set time, whoever is free is paired again at once. A win scores 1, a draw ½ and a "
        "loss 0, and giving up costs 1."
    )
    default_tiebreaks = ("wins", "buchholz")
    fewest_entries = 0
    longest_grace_seconds = 60
    live_settings = ("duration_seconds",)
    takes_late_entries = True
    continuous = True

    duration_seconds: int = Field(default=3600, ge=1, le=86_400, title="Duration in seconds")
    """For how long new matches are made. Those in play at the end are finished and counted."""

    @property
    def time_limit(self) -> int:
        return self.duration_seconds

    def award(self, entries: Sequence[str], result: Result) -> dict[str, float]:
        won = super().award(entries, result)
        return won | dict.fromkeys(result.unscored, 0) | dict.fromkeys(result.conceded, GIVING_UP)

    def next_step(self, state: TournamentState) -> Step:
        running = state.running
        assert running is not None
        is_full = state.round >= MOST_ROUNDS or running.pairings_made >= MOST_PAIRINGS
        if is_full or state.now >= running.ends_at:
            return Step(state.round, finished=not running.any_in_play)
        made = list(_pairings(state, running.only_two))
        round = max([state.round, *(pairing.round for pairing in made)])
        return Step(round, made, wake_at=running.ends_at)


def _pairings(state: TournamentState, may_repeat: bool) -> Iterator[Pairing]:
    """Whoever has waited longest gets the free entry that is nearest in points."""
    avoid = apart.avoided(state.apart)
    waiting = sorted(state.entrants, key=lambda entrant: entrant.tally.free_since)

    def may_meet(a: Entrant, b: Entrant) -> bool:
        repeats = a.tally.last_opponent == b.id or b.tally.last_opponent == a.id
        return (may_repeat or not repeats) and b.id not in avoid.get(a.id, ())

    while waiting:
        a = waiting.pop(0)
        gaps = [
            (abs(a.tally.points - b.tally.points), place)
            for place, b in enumerate(waiting)
            if may_meet(a, b)
        ]
        if gaps:
            b = waiting.pop(min(gaps)[1])
            entries = (a.id, b.id) if a.tally.starts <= b.tally.starts else (b.id, a.id)
            yield Pairing(max(a.tally.round, b.tally.round) + 1, entries)

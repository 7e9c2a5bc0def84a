"""A format that nothing in the server knows: whoever is free is paired at once."""

from collections import Counter

from pydantic import Field

from dicehall.pairing import Format
from dicehall.pairing.model import Pairing, Step
from dicehall.times import SECOND


class FirstFree(Format):
    id = "first_free"
    name = "First free"
    summary = "Whoever is free plays again at once, until their games or the time run out."
    default_tiebreaks = ("dice_points",)
    takes_late_entries = True

    games: int = Field(default=3, ge=1, le=9, title="Games each")
    """The most games that an entry plays."""
    minutes: int = Field(default=60, ge=1, le=600, title="Minutes")
    """How long new games may begin."""

    def next_step(self, state):
        ends_at = state.started_at + self.minutes * 60 * SECOND
        busy = {entry for p in state.pairings if p.result is None for entry in p.entries}
        if state.now >= ends_at:
            return Step(state.round, finished=not busy)
        games = Counter(entry for pairing in state.pairings for entry in pairing.entries)
        wanting = [entry for entry in state.active if games[entry] < self.games]
        free = [entry for entry in wanting if entry not in busy]
        made = [
            Pairing(1 + max(games[a], games[b]), (a, b))
            for a, b in zip(free[::2], free[1::2], strict=False)
        ]
        round = max([state.round, *(pairing.round for pairing in made)])
        return Step(round, made, finished=not (busy or wanting), wake_at=ends_at)

    def award(self, entries, result):
        return dict.fromkeys(result.winners, 2 if len(result.winners) == 1 else 1)

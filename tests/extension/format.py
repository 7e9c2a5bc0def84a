"""A tournament format that nothing else in the project knows."""

from pydantic import Field

from dicehall.pairing.model import Pairing
from dicehall.pairing.rounds import InRounds


class WinnerStays(InRounds):
    id = "winner_stays"
    name = "Winner stays on"
    summary = "The winner keeps the table, and whoever has waited longest challenges."
    needs_winner = True

    challenges: int = Field(default=3, ge=1, le=20, title="Challenges")
    """How many games are played."""

    def count_rounds(self, entries):
        return self.challenges

    def pair_round(self, state):
        last_played = {entry: each.round for each in state.pairings for entry in each.entries}
        waiting = sorted(state.active, key=lambda entry: last_played.get(entry, 0))
        staying = [e for e in waiting if state.pairings and e in state.pairings[-1].result.winners]
        holder = (staying or waiting)[0]
        challenger = next(entry for entry in waiting if entry != holder)
        return [Pairing(state.round + 1, (holder, challenger))]

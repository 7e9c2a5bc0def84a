"""All play all, by Berger tables."""

from collections.abc import Sequence

from pydantic import Field

from dicehall.pairing import scores
from dicehall.pairing.format import HeadToHead
from dicehall.pairing.model import Pairing, TournamentState, bye
from dicehall.pairing.rounds import InRounds, rounds_in_cycle


class RoundRobin(InRounds, HeadToHead):
    id = "round_robin"
    name = "Round robin"
    noun = "a round robin"
    summary = "Everyone meets everyone, on a schedule that is known from the start."
    # Everyone meets the same opponents, so Buchholz would tell nobody apart.
    default_tiebreaks = ("direct_encounter", "sonneborn_berger", "wins")
    max_entries = 128
    schedules_ahead = True

    cycles: int = Field(
        default=1,
        ge=1,
        le=2,
        title="Everyone meets",
        json_schema_extra={"x-labels": {"1": "Once", "2": "Twice"}},
    )
    """How often each two entries meet in a round robin."""

    def count_rounds(self, entries: int) -> int:
        return rounds_in_cycle(entries) * self.cycles

    def pair_round(self, state: TournamentState) -> list[Pairing]:
        """The whole schedule is made with the first round."""
        seeds = [entrant.id for entrant in state.entrants]
        return [] if state.round else schedule(seeds, self.cycles)

    def cards(self, state: TournamentState) -> scores.Cards:
        """A later round's bye counts once it comes up, but a result entered early counts now."""
        counted = [
            pairing
            for pairing in state.pairings
            if pairing.round <= state.round or (pairing.result and not pairing.result.automatic)
        ]
        return scores.cards(state.entrants, counted, self.points)


def berger(entries: int) -> list[list[tuple[int, int]]]:
    """Each round's pairs of seeds, the starter first. An odd field's bye is seed `entries + 1`."""
    circle = rounds_in_cycle(entries)
    fixed = circle + 1
    table = []
    for round in range(circle):
        pivot = round * fixed // 2 % circle
        pairs = [(fixed, pivot + 1) if round % 2 else (pivot + 1, fixed)]
        pairs += (
            ((pivot + step) % circle + 1, (pivot - step) % circle + 1)
            for step in range(1, fixed // 2)
        )
        table.append(pairs)
    return table


def schedule(entries: Sequence[str], cycles: int) -> list[Pairing]:
    """Every pairing of every round. A second cycle gives the other entry the start."""
    first = berger(len(entries))
    second = [[(b, a) for a, b in pairs] for pairs in first] if cycles == 2 else []
    pairings = []
    for round, pairs in enumerate(first + second, 1):
        for seeds in pairs:
            sides = tuple(entries[seed - 1] for seed in seeds if seed <= len(entries))
            pairings.append(Pairing(round, sides) if len(sides) == 2 else bye(round, sides[0]))
    return pairings

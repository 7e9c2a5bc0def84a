"""All play all, by Berger tables, in one group or several."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from dicehall.checkpoints import checkpoint
from dicehall.pairing import scores
from dicehall.pairing.format import HeadToHead
from dicehall.pairing.model import Pairing, TournamentState, Unplayable, bye
from dicehall.pairing.rounds import InRounds, rounds_in_cycle
from dicehall.pairing.standings import Standing, ranked_by


class RoundRobin(InRounds, HeadToHead):
    id = "round_robin"
    name = "Round robin"
    noun = "a round robin"
    summary = "Everyone meets everyone, on a schedule that is known from the start."
    # Everyone meets the same opponents, so Buchholz would tell nobody apart.
    default_tiebreaks = ("direct_encounter", "sonneborn_berger", "wins")
    max_entries = 128
    schedules_ahead = True
    forfeits_are_games = True

    cycles: int = Field(
        default=1,
        ge=1,
        le=2,
        title="Everyone meets",
        json_schema_extra={"x-labels": {"1": "Once", "2": "Twice"}},
    )
    """How often each two entries meet in a round robin."""
    groups: int = Field(default=1, ge=1, le=32, title="Groups")
    """How many groups the field is divided into. Entries meet only those of their own group."""

    def count_rounds(self, entries: int) -> int:
        if entries < 2 * self.groups:
            raise Unplayable(
                f"{self.groups} groups need at least {2 * self.groups} entries, and there are "
                f"{entries}. Lower the number of groups."
            )
        return rounds_in_cycle(-(-entries // self.groups)) * self.cycles

    def first_meetings(self, entries: int) -> list[list[int]]:
        """Seeds are dealt to the groups to and fro, which makes the groups equally strong."""
        groups: list[list[int]] = [[] for _ in range(self.groups)]
        for seed in range(entries):
            lap, place = divmod(seed, self.groups)
            groups[-1 - place if lap % 2 else place].append(seed)
        return groups

    def pair_round(self, state: TournamentState) -> list[Pairing]:
        """The whole schedule is made with the first round, but for any part that is stored."""
        if state.round:
            return []
        made = []
        for number, seeds in enumerate(self.first_meetings(len(state.entrants)), 1):
            own = schedule([state.entrants[seed].id for seed in seeds], self.cycles)
            made += [replace(each, group=number) for each in own] if self.groups > 1 else own
        stored = {(pairing.round, pairing.entries) for pairing in state.pairings}
        missing = (each for each in made if (each.round, each.entries) not in stored)
        return sorted(missing, key=lambda pairing: pairing.round)

    def standings(self, state: TournamentState) -> list[Standing]:
        """With groups, all their winners come first, then all the runners-up, and so on."""
        if self.groups == 1:
            return super().standings(state)
        rows: list[Standing] = []
        for number, seeds in enumerate(self.first_meetings(len(state.entrants)), 1):
            own = replace(
                state,
                entrants=[state.entrants[seed] for seed in seeds],
                pairings=[pairing for pairing in state.pairings if pairing.group == number],
            )
            ranked = super().standings(own)
            rows += (row._replace(group=number, group_rank=row.rank) for row in ranked)
        seed_of = {entrant.id: seed for seed, entrant in enumerate(state.entrants)}
        last = {entrant.id for entrant in state.entrants if entrant.disqualified}
        rows.sort(key=lambda row: seed_of[row.entry])
        return ranked_by(lambda row: (row.entry in last, _across_groups(row)), rows)

    def cards(self, state: TournamentState) -> scores.Cards:
        """A later round's bye counts once it comes up, but a result entered early counts now."""
        counted = [
            pairing
            for pairing in state.pairings
            if pairing.round <= state.round or (pairing.result and not pairing.result.automatic)
        ]
        return scores.cards(state.entrants, counted, self.points)


def _across_groups(row: Standing) -> tuple[int | None, float]:
    """The place in its group, and then the points a game, since groups can differ in size."""
    games = [line.points for line in row.card if line.opponents and line.kind != "pending"]
    return row.group_rank, -scores.exact(sum(games) / max(len(games), 1))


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
        checkpoint()
        for seeds in pairs:
            sides = tuple(entries[seed - 1] for seed in seeds if seed <= len(entries))
            pairings.append(Pairing(round, sides) if len(sides) == 2 else bye(round, sides[0]))
    return pairings

"""Several to a table, drawn afresh each round so that few meet twice."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import permutations
from typing import Literal

from pydantic import Field

from dicehall.checkpoints import checkpoint
from dicehall.pairing import apart, series
from dicehall.pairing.model import MAX_TABLE, Pairing, Result, TournamentState, bye, requested_byes
from dicehall.pairing.rounds import RoundByRound

_USUAL_ROUNDS = 3
_SMALLEST = 3
_SWAPS = 400
_PARTNERS = 48
_KEPT_APART = 1000  # weighs as much as so many earlier meetings

Meetings = dict[str, Counter[str]]


class Tables(RoundByRound):
    id = "tables"
    name = "Tables"
    noun = "tables"
    summary = "Several play at each table, and the tables are drawn afresh for every round."
    default_tiebreaks = ("wins", "dice_points")
    ranks_by_totals = True

    table_size: int = Field(default=4, ge=3, le=MAX_TABLE, title="Players to a table")
    """The seats at a table."""
    scoring: Literal["places", "total"] = Field(
        default="places",
        title="Ranked by",
        json_schema_extra={"x-labels": {"places": "Place points", "total": "Total score"}},
    )
    """What earns points at a table: the finishing place, or the match's total."""
    games_per_round: int = Field(default=1, ge=1, le=10, title="Games a round")
    """The games that a table plays in a round. Their totals are added up into one result."""

    @property
    def seats(self) -> int:
        return self.table_size

    def decide(self, entries: Sequence[str], matches: Sequence[Result]) -> Result | None:
        if self.games_per_round == 1:
            return super().decide(entries, matches)
        return series.add_up(entries, matches, self.games_per_round)

    @property
    def needs_totals(self) -> bool:
        return self.scoring == "total"

    def count_rounds(self, entries: int) -> int:
        return self.rounds or _USUAL_ROUNDS

    def award(self, entries: Sequence[str], result: Result) -> dict[str, float]:
        present = [entry for entry in entries if entry not in result.forfeits]
        if self.scoring == "total":
            return {entry: result.totals.get(entry, 0) for entry in present}
        return _place_points(present, result, self.table_size)

    def pair_round(self, state: TournamentState) -> list[Pairing]:
        round = state.round + 1
        lot = random.Random(f"{state.lot}:{round}")
        players = [e.id for e in state.entrants if e.active and round not in e.byes]
        lot.shuffle(players)
        queue = iter(players)
        tables = [[next(queue) for _ in range(n)] for n in sizes(len(players), self.table_size)]

        met: Meetings = defaultdict(Counter)
        for pairing in state.pairings:
            checkpoint()
            for one, other in permutations(pairing.entries, 2):
                met[one][other] += 1
        for one, others in apart.avoided(state.apart).items():
            met[one].update(dict.fromkeys(others, _KEPT_APART))
        if len(tables) > 1:
            tables = _separate(tables, met, lot)

        starts = Counter(
            pairing.entries[0] for pairing in state.pairings if len(pairing.entries) > 1
        )
        return [
            Pairing(round, tuple(sorted(table, key=lambda entry: starts[entry])))
            if len(table) > 1
            else bye(round, table[0])  # everyone else asked to sit this round out
            for table in tables
        ] + requested_byes(state, round)


def sizes(players: int, table_size: int) -> list[int]:
    """Tables as even as can be, largest first. One grows rather than leave two at another."""
    count = max(min(-(-players // table_size), players // _SMALLEST), 1)
    seats, larger = divmod(players, count)
    return [seats + 1] * larger + [seats] * (count - larger) if players else []


def _place_points(present: list[str], result: Result, top: int) -> dict[str, float]:
    """From `top` for first down to 1 for last, so that tables of any size pay alike on average."""
    if len(present) == 1:
        return {present[0]: top}
    finish = {
        entry: (entry in result.winners, entry not in result.resigned, result.totals.get(entry, 0))
        for entry in present
    }
    step = (top - 1) / max(len(present) - 1, 1)
    earned = {}
    for entry, own in finish.items():
        beaten = sum(own > other for other in finish.values())
        level = sum(own == other for other in finish.values()) - 1
        earned[entry] = 1 + step * (beaten + level / 2)
    return earned


def _separate(tables: list[list[str]], met: Meetings, lot: random.Random) -> list[list[str]]:
    """Swap players who have met a neighbour, by the min-conflicts heuristic."""
    home = {player: table for table in tables for player in table}
    players = list(home)

    def strain(player: str, table: list[str], without: str) -> int:
        # Squared, so that a third meeting is worse than two second ones.
        return sum(met[player][other] ** 2 for other in table if other != without)

    def change(a: str, b: str) -> int:
        after = strain(a, home[b], b) + strain(b, home[a], a)
        return after - strain(a, home[a], a) - strain(b, home[b], b)

    strained = {player for player in players if strain(player, home[player], player)}
    for _ in range(_SWAPS + 2 * len(players)):
        if not strained:
            break
        checkpoint()
        a = lot.choice(sorted(strained))
        sample = lot.sample(players, min(_PARTNERS, len(players)))
        options = [(change(a, b), b) for b in sample if home[b] is not home[a]]
        cost, b = min(options, key=lambda option: option[0], default=(1, a))
        if cost > 0:  # swaps that change nothing are taken: they lead off plateaus
            continue
        home[a][home[a].index(a)], home[b][home[b].index(b)] = b, a
        home[a], home[b] = home[b], home[a]
        moved = home[a] + home[b]
        strained.difference_update(moved)
        strained.update(player for player in moved if strain(player, home[player], player))
    return tables

"""Everyone plays the same deal alone, and is compared with the whole field."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from dicehall.checkpoints import checkpoint
from dicehall.pairing.model import Pairing, Result, Step, TournamentState, requested_byes, walkovers
from dicehall.pairing.rounds import RoundByRound
from dicehall.pairing.scores import Cards, Line

_USUAL_ROUNDS = 3

Finish = tuple[bool, bool, int]
"""Whether an entry turned up, whether it played to the end, and its total."""


class Duplicate(RoundByRound):
    id = "duplicate"
    name = "Duplicate"
    noun = "duplicate"
    summary = "In each round everyone plays alone on the same dice, so choices decide it."
    default_tiebreaks = ("dice_points", "wins")
    ranks_by_totals = True
    dealt = True

    scoring: Literal["match_points", "total"] = Field(
        default="match_points",
        title="Ranked by",
        json_schema_extra={"x-labels": {"match_points": "Match points", "total": "Total score"}},
    )
    """What earns points in a round: each entry that you beat, or your total."""

    @property
    def seats(self) -> int:
        return 1

    @property
    def needs_totals(self) -> bool:
        return True

    def count_rounds(self, entries: int) -> int:
        return self.rounds or _USUAL_ROUNDS

    def pair_round(self, state: TournamentState) -> list[Pairing]:
        round = state.round + 1
        playing = (e.id for e in state.entrants if e.active and round not in e.byes)
        return [Pairing(round, (entry,)) for entry in playing] + requested_byes(state, round)

    def next_step(self, state: TournamentState) -> Step:
        """The last entry that remains may still finish its attempt."""
        step = super().next_step(state)
        undecided = [pairing for pairing in state.pairings if pairing.result is None]
        if step.finished and len(step.walkovers) < len(undecided):
            return Step(state.round, walkovers=walkovers(undecided, state.active))
        return step

    def decide(self, entries: Sequence[str], matches: Sequence[Result]) -> Result | None:
        return matches[-1]

    def points(self, pairing: Pairing) -> dict[str, float]:
        """Match points depend on the whole round, so they are on the cards alone."""
        known = self.scoring == "total" or pairing.requested is not None
        return super().points(pairing) if known else {}

    def award(self, entries: Sequence[str], result: Result) -> dict[str, float]:
        return {e: result.totals.get(e, 0) for e in entries if e not in result.forfeits}

    def cards(self, state: TournamentState) -> Cards:
        finishes: dict[str, dict[int, Finish]] = defaultdict(dict)
        fields: dict[int, list[Finish]] = defaultdict(list)
        for pairing in state.pairings:
            checkpoint()
            if pairing.result and pairing.requested is None:
                (entry,), result = pairing.entries, pairing.result
                finish = not result.forfeits, not result.conceded, result.totals.get(entry, 0)
                finishes[entry][pairing.round] = finish
                fields[pairing.round].append(finish)
        for field in fields.values():
            field.sort()
        cards = super().cards(state)
        for entry, own in finishes.items():
            checkpoint()
            cards[entry] = [
                self._placed(line, own[line.round], fields[line.round])
                if line.round in own and line.kind != "forfeit_loss"
                else line
                for line in cards[entry]
            ]
        return cards

    def _placed(self, line: Line, own: Finish, field: Sequence[Finish]) -> Line:
        """A point for each entry that did worse, and half for each that did as well."""
        beaten = bisect_left(field, own)
        level = bisect_right(field, own) - beaten - 1
        return line._replace(
            kind="played",
            points=line.points if self.scoring == "total" else beaten + level / 2,
            outcome="loss" if own < field[-1] else "draw" if level else "win",
        )

"""A knockout in which one loss puts an entry out."""

from pydantic import Field

from dicehall.pairing.bracket import Slot, depth, layout
from dicehall.pairing.knockout import Knockout


class SingleElimination(Knockout):
    id = "single_elimination"
    name = "Knockout"
    summary = "The winner of each pairing goes on, and the loser is out."

    third_place: bool = Field(default=False, title="Play for third place")
    """Whether the losers of the semi-finals play for third place."""

    def count_rounds(self, entries: int) -> int:
        return depth(entries)

    def slots(self, entries: int) -> tuple[Slot, ...]:
        return layout(depth(entries), third_place=self.third_place)

"""A knockout in which two losses put an entry out."""

from dicehall.pairing.bracket import Slot, depth, layout
from dicehall.pairing.knockout import Knockout


class DoubleElimination(Knockout):
    id = "double_elimination"
    name = "Double knockout"
    summary = "A first loss sends an entry to the losers' bracket, and a second puts it out."

    def count_rounds(self, entries: int) -> int:
        return 2 * depth(entries)  # and a deciding final, if it comes to that

    def slots(self, entries: int) -> tuple[Slot, ...]:
        return layout(depth(entries), double=True)

"""What a column holds, judged from its first cells."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from dicehall.checkpoints import checkpoint
from dicehall.tournaments.entry_lists import cells
from dicehall.tournaments.entry_lists.sheet import Row

_SAMPLED = 100
_NEARLY_ALL = 0.75


class Profile:
    def __init__(self, rows: Sequence[Row], column: int) -> None:
        self._rows = len(rows[:_SAMPLED])
        self.values = [cell for row in rows[:_SAMPLED] if (cell := row.at(column))]

    @cached_property
    def _kinds(self) -> list[cells.Kind]:
        checkpoint()
        return [cells.kind(cell) for cell in self.values]

    def holds(self, *kinds: cells.Kind) -> bool:
        counts = Counter(self._kinds)
        return sum(counts[kind] for kind in kinds) > (len(self.values) - counts["empty"]) / 2

    @property
    def has_words(self) -> bool:
        return self.holds("text", "other")

    @property
    def like_names(self) -> bool:
        """Nearly every row has a text of its own."""
        return self.holds("text") and len(set(self.values)) >= _NEARLY_ALL * self._rows

    @property
    def in_several_words(self) -> bool:
        return sum(" " in cell for cell in self.values) > len(self.values) / 2

    @property
    def like_ranks(self) -> bool:
        return bool(self.values) and all(cells.rank(cell) for cell in self.values)

    def like_ratings(self, *, headed: bool) -> bool:
        """Under a heading that is not known, only what looks much like Elo is taken for it."""
        if not self.holds("number"):
            return False
        kinds = zip(self.values, self._kinds, strict=True)
        numbers = [cells.number("", cell, ".,") or 0 for cell, kind in kinds if kind == "number"]
        if len(numbers) > 1 and all(b - a == 1 for a, b in pairwise(sorted(numbers))):
            return False
        if not headed:
            return max(numbers) <= 4000 and numbers != [1]
        like_years = all(1920 <= each <= 2040 for each in numbers)
        return not like_years and all(500 <= each <= 3000 for each in numbers if each)

"""The kinds of error into which a strategy sorts a player's decisions."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from dicehall.games.base import Action, Dice


class ErrorKind(NamedTuple):
    id: str
    """It is stored, so it never changes."""
    label: str
    description: str


class ErrorKinds:
    """A game's kinds, told apart by the move that was made and the best one.

    `by_types` is for a move of the wrong type, keyed by the type made and then the best. `by_hold`
    is for the right type with a hold that was `more`, `fewer` or `other` than the best.
    """

    def __init__(
        self,
        by_types: Mapping[tuple[str, str], ErrorKind] | None = None,
        by_hold: Mapping[str, ErrorKind] | None = None,
    ) -> None:
        self._by_types, self._by_hold = by_types or {}, by_hold or {}
        every = (*self._by_types.values(), *self._by_hold.values(), TIMED_OUT, OTHER)
        self.by_id = {kind.id: kind for kind in every}

    def of(self, dice: Dice, made: Action, best: Action) -> ErrorKind:
        if kind := self._by_types.get((made.type, best.type)):
            return kind
        kept, due = (Counter(dice[at] for at in action.hold) for action in (made, best))
        relation = "more" if kept > due else "fewer" if kept < due else "other"
        return self._by_hold.get(relation, OTHER)


TIMED_OUT = ErrorKind("timed_out", "Running out of time", "The clock ended your turn.")
OTHER = ErrorKind("other", "Other choices", "Another move was worth more.")

"""The moves that a player can make."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from dicehall_client.models.base import Json, Model

KNOWN_ACTIONS = ("roll", "score", "bank", "resign")


class Action(Model):
    """A move. `hold` has positions in the table's dice, counted from 0, not faces."""

    type: str
    hold: list[int] | None = None
    category: str | None = None

    @classmethod
    def roll(cls, hold: Iterable[int] = ()) -> Self:
        return cls(type="roll", hold=sorted(hold))

    @classmethod
    def score(cls, category: str) -> Self:
        return cls(type="score", category=category)

    @classmethod
    def bank(cls, hold: Iterable[int]) -> Self:
        return cls(type="bank", hold=sorted(hold))

    @classmethod
    def resign(cls) -> Self:
        return cls(type="resign")


class Legal(Model):
    """Something that the seat to move may do, and the points that its box or hold scores."""

    action: Action
    points: int = 0
    bonus: int = 0
    """What else filling the box earns."""
    any_hold: bool = False


Move = Action | Legal | Mapping[str, Any]
"""An action in any of its forms: the model, an entry of `legal`, or the protocol's JSON."""


def wire(move: Move) -> Json:
    """A move as the protocol's JSON."""
    if isinstance(move, Legal):
        move = move.action
    if isinstance(move, Action):
        # Requests are strict, so fields that a newer server added to the entry stay behind.
        return move.model_dump(include={"type", "hold", "category", "salt"}, exclude_none=True)
    if isinstance(move, Mapping):
        return dict(move)
    raise TypeError(f"A move is an Action, an entry of `legal` or a dict, not {move!r}.")

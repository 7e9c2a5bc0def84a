"""Which challenges a bot accepts."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from dicehall_client.models.matches import State


@dataclass(kw_only=True)
class Terms:
    """What an invitation must offer. By default any will do."""

    min_clock: int | None = None
    """The fewest seconds a turn. A match with no clock counts as having endless turns."""
    max_clock: int | None = None
    rated: bool | None = None
    """True for rated matches only, and False for unrated ones only."""
    bots: bool | None = None
    """True for bots only, and False for people only."""
    accounts: Collection[str] = ()
    """The ids of the only accounts to play with."""
    options: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By game, the values that its options must have."""

    def refusal(self, invitation: State, own_id: str) -> str | None:
        """Why the account `own_id` should decline, or None if the invitation meets these terms."""
        seconds = invitation.clock.turn_seconds if invitation.clock else math.inf
        if seconds < (self.min_clock or 0):
            return "its clock is too short"
        if seconds > (self.max_clock or math.inf):
            return "its clock is too long" if invitation.clock else "it has no clock"
        if self.rated not in (None, invitation.rated):
            return "it is rated" if invitation.rated else "it is not rated"
        for seat in invitation.seats:
            if seat.account_id == own_id:
                continue
            who = seat.name or "whoever takes the open seat"
            if self.accounts and seat.account_id not in self.accounts:
                return f"{who} is not on the list"
            if self.bots not in (None, is_bot := seat.bot or seat.kind == "bot"):
                return f"{who} is {'a' if is_bot else 'no'} bot"
        for name, wanted in self.options.get(invitation.game, {}).items():
            if not _agrees(invitation.options.get(name), wanted):
                return f"its option `{name}` has another value"
        return None


def _agrees(value: object, wanted: object) -> bool:
    if isinstance(wanted, Mapping) and isinstance(value, Mapping):
        return all(_agrees(value.get(name), part) for name, part in wanted.items())
    return value == wanted

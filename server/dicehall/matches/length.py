"""The limit on a match's length, which bounds the cost of replaying or sending any log."""

from dicehall.errors import MatchFull
from dicehall.matches import referee
from dicehall.matches.model import Change

MAX_EVENTS = 20_000


def within_limit(change: Change) -> Change:
    """The change, followed by the match's expiry if play has reached the limit."""
    match = change.match
    if match.seq < MAX_EVENTS or match.ended:
        return change
    if change.events[0]["type"] == "joined":
        raise MatchFull("This match's seats have changed hands too often. Make a new one.")
    if match.status == "waiting":
        return change
    return referee.end(change, "abandoned", [], "expired", match.changed_at)

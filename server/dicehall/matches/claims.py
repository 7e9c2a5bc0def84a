"""Claiming the win from an opponent who has gone, without waiting for all their time-outs."""

from collections.abc import Sequence

from dicehall.errors import Conflict, Forbidden
from dicehall.matches import clocks, referee
from dicehall.matches.model import Change, Match


def claimable(match: Match, account_id: str | None, present: Sequence[bool]) -> list[int]:
    """The seats that this account's claim would put out of the match."""
    mine, left = match.setup.people.get(account_id or ""), match.play.left
    if match.status != "playing" or not clocks.is_short(match) or mine is None or mine in left:
        return []
    return [
        seat
        for seat, strikes in enumerate(match.strikes)
        if strikes and seat != mine and seat not in left and not present[seat]
    ]


def claim(match: Match, account_id: str, present: Sequence[bool], now: int) -> Change:
    match.setup.check_visible(account_id)
    if account_id not in match.setup.people:
        raise Forbidden("You have no seat in this match.")
    referee.check_not_over(match)
    if not clocks.is_short(match):
        raise Conflict("A win can be claimed only with a clock of less than an hour a turn.")
    if not (gone := claimable(match, account_id, present)):
        raise Conflict(
            "There is nobody to claim against. You must still be playing, and an opponent must "
            "be away from the table and have timed out since their last move."
        )
    return referee.claim(match, gone, now)

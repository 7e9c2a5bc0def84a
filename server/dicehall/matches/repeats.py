"""Recognise an action that a client has sent before."""

from sqlalchemy import Connection

from dicehall.games.base import Action, Json
from dicehall.games.replay import action_of
from dicehall.matches import queries
from dicehall.matches.model import Match


def find(
    conn: Connection, match: Match, account_id: str, action: Action, seq: int | None
) -> list[Json]:
    """The events that this account's action made the first time; none if it is not a repeat."""
    seat = match.setup.people.get(account_id)
    if action.type == "resign":
        if seat is None:
            return queries.find_change(conn, match.setup.id, type="left", account_id=account_id)
        return queries.find_change(conn, match.setup.id, type="resigned", seat=seat)
    if seat is not None and seq is not None and seq < match.seq:
        events = queries.read_change(conn, match.setup.id, seq + 1)
        if events and events[0].get("seat") == seat and action_of(events[0]) == action:
            return events
    return []

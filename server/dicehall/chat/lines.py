"""Stored chat, and who may read it."""

from typing import Any

from sqlalchemy import Connection, delete, false, insert, select

from dicehall.accounts.muting import check_not_muted
from dicehall.errors import NotFound, Unauthenticated
from dicehall.games.base import Json
from dicehall.ids import new_id
from dicehall.matches.model import Setup
from dicehall.storage.tables.accounts import accounts, blocks
from dicehall.storage.tables.online import chat_messages
from dicehall.times import to_wire

_LINES = select(chat_messages, accounts.c.name).join_from(chat_messages, accounts)


def seat_of(setup: Setup, account_id: str) -> int | None:
    """The seat that an account has, or is invited to."""
    return next((n for n, seat in enumerate(setup.seats) if seat.account_id == account_id), None)


def is_spectator(setup: Setup, account_id: str | None) -> bool:
    """A viewer with no token is not counted as one: it could be a seat in another window."""
    return account_id is not None and seat_of(setup, account_id) is None


def add(conn: Connection, setup: Setup, account_id: str, text: str, now: int) -> Json:
    # The lock makes a deletion of the account either wait for this line and erase it, or refuse it.
    speaker = select(accounts.c.name).where(accounts.c.id == account_id)
    if (name := conn.scalar(speaker.with_for_update(read=True))) is None:
        raise Unauthenticated("This account has been deleted.")
    check_not_muted(conn, account_id, now)
    row = {"match_id": setup.id, "id": new_id(), "account_id": account_id}
    said = {"seat": seat_of(setup, account_id), "text": text, "at": now}
    stored = conn.execute(insert(chat_messages).returning(chat_messages), row | said).one()
    return _wire(stored, name)


def at_table(
    conn: Connection,
    match_id: str,
    viewer: str | None,
    after: str | None,
    limit: int,
    *,
    with_spectators: bool,
) -> list[Json]:
    """Oldest first, without the lines of banned accounts or of those that the viewer blocks."""
    line = chat_messages.c
    query = _LINES.where(line.match_id == match_id, line.id > (after or ""), ~accounts.c.banned)
    if viewer is not None:
        blocked = select(blocks.c.blocked_id).where(blocks.c.account_id == viewer)
        query = query.where(line.account_id.not_in(blocked))
    if not with_spectators:
        own = false() if viewer is None else line.account_id == viewer
        query = query.where(line.seat.is_not(None) | own)
    return [_wire(row, row.name) for row in conn.execute(query.order_by(line.id).limit(limit))]


def find(conn: Connection, match_id: str, chat_id: str) -> Json:
    query = _LINES.where(chat_messages.c.match_id == match_id, chat_messages.c.id == chat_id)
    if (row := conn.execute(query).first()) is None:
        raise no_such_line()
    return _wire(row, row.name)


def remove(conn: Connection, match_id: str, chat_id: str) -> Json:
    line = find(conn, match_id, chat_id)
    this = (chat_messages.c.match_id == match_id, chat_messages.c.id == chat_id)
    conn.execute(delete(chat_messages).where(*this))
    return line


def no_such_line() -> NotFound:
    return NotFound("There is no such chat line. A moderator may have deleted it.")


def said_by(conn: Connection, account_id: str, after: str | None, limit: int) -> list[Json]:
    """Oldest first, at every table."""
    line = chat_messages.c
    query = _LINES.where(line.account_id == account_id, line.id > (after or ""))
    return [_wire(row, row.name) for row in conn.execute(query.order_by(line.id).limit(limit))]


def _wire(row: Any, name: str) -> Json:
    return {
        "chat_id": row.id,
        "match": row.match_id,
        "account_id": row.account_id,
        "name": name,
        "seat": row.seat,
        "text": row.text,
        "at": to_wire(row.at),
    }

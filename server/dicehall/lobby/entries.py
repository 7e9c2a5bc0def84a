"""The queue's rows. Whatever changes several of them first locks them, in order of id."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, case, delete, select, update

from dicehall.games.base import Json
from dicehall.lobby.pairs import Pair, Pool, Seeker
from dicehall.ratings import NEWCOMER, current_ratings
from dicehall.storage import upsert
from dicehall.storage.tables.accounts import accounts, blocks
from dicehall.storage.tables.matches import matches
from dicehall.storage.tables.online import queue_entries

_entry = queue_entries.c
TIMES = _entry.entered_at, _entry.seen_at
_WAITING = _entry.match_id.is_(None)
_MATCH_STATUS = select(matches.c.status).where(matches.c.id == _entry.match_id).scalar_subquery()
_MATCH_OVER = _MATCH_STATUS != "playing"
_ACCOUNT_ACTIVE = (
    select(accounts.c.name.is_not(None) & ~accounts.c.banned)
    .where(accounts.c.id == _entry.account_id)
    .scalar_subquery()
)


class QueueStatus(NamedTuple):
    """Where an account is in the queue."""

    status: str = "idle"
    match: str | None = None
    seen_at: int = 0

    def wire(self) -> Json:
        return {"status": self.status, "match": self.match}


class Waiting(NamedTuple):
    seekers: list[Seeker]
    seen_at: dict[str, int]
    blocks: set[tuple[str, str]]


def status_of(conn: Connection, account_id: str) -> QueueStatus:
    query = select(_entry.match_id, _entry.seen_at, _MATCH_STATUS.label("status"))
    row = conn.execute(query.where(_entry.account_id == account_id)).first()
    if row is not None and row.match_id is None:
        return QueueStatus("waiting", None, row.seen_at)
    if row is not None and row.status == "playing":
        return QueueStatus("matched", row.match_id)
    return QueueStatus()


def enter(conn: Connection, account_id: str, pool: Pool, now: int) -> None:
    """Add or replace an entry, unless it has led to a match that is still being played."""
    rating = current_ratings(conn, pool.game, [account_id]).get(account_id, NEWCOMER.rating)
    row = {**pool._asdict(), "rating": rating, "entered_at": now, "seen_at": now}
    conn.execute(delete(queue_entries).where(_entry.account_id == account_id, _MATCH_OVER))
    # Asking again for the same thing, as a second tab or a retry does, keeps the time waited.
    entered_at = case((_in(pool), _entry.entered_at), else_=now)
    conn.execute(
        upsert(conn, queue_entries)
        .values(account_id=account_id, **row)
        .on_conflict_do_update(
            index_elements=["account_id"], set_={**row, "entered_at": entered_at}, where=_WAITING
        )
    )


def leave(conn: Connection, account_id: str) -> None:
    conn.execute(delete(queue_entries).where(_entry.account_id == account_id, _WAITING))


def waiting(conn: Connection) -> Waiting:
    rows = conn.execute(select(queue_entries).where(_WAITING, _ACCOUNT_ACTIVE)).all()
    seekers = [
        Seeker(row.rating, row.entered_at, row.account_id, Pool(row.game, row.options, row.rated))
        for row in rows
    ]
    found = Waiting(seekers, {row.account_id: row.seen_at for row in rows}, set())
    if len(rows) > 1:
        here = select(_entry.account_id).where(_WAITING)
        between = select(blocks).where(blocks.c.account_id.in_(here), blocks.c.blocked_id.in_(here))
        found.blocks.update((row.account_id, row.blocked_id) for row in conn.execute(between))
    return found


def mark_seen(conn: Connection, account_ids: Collection[str], now: int) -> None:
    theirs = _locked(conn, _WAITING, _entry.account_id.in_(account_ids))
    conn.execute(update(queue_entries).where(_entry.account_id.in_(theirs)).values(seen_at=now))


def drop_unseen(conn: Connection, since: int) -> list[str]:
    """Remove the waiting entries not seen after this time, and say whose they were."""
    return _remove(conn, _WAITING, _entry.seen_at <= since)


def drop_obsolete(conn: Connection) -> None:
    _remove(conn, _MATCH_OVER | ~_ACCOUNT_ACTIVE)


def claim(conn: Connection, pair: Pair) -> bool:
    """Lock both entries, and say whether each still wants what it was paired for."""
    both = _entry.account_id.in_([seeker.account_id for seeker in pair])
    return len(_locked(conn, both, _WAITING, _in(pair[0].pool), _ACCOUNT_ACTIVE)) == 2


def assign(conn: Connection, pair: Pair, match_id: str) -> None:
    both = _entry.account_id.in_([seeker.account_id for seeker in pair])
    conn.execute(update(queue_entries).where(both).values(match_id=match_id))


def _in(pool: Pool) -> ColumnElement[bool]:
    return (
        (_entry.game == pool.game) & (_entry.options == pool.options) & (_entry.rated == pool.rated)
    )


def _locked(conn: Connection, *conditions: ColumnElement[bool]) -> list[str]:
    query = select(_entry.account_id).where(*conditions).order_by(_entry.account_id)
    return list(conn.scalars(query.with_for_update(of=queue_entries)))


def _remove(conn: Connection, *conditions: ColumnElement[bool]) -> list[str]:
    if gone := _locked(conn, *conditions):
        conn.execute(delete(queue_entries).where(_entry.account_id.in_(gone)))
    return gone

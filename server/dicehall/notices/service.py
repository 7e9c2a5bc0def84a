"""Sending and fetching notices.

An account's notices are committed in the order of their ids, so a reader who asks for those after
the last one that it has seen misses none.
"""

import zlib
from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection, bindparam, delete, func, insert, select, text

from dicehall.core import Core
from dicehall.games.base import Json
from dicehall.storage import Prepared, after_commit, before_commit
from dicehall.storage.tables.accounts import notices
from dicehall.times import DAY, to_wire

KEPT_FOR = 30 * DAY

_LOCK_SPACE = 0x64696365
_LOCKS = 256
"""Accounts share this many locks, so that a notice to a crowd cannot fill PostgreSQL's table."""

_LOCK = text(
    f"SELECT pg_advisory_xact_lock({_LOCK_SPACE}, n) FROM unnest(CAST(:numbers AS int[])) AS n"
)
_LATEST = Prepared(
    select(notices.c.account_id, func.max(notices.c.id))
    .where(notices.c.account_id.in_(bindparam("accounts")), notices.c.id > bindparam("floor"))
    .group_by(notices.c.account_id)
)
_INSERT = Prepared(insert(notices))


class _Draft(NamedTuple):
    recipients: list[str]
    kind: str
    fields: dict[str, object]


def topic_of(account_id: str) -> str:
    return f"account:{account_id}"


class Notices:
    def __init__(self, core: Core) -> None:
        self._core = core
        self.in_transaction: list[Callable[[Connection, dict[str, list[Json]]], object]] = []
        """Each is given the notices that a transaction has stored, by account."""
        core.jobs.every(60, lambda: core.db.write(self._forget))

    def send(self, conn: Connection, to: Iterable[str], kind: str, **fields: object) -> None:
        """Store a notice for each of these accounts, and push it once the transaction commits."""
        if recipients := sorted(set(to)):
            before_commit(conn, self._store, _Draft(recipients, kind, fields))

    def _store(self, conn: Connection, drafts: list[_Draft]) -> None:
        accounts = {account_id for draft in drafts for account_id in draft.recipients}
        _lock(conn, accounts)
        # An id is above the account's last, whatever this node's clock says. It is also above the
        # time in microseconds, so that ids still rise after the old notices have been forgotten.
        now = self._core.now()
        floor = now * 1000
        latest = dict.fromkeys(accounts, floor)
        latest.update(_LATEST.all(conn, {"accounts": list(accounts), "floor": floor}))
        rows = []
        stored: dict[str, list[Json]] = {}
        for recipients, kind, fields in drafts:
            for account_id in recipients:
                latest[account_id] = notice_id = latest[account_id] + 1
                notice = {"notice_id": notice_id, "kind": kind, "at": to_wire(now), **fields}
                stored.setdefault(account_id, []).append(notice)
                body = orjson.dumps(notice).decode()
                rows.append(
                    {"account_id": account_id, "id": notice_id, "body": body, "created_at": now}
                )
                push = topic_of(account_id), {"type": "notice", **notice}
                after_commit(conn, partial(self._core.topics.publish, *push))
        _INSERT.run(conn, *rows)
        for listener in self.in_transaction:
            listener(conn, stored)

    def since(self, conn: Connection, account_id: str, after: int, limit: int) -> list[Any]:
        query = select(notices.c.body).where(
            notices.c.account_id == account_id, notices.c.id > after
        )
        return [orjson.loads(b) for b in conn.scalars(query.order_by(notices.c.id).limit(limit))]

    def _forget(self, conn: Connection) -> None:
        conn.execute(delete(notices).where(notices.c.created_at < self._core.now() - KEPT_FOR))


def _lock(conn: Connection, account_ids: Collection[str]) -> None:
    """Keep other transactions from notifying these accounts until this one has committed.

    These are the last locks that it takes, and they are taken in order, so senders do not deadlock.
    SQLite needs none, because it has one writer.
    """
    if conn.dialect.name == "postgresql":
        numbers = {zlib.crc32(account_id.encode()) % _LOCKS for account_id in account_ids}
        conn.execute(_LOCK, {"numbers": sorted(numbers)})

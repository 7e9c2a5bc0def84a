"""Sending and fetching notices."""

import time
from collections.abc import Iterable
from typing import Any

import orjson
from sqlalchemy import Connection, delete, insert, select

from dicehall.core import Core
from dicehall.storage import after_commit
from dicehall.storage.tables.accounts import notices
from dicehall.times import DAY, to_wire

KEPT_FOR = 30 * DAY

_INSERT = insert(notices)


def topic_of(account_id: str) -> str:
    return f"account:{account_id}"


class Notices:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._last_id = 0
        core.jobs.every(60, lambda: core.db.write(self._forget))

    def send(self, conn: Connection, to: Iterable[str], kind: str, **fields: object) -> None:
        """Store a notice for each of these accounts, and push it once the transaction commits."""
        if not (recipients := sorted(set(to))):
            return
        now = self._core.now()
        # Microseconds order the notices of all nodes without a shared counter.
        self._last_id = notice_id = max(self._last_id + 1, time.time_ns() // 1000)
        notice = {"notice_id": notice_id, "kind": kind, "at": to_wire(now), **fields}
        row = {"id": notice_id, "body": orjson.dumps(notice).decode(), "created_at": now}
        conn.execute(_INSERT, [{"account_id": account_id, **row} for account_id in recipients])

        def push() -> None:
            for account_id in recipients:
                self._core.topics.publish(topic_of(account_id), {"type": "notice", **notice})

        after_commit(conn, push)

    def since(self, conn: Connection, account_id: str, after: int, limit: int) -> list[Any]:
        query = select(notices.c.body).where(
            notices.c.account_id == account_id, notices.c.id > after
        )
        return [orjson.loads(b) for b in conn.scalars(query.order_by(notices.c.id).limit(limit))]

    def _forget(self, conn: Connection) -> None:
        conn.execute(delete(notices).where(notices.c.created_at < self._core.now() - KEPT_FOR))

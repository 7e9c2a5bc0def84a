"""Work that a transaction leaves for later, done exactly once by whichever node gets to it."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import orjson
from sqlalchemy import Connection, delete, insert, select, update

from dicehall.core.jobs import Jobs
from dicehall.errors import Unavailable
from dicehall.ids import new_id
from dicehall.storage import Database, after_commit
from dicehall.storage.tables.service import outbox
from dicehall.times import SECOND, Clock

Handler = Callable[[Connection, Any], object]

log = logging.getLogger(__name__)

_RETRY_AFTER = 30 * SECOND


class Outbox:
    def __init__(self, db: Database, clock: Clock, jobs: Jobs) -> None:
        self._db = db
        self._now = clock
        self._handlers: dict[str, Handler] = {}
        self._job = jobs.every(1, self._drain)

    def handle(self, topic: str, handler: Handler) -> None:
        """`handler` runs in the transaction that removes the row, so it takes effect once."""
        self._handlers[topic] = handler

    def put(self, conn: Connection, topic: str, body: object) -> None:
        text = orjson.dumps(body).decode()
        conn.execute(
            insert(outbox), {"id": new_id(), "topic": topic, "body": text, "not_before": 0}
        )
        after_commit(conn, self._job.wake)

    async def _drain(self) -> None:
        ready = (
            select(outbox.c.id)
            .where(outbox.c.not_before <= self._now(), outbox.c.topic.in_(self._handlers))
            .order_by(outbox.c.id)
            .limit(200)
        )
        while ids := await self._db.read(lambda conn: conn.scalars(ready).all()):
            for row_id in ids:
                try:
                    await self._db.write(partial(self._deliver, row_id))
                except Unavailable:
                    raise
                except Exception:
                    log.exception("Outbox row %s failed, and will be tried again", row_id)
                    await self._db.write(partial(self._postpone, row_id))

    def _deliver(self, row_id: str, conn: Connection) -> None:
        taken = conn.execute(delete(outbox).where(outbox.c.id == row_id).returning(outbox)).first()
        if taken is not None:
            self._handlers[taken.topic](conn, orjson.loads(taken.body))

    def _postpone(self, row_id: str, conn: Connection) -> None:
        later = self._now() + _RETRY_AFTER
        conn.execute(update(outbox).where(outbox.c.id == row_id).values(not_before=later))

"""Work that a transaction leaves for later, for whichever node gets to it first.

A row's `topic` names its consumer. Each consumer has a job of its own, so one that fails or hangs
delays no other.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import orjson
from sqlalchemy import Connection, delete, insert, select, update

from dicehall.core.jobs import Jobs
from dicehall.errors import Unavailable
from dicehall.ids import new_id
from dicehall.storage import Database, after_commit
from dicehall.storage.tables.service import outbox
from dicehall.times import SECOND, Clock

TransactionHandler = Callable[[Connection, str], object]
"""Takes a row's body, as JSON."""
AsyncHandler = Callable[[str, str], Awaitable[object]]
"""Takes a row's body, as JSON, and its id, which is the same at every attempt."""

log = logging.getLogger(__name__)

RETRY_AFTER = 30 * SECOND
ASYNC_AT_ONCE = 16
"""How many rows one async consumer may be working on, on each node."""
ASYNC_SECONDS = 20
"""How long an async attempt may take. Less than `RETRY_AFTER`, so that attempts do not overlap."""
_PAGE = 200


class Outbox:
    def __init__(self, db: Database, clock: Clock, jobs: Jobs) -> None:
        self.db = db
        self.now = clock
        self.jobs = jobs
        self._consumers: dict[str, _Consumer] = {}

    def consume(self, topic: str, handler: TransactionHandler) -> None:
        """`handler` runs in the transaction that removes the row, so it takes effect once."""
        self._add(_TransactionConsumer(self, topic, handler))

    def consume_async(
        self, topic: str, handler: AsyncHandler, seconds: float = ASYNC_SECONDS
    ) -> None:
        """`handler` runs outside any transaction: at least once, and in no particular order."""
        if seconds > ASYNC_SECONDS:
            raise ValueError(f"An attempt may take at most {ASYNC_SECONDS} seconds.")
        self._add(_AsyncConsumer(self, topic, handler, seconds))

    def put(self, conn: Connection, topic: str, body: object) -> None:
        text = orjson.dumps(body).decode()
        conn.execute(
            insert(outbox), {"id": new_id(), "topic": topic, "body": text, "not_before": 0}
        )
        after_commit(conn, self._consumers[topic].job.wake)

    def _add(self, consumer: "_Consumer") -> None:
        if self._consumers.setdefault(consumer.topic, consumer) is not consumer:
            raise ValueError(f"The outbox topic {consumer.topic} already has a consumer.")


class _Consumer(ABC):
    def __init__(self, owner: Outbox, topic: str) -> None:
        self.topic = topic
        self.job = owner.jobs.every(1, self._drain)
        self._db, self._now, self._jobs = owner.db, owner.now, owner.jobs

    @abstractmethod
    async def _drain(self) -> None: ...

    async def _due(self, limit: int) -> Sequence[str]:
        due = select(outbox.c.id).where(
            outbox.c.topic == self.topic, outbox.c.not_before <= self._now()
        )
        query = due.order_by(outbox.c.id).limit(limit)
        return await self._db.read(lambda conn: conn.scalars(query).all())

    def _postpone(self, row_ids: Sequence[str], conn: Connection) -> dict[str, str]:
        """Put off those of these rows that are due, and give their bodies by id."""
        now = self._now()
        due = update(outbox).where(outbox.c.id.in_(row_ids), outbox.c.not_before <= now)
        rows = conn.execute(due.values(not_before=now + RETRY_AFTER).returning(outbox))
        return {row.id: row.body for row in rows}

    def _log_failure(self, row_id: str) -> None:
        log.exception("Outbox row %s for %s failed, and will be tried again", row_id, self.topic)


class _TransactionConsumer(_Consumer):
    def __init__(self, owner: Outbox, topic: str, handler: TransactionHandler) -> None:
        super().__init__(owner, topic)
        self._handler = handler

    async def _drain(self) -> None:
        while row_ids := await self._due(_PAGE):
            for row_id in row_ids:
                try:
                    await self._db.write(partial(self._deliver, row_id))
                except Unavailable:
                    raise
                except Exception:  # noqa: BLE001 - it is logged, and the row is kept
                    self._log_failure(row_id)
                    await self._db.write(partial(self._postpone, [row_id]))

    def _deliver(self, row_id: str, conn: Connection) -> None:
        if (body := _remove(row_id, conn)) is not None:
            self._handler(conn, body)


class _AsyncConsumer(_Consumer):
    """A row is postponed before its attempt. That keeps other nodes off it, and brings it back
    if the attempt fails or this node dies."""

    def __init__(self, owner: Outbox, topic: str, handler: AsyncHandler, seconds: float) -> None:
        super().__init__(owner, topic)
        self._handler = handler
        self._seconds = seconds
        self._running = 0

    async def _drain(self) -> None:
        room = ASYNC_AT_ONCE - self._running
        if room and (row_ids := await self._due(room)):
            for row_id, body in (await self._db.write(partial(self._postpone, row_ids))).items():
                self._running += 1
                self._jobs.spawn(self._deliver(row_id, body))

    async def _deliver(self, row_id: str, body: str) -> None:
        try:
            async with asyncio.timeout(self._seconds):
                await self._handler(body, row_id)
            await self._db.write(partial(_remove, row_id))
        except Unavailable:
            pass  # the storage layer has logged the cause
        except Exception:  # noqa: BLE001 - it is logged, and the row is kept
            self._log_failure(row_id)
        finally:
            self._running -= 1
            self.job.wake()


def _remove(row_id: str, conn: Connection) -> str | None:
    """The row's body; None if another node has removed it."""
    body: str | None = conn.scalar(
        delete(outbox).where(outbox.c.id == row_id).returning(outbox.c.body)
    )
    return body

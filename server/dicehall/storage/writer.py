"""Group commit: every change that is waiting goes into the next transaction."""

import asyncio
import time
from collections.abc import Awaitable
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import Connection

from dicehall import metrics
from dicehall.errors import Unavailable
from dicehall.storage.changes import Row, insert_changes
from dicehall.storage.database import Database, Work

MAX_BATCH = 256


class _Append(NamedTuple):
    row: Row
    also: Work[object] | None
    done: asyncio.Future[None]


class Writer:
    """There is no timer: a lone change is committed at once, and batches grow with the load."""

    def __init__(self, db: Database, max_pending: int) -> None:
        self._db = db
        self._max_pending = max_pending
        self._waiting: list[_Append] = []
        self._running: asyncio.Task[None] | None = None
        self._loop = asyncio.get_running_loop()

    def append(self, row: Row, also: Work[object] | None = None) -> asyncio.Future[None]:
        """Store a change, together with `also`. Resolves once it is durable."""
        if len(self._waiting) >= self._max_pending:
            raise Unavailable("The server is overloaded. Send the move again.")
        done = self._loop.create_future()
        self._waiting.append(_Append(row, also, done))
        if self._running is None:
            self._running = self._loop.create_task(self._run())
        return done

    async def drain(self) -> None:
        if self._running is not None:
            await self._running

    async def _run(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
                # Two nodes that take their locks in the same order cannot deadlock.
                await self._commit(sorted(batch, key=itemgetter(0)))
        finally:
            self._running = None

    async def _commit(self, batch: list[_Append]) -> None:
        began = time.perf_counter()
        try:
            await self._store(batch)
        except Unavailable as error:
            # Those queued behind would each wait out the same failure again.
            batch, self._waiting = batch + self._waiting, []
            _fail(batch, error)
        except Exception as error:  # noqa: BLE001 - it is passed to the append that caused it
            if len(batch) == 1:
                _fail(batch, error)
            else:
                await self._commit(batch[: len(batch) // 2])
                await self._commit(batch[len(batch) // 2 :])
        else:
            metrics.COMMIT_SECONDS.observe(time.perf_counter() - began)
            metrics.COMMIT_BATCH.observe(len(batch))
            metrics.MOVES.inc(len(batch))
            for _, _, done in batch:
                if not done.cancelled():
                    done.set_result(None)

    def _store(self, batch: list[_Append]) -> Awaitable[None]:
        rows = [row for row, _, _ in batch]
        if not (besides := [also for _, also, _ in batch if also is not None]):
            return self._db.write_one(partial(insert_changes, rows), moves=True)

        def together(conn: Connection) -> None:
            insert_changes(rows, conn)
            for also in besides:
                also(conn)

        return self._db.write(together, moves=True)


def _fail(batch: list[_Append], error: Exception) -> None:
    for _, _, done in batch:
        if not done.cancelled():
            done.set_exception(error)

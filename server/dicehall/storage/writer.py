"""Group commit: every change that is waiting goes into the next transaction."""

import asyncio
import contextvars
import logging
import time
from collections.abc import Callable
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection

from dicehall import metrics
from dicehall.errors import Unavailable
from dicehall.storage.changes import Row, insert_changes
from dicehall.storage.database import Database, Work

log = logging.getLogger(__name__)

MAX_BATCH = 256

Done = Callable[[Exception | None], object]
"""Is called once: with None when the change is durable, or else with what stopped it."""

_Batch = list[tuple[Row, Work[object] | None, Done]]


class Writer:
    """There is no timer: a lone change is committed at once, and batches grow with the load."""

    def __init__(self, db: Database, max_pending: int) -> None:
        self._db = db
        self._max_pending = max_pending
        self._waiting: _Batch = []
        self._halves: list[_Batch] = []
        """The parts of a batch that failed, each to be tried by itself."""
        self._busy = False
        self._drained = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._context = contextvars.Context()
        """An empty one, so that a batch is not logged as part of the request that began it."""

    def append(self, row: Row, also: Work[object] | None, done: Done) -> None:
        """Store a change, in one transaction with `also`."""
        if len(self._waiting) >= self._max_pending:
            raise Unavailable("The server is overloaded. Send the move again.")
        self._waiting.append((row, also, done))
        if not self._busy:
            # After this turn of the loop, so that the other moves that it has read come along.
            self._busy = True
            self._loop.call_soon(self._commit_next, context=self._context)

    async def drain(self) -> None:
        while self._busy:
            self._drained.clear()
            await self._drained.wait()

    def _commit_next(self) -> None:
        if self._halves:
            batch = self._halves.pop()
        elif self._waiting:
            batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
            batch.sort(key=itemgetter(0))  # two nodes that lock in the same order cannot deadlock
        else:
            self._busy = False
            self._drained.set()
            return
        finished = partial(self._finished, batch, time.perf_counter())
        besides = [also for _, also, _ in batch if also is not None]
        store = partial(_store, [row for row, _, _ in batch], besides)
        try:
            self._db.write_moves(store, finished, lone=not besides)
        except Unavailable as error:
            finished(None, error)

    def _finished(self, batch: _Batch, began: float, _: object, error: Any) -> None:
        if error is None:
            metrics.COMMIT_SECONDS.observe(time.perf_counter() - began)
            metrics.COMMIT_BATCH.observe(len(batch))
            metrics.MOVES.inc(len(batch))
        elif isinstance(error, Unavailable):
            # Those queued behind would each wait out the same failure again.
            batch = [*batch, *chain(*self._halves), *self._waiting]
            self._halves, self._waiting = [], []
        elif len(batch) > 1:
            self._halves += batch[len(batch) // 2 :], batch[: len(batch) // 2]
            batch = []
        self._loop.call_soon(self._commit_next, context=self._context)
        for _, _, done in batch:
            try:
                done(error)
            except Exception:
                log.exception("A step after a change failed")


def _store(rows: list[Row], besides: list[Work[object]], conn: Connection) -> None:
    insert_changes(rows, conn)
    for also in besides:
        also(conn)

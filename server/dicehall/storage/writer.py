"""Group commit: every change that is waiting goes into the next transaction."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable
from functools import cache, partial
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from dicehall import metrics
from dicehall.errors import Unavailable
from dicehall.storage.database import Database, Work
from dicehall.storage.sqlite import driver

MAX_BATCH = 256

Row = tuple[str, int, int, str]
"""A row of `changes`: the match's id, the first event's `seq`, the time, and the events."""

_BLANK = (0, 0, 0, 0)
_INSERT = "INSERT INTO changes (match_id, first_seq, at, events) "
_FROM_ARRAYS = _INSERT + "SELECT * FROM unnest($1::text[], $2::int[], $3::bigint[], $4::text[])"


class Overtaken(Exception):
    """The match changed first, so this change was not stored."""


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
            return self._db.write_one(partial(_insert, rows), moves=True)

        def together(conn: Connection) -> None:
            _insert(rows, conn)
            for also in besides:
                also(conn)

        return self._db.write(together, moves=True)


def _fail(batch: list[_Append], error: Exception) -> None:
    for _, _, done in batch:
        if not done.cancelled():
            done.set_exception(error)


def _insert(rows: list[Row], conn: Connection) -> None:
    # One statement for the whole batch: one round trip, or one hand-over of the GIL.
    try:
        if conn.dialect.name == "sqlite":
            # Padded to a power of two, or SQLite would prepare and keep a statement for each size.
            size = 1 << (len(rows) - 1).bit_length()
            cells = [*chain.from_iterable(rows), *_BLANK * (size - len(rows)), len(rows)]
            driver(conn).execute(_from_values(size), cells)
        else:
            conn.exec_driver_sql(_FROM_ARRAYS, tuple(zip(*rows, strict=True)))
    except (IntegrityError, sqlite3.IntegrityError):
        raise Overtaken from None


@cache
def _from_values(rows: int) -> str:
    return f"{_INSERT} SELECT * FROM (VALUES {','.join(['(?,?,?,?)'] * rows)}) LIMIT ?"

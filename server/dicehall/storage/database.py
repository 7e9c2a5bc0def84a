"""Transactions as plain functions of a connection, the same on every database."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite

from dicehall.errors import Unavailable
from dicehall.futures import settle
from dicehall.storage.threads import Finished

T = TypeVar("T")
Work = Callable[[Connection], T]
Callback = Callable[[], object]
Flush = Callable[[Connection, list[T]], object]
_Start = Callable[[Work[T], Finished], None]

log = logging.getLogger(__name__)


class Database(ABC):
    """Runs transactions without blocking the event loop on I/O.

    Work may run on another thread, and again after a deadlock, so it must change nothing but the
    database. Whatever else should follow a commit goes through `after_commit`.
    """

    shared: bool
    """Whether other nodes may be writing too, so that a cache can be stale."""
    failures = 0
    """How many transactions on a shared database have ended with no known outcome."""

    def __init__(self, max_pending: int) -> None:
        self._max_pending = max_pending
        self._pending = 0
        self._closing: asyncio.Event | None = None
        """Made by `close`, and set when the last transaction has finished."""

    async def read(self, work: Work[T]) -> T:
        """Run `work` on one consistent snapshot. Raises `Unavailable` if the database is away."""
        return await self._awaited(self._read, work)

    async def write(self, work: Work[T]) -> T:
        """Run `work` and commit it durably. After `Unavailable` the outcome is unknown."""
        callbacks: list[Callback] = []
        return await self._awaited(self._write, partial(_with_hooks, work, callbacks), callbacks)

    async def write_one(self, statement: Work[T]) -> T:
        """`write` for a single statement, which commits by itself: one round trip, not three."""
        return await self._awaited(self._write_one, statement)

    def write_moves(self, work: Work[object], finished: Finished, *, lone: bool) -> None:
        """`write`, or if `lone` then `write_one`, ahead of every other that is waiting."""
        callbacks: list[Callback] = []
        work = work if lone else partial(_with_hooks, work, callbacks)
        self._begin(partial(self._write_moves, lone=lone), work, finished, callbacks)

    async def check(self) -> None:
        """Raise `Unavailable` if the database is away, or locked against moves."""
        # The lock that an insert takes. It waits only for one that would hold up an insert too.
        await self.read(lambda conn: conn.exec_driver_sql("LOCK changes IN ROW EXCLUSIVE MODE"))

    def _awaited(
        self, start: _Start[T], work: Work[T], callbacks: Sequence[Callback] = ()
    ) -> asyncio.Future[T]:
        """A caller that goes away neither cuts the transaction short nor loses its callbacks."""
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._begin(start, work, partial(settle, answer), callbacks)
        return answer

    def _begin(
        self, start: _Start[T], work: Work[T], then: Finished, callbacks: Sequence[Callback]
    ) -> None:
        if self._closing is not None:
            raise Unavailable("The server is stopping.")
        if self._pending >= self._max_pending:
            raise Unavailable("The server is overloaded. Try again shortly.")

        def finished(result: T, error: BaseException | None) -> None:
            self._pending -= 1
            if self._closing is not None and not self._pending:
                self._closing.set()
            if error is None:
                for callback in callbacks:
                    _run_logged(callback)
            then(result, error)

        start(work, finished)
        self._pending += 1

    async def close(self) -> None:
        """Finish what has begun, and let the database go."""
        self._closing = self._closing or asyncio.Event()
        if self._pending:
            await self._closing.wait()
        await self._close()

    @abstractmethod
    async def claim(self, *, alone: bool) -> None:
        """Become one of the database's servers, or raise `CannotStart`. Repeating it is safe."""

    @abstractmethod
    async def migrate(self) -> None:
        """Bring the schema up to date, or raise `CannotStart`."""

    @abstractmethod
    def _read(self, work: Work[T], finished: Finished) -> None: ...

    @abstractmethod
    def _write(self, work: Work[T], finished: Finished) -> None: ...

    @abstractmethod
    def _write_one(self, work: Work[T], finished: Finished) -> None: ...

    def _write_moves(self, work: Work[T], finished: Finished, *, lone: bool) -> None:
        (self._write_one if lone else self._write)(work, finished)

    @abstractmethod
    async def _close(self) -> None: ...


def before_commit(conn: Connection, flush: Flush[T], item: T) -> None:
    """Add an item to those that `flush` gets all together, as this transaction's last step."""
    conn.info["before_commit"].setdefault(flush, []).append(item)


def after_commit(conn: Connection, callback: Callback) -> None:
    """Call back on the event loop once this transaction has committed, and never otherwise."""
    conn.info["after_commit"].append(callback)


def upsert(conn: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return sqlite.insert(table) if conn.dialect.name == "sqlite" else postgresql.insert(table)


def database_away(cause: BaseException) -> Unavailable:
    log.warning("The database failed: %s", describe(cause))
    return Unavailable("The database cannot be reached just now. Send the request again.")


def describe(cause: BaseException) -> str:
    """The driver's own reason, on one line and without the statement."""
    reason = str(getattr(cause, "orig", None) or cause).strip()
    return reason.splitlines()[0] if reason else type(cause).__name__


def _with_hooks(work: Work[T], callbacks: list[Callback], conn: Connection) -> T:
    callbacks.clear()
    batches: dict[Flush[Any], list[Any]] = {}
    conn.info["after_commit"], conn.info["before_commit"] = callbacks, batches
    result = work(conn)
    for flush, items in batches.items():
        flush(conn, items)
    return result


def _run_logged(callback: Callback) -> None:
    try:
        callback()
    except Exception:
        log.exception("A step after a commit failed")

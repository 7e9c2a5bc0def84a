"""Transactions as plain functions of a connection, the same on every database."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite

from dicehall.errors import Unavailable

T = TypeVar("T")
Work = Callable[[Connection], T]
Callback = Callable[[], object]

log = logging.getLogger(__name__)


class Database(ABC):
    """Runs transactions without blocking the event loop on I/O.

    Work may run on another thread, and again after a deadlock, so it must change nothing but the
    database. Whatever else should follow a commit goes through `after_commit`.
    """

    shared: bool
    """Whether other nodes may be writing too, so that a cache can be stale."""

    def __init__(self, max_pending: int) -> None:
        self._max_pending = max_pending
        self._pending: set[asyncio.Future[Any]] = set()

    async def read(self, work: Work[T]) -> T:
        """Run `work` on one consistent snapshot. Raises `Unavailable` if the database is away."""
        self._admit()
        return await self._track(self._read(work))

    async def write(self, work: Work[T]) -> T:
        """Run `work` and commit it durably. After `Unavailable` the outcome is unknown."""
        self._admit()
        callbacks: list[Callback] = []

        def attempt(conn: Connection) -> T:
            callbacks.clear()
            conn.info["after_commit"] = callbacks
            return work(conn)

        def committed(done: asyncio.Future[T]) -> None:
            if not done.cancelled() and done.exception() is None:
                for callback in callbacks:
                    _run_logged(callback)

        running = self._write(attempt)
        running.add_done_callback(committed)
        return await self._track(running)

    def _admit(self) -> None:
        if len(self._pending) >= self._max_pending:
            raise Unavailable("The server is overloaded. Try again shortly.")

    async def _track(self, running: asyncio.Future[T]) -> T:
        self._pending.add(running)
        running.add_done_callback(self._forget)
        # A caller that goes away must not cut a transaction short, nor lose its callbacks.
        return await asyncio.shield(running)

    def _forget(self, done: asyncio.Future[Any]) -> None:
        self._pending.discard(done)
        if not done.cancelled():
            done.exception()

    async def close(self) -> None:
        """Finish what has begun, and let the database go."""
        if self._pending:
            await asyncio.wait(self._pending)
        await self._close()

    @abstractmethod
    async def claim(self, *, alone: bool) -> None:
        """Become one of the database's servers, or raise `CannotStart`. Repeating it is safe."""

    @abstractmethod
    async def migrate(self) -> None:
        """Bring the schema up to date, or raise `CannotStart`."""

    @abstractmethod
    def _read(self, work: Work[T]) -> asyncio.Future[T]: ...

    @abstractmethod
    def _write(self, work: Work[T]) -> asyncio.Future[T]: ...

    @abstractmethod
    async def _close(self) -> None: ...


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


def _run_logged(callback: Callback) -> None:
    try:
        callback()
    except Exception:
        log.exception("A step after a commit failed")

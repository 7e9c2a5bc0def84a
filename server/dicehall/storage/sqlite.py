"""SQLite: one thread writes, a few read."""

import asyncio
import math
import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import cast

from filelock import FileLock, Timeout
from sqlalchemy import Connection, NullPool, create_engine, select
from sqlalchemy.exc import DatabaseError, OperationalError

from dicehall.errors import CannotStart, Unavailable
from dicehall.storage import schema
from dicehall.storage.database import Database, T, Work, database_away, describe
from dicehall.storage.threads import Finished, Threads
from dicehall.storage.write_ahead_log import CHECKPOINT, MOST_PAGES, LogCopier

# Without `fullfsync`, macOS leaves a commit in the drive's cache. Other systems ignore it.
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",
    "foreign_keys=ON",
    f"wal_autocheckpoint={MOST_PAGES}",
)
# The undo records of a large batch of moves would otherwise go to a file, made anew for each batch.
_FOR_THE_WRITER = "temp_store=MEMORY"
# 512 KiB. A reader's cache is emptied by every write, so a larger one would only hold memory.
_FOR_A_READER = "cache_size=-512"
_OLDEST = (3, 35)  # the first with RETURNING

LOCK_SECONDS = 5.0
"""How long writes wait for another process to unlock the file."""


@contextmanager
def claim_file(path: Path) -> Iterator[None]:
    """Be the one process that serves or replaces this database, or raise `CannotStart`."""
    lock = FileLock(f"{path.resolve()}.lock", thread_local=False)
    try:
        if not path.parent.is_dir():
            raise _unusable(path, "its folder does not exist")
        if path.is_dir():
            raise _unusable(path, "it is a folder")
        lock.acquire(blocking=False)
    except Timeout:
        raise CannotStart(
            f"Another server is using {path}. One SQLite file serves one node: "
            "stop the other, or use PostgreSQL and a bus."
        ) from None
    except OSError as error:
        raise _unusable(path, error.strerror or describe(error)) from None
    try:
        yield
    finally:
        lock.release()


def driver(conn: Connection) -> sqlite3.Connection:
    """For the statements that run so often that SQLAlchemy's share of their cost shows."""
    return cast(sqlite3.Connection, conn.connection.dbapi_connection)


def _transact(conn: Connection, begin: str | None, work: Work[T]) -> T:
    """SQLAlchemy knows of the transaction only if it has run a statement, so both must end it."""
    raw = driver(conn)
    try:
        if begin is not None:
            raw.execute(begin)
        result = work(conn)
        conn.commit()
        raw.commit()
    except BaseException:
        conn.rollback()
        raw.rollback()
        raise
    return result


def _unusable(path: Path, reason: str) -> CannotStart:
    return CannotStart(f"Cannot write to the database {path}: {reason}.")


def _locked() -> Unavailable:
    return Unavailable("Another program has locked the database. Send the request again.")


class SqliteDatabase(Database):
    shared = False

    def __init__(self, path: Path, max_pending: int) -> None:
        if sqlite3.sqlite_version_info < _OLDEST:
            raise CannotStart(
                "Dicehall needs SQLite 3.35 or later, and this Python has "
                f"{sqlite3.sqlite_version}. Use a newer one, or PostgreSQL."
            )
        super().__init__(max_pending)
        self.path = path
        self._engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=NullPool, hide_parameters=True
        )
        self._writer = Threads(1, "sqlite-writer")
        self._readers = Threads(3, "sqlite-reader")
        self._log = LogCopier(path, self._connect, self._checkpoint)
        self._connections: dict[int, Connection] = {}
        self._claim = ExitStack()
        self._claimed = False
        self._writing_since = math.inf
        self._locked_at: float | None = None
        """When the last write gave up waiting for the file's lock, if it did."""

    async def claim(self, *, alone: bool) -> None:
        if not self._claimed:
            self._claim.enter_context(claim_file(self.path))
            self._claimed = True
            # It will hold the secrets of matches in play, and SQLite would let anyone read it.
            with suppress(OSError):
                self.path.touch(0o600, exist_ok=False)
        # Opening it would leave read-only companion files, which would outlast the mending of it.
        if not os.access(self.path, os.W_OK):
            raise _unusable(self.path, "it is read-only")

    async def migrate(self) -> None:
        try:
            await asyncio.to_thread(self._migrate)
        except (DatabaseError, sqlite3.DatabaseError) as error:
            raise _unusable(self.path, describe(error)) from None

    def _migrate(self) -> None:
        with self._engine.connect() as conn:
            # Alembic alters a table by copying it, which foreign keys would cascade from.
            conn.exec_driver_sql("PRAGMA foreign_keys=OFF")
            conn.exec_driver_sql("BEGIN IMMEDIATE")
            tables = conn.exec_driver_sql("SELECT name FROM sqlite_master").scalars().all()
            if tables and "changes" not in tables:
                raise _unusable(self.path, "it belongs to another program")
            schema.upgrade(conn)
            conn.commit()

    async def check(self) -> None:
        if self._locked_at is not None:
            raise _locked()
        if time.monotonic() > self._writing_since + LOCK_SECONDS:
            raise Unavailable("A transaction has held the database for seconds.")
        await self.read(lambda conn: conn.scalar(select(1)))

    def _read(self, work: Work[T], finished: Finished) -> None:
        self._readers.submit(partial(self._run, _FOR_A_READER, "BEGIN", work), finished)

    def _write(self, work: Work[T], finished: Finished) -> None:
        self._queue_write(work, finished, lone=False, urgent=False)

    def _write_one(self, work: Work[T], finished: Finished) -> None:
        self._queue_write(work, finished, lone=True, urgent=False)

    def _write_moves(self, work: Work[T], finished: Finished, *, lone: bool) -> None:
        self._queue_write(work, finished, lone=lone, urgent=True)

    def _queue_write(self, work: Work[T], finished: Finished, *, lone: bool, urgent: bool) -> None:
        run = partial(self._run_write, lone, work, time.monotonic())
        self._writer.submit(run, finished, urgent=urgent)
        self._log.count_write()

    def _checkpoint(self, finished: Finished) -> None:
        def copy(conn: Connection) -> None:
            driver(conn).execute(CHECKPOINT).fetchall()

        self._writer.submit(partial(self._run, _FOR_THE_WRITER, None, copy), finished, urgent=True)

    def _run_write(self, lone: bool, work: Work[T], queued_at: float) -> T:
        # Those that queued behind a write that met the lock would each wait it out again.
        if self._locked_at is not None and queued_at <= self._locked_at:
            raise _locked()
        self._writing_since, locked = time.monotonic(), False
        try:
            # A transaction that reads before it asks for the write lock fails instead of waiting.
            return self._run(_FOR_THE_WRITER, None if lone else "BEGIN IMMEDIATE", work)
        except Unavailable as error:
            cause = getattr(error.__cause__, "orig", error.__cause__)
            locked = getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY")
            raise
        finally:
            self._locked_at = time.monotonic() if locked else None
            self._writing_since = math.inf

    def _run(self, pragma: str, begin: str | None, work: Work[T]) -> T:
        try:
            return _transact(self._thread_connection(pragma), begin, work)
        except (OperationalError, sqlite3.OperationalError) as error:
            if broken := self._connections.pop(threading.get_ident(), None):
                broken.close()
            raise database_away(error) from error

    def _thread_connection(self, pragma: str) -> Connection:
        if (conn := self._connections.get(threading.get_ident())) is None:
            conn = self._connections[threading.get_ident()] = self._engine.connect()
            driver(conn).execute(f"PRAGMA {pragma}")
        return conn

    def _connect(self) -> sqlite3.Connection:
        raw = sqlite3.connect(
            self.path,
            timeout=LOCK_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            cached_statements=256,
        )
        try:
            for pragma in _PRAGMAS:
                raw.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            raw.close()
            raise
        return raw

    async def _close(self) -> None:
        self._log.stop()
        self._readers.close()
        self._writer.close()
        for conn in self._connections.values():
            conn.close()
        self._engine.dispose()
        self._log.close_file()
        self._claim.close()

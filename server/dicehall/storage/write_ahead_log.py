"""Copying SQLite's write-ahead log into the database, beside the writes.

Left to itself, SQLite does it inside a commit, and every move waits while it writes and syncs
hundreds of scattered pages.
"""

import logging
import math
import os
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path

from dicehall.storage.threads import Finished, Threads

log = logging.getLogger(__name__)

MOST_PAGES = 10_000
"""If the log reaches this length all the same, SQLite copies it inside a commit."""
FEWEST_WRITES = 50
_REST_SECONDS = 0.1
"""Short, because moves wait while the disk syncs whatever one copy has written."""

CHECKPOINT = "PRAGMA wal_checkpoint(PASSIVE)"


class LogCopier:
    def __init__(
        self,
        path: Path,
        connect: Callable[[], sqlite3.Connection],
        between_writes: Callable[[Finished], None],
    ) -> None:
        """`between_writes` runs `CHECKPOINT` on the thread that writes."""
        self._path = path
        self._connect = connect
        self._between_writes = between_writes
        self._thread = Threads(1, "sqlite-log")
        self._connection: sqlite3.Connection | None = None
        self._file: int | None = None
        self._writes = 0
        self._not_before = 0.0

    def count_write(self) -> None:
        self._writes += 1
        if self._writes >= FEWEST_WRITES and time.monotonic() >= self._not_before:
            self._writes, self._not_before = 0, math.inf
            self._thread.submit(self._copy_most, self._copy_the_rest)

    def stop(self) -> None:
        self._between_writes = lambda _: None
        self._thread.close()
        if self._connection is not None:
            self._connection.close()

    def close_file(self) -> None:
        """Last of all: closing any handle of a file drops all the process's locks on it."""
        if self._file is not None:
            os.close(self._file)
            self._file = None

    def _copy_most(self) -> None:
        self._connection = self._connection or self._connect()
        if self._file is None:
            self._file = os.open(self._path, os.O_RDWR)
        for _ in range(2):  # the second time, what was written during the first
            self._connection.execute(CHECKPOINT).fetchall()
            # SQLite syncs only once it has caught up, which would leave it all to the writer.
            os.fsync(self._file)

    def _copy_the_rest(self, _: object, error: BaseException | None) -> None:
        """The log starts again only if it has been copied to its end with no write in between."""
        if error is None:
            self._between_writes(self._finished)
        else:
            self._finished(None, error)

    def _finished(self, _: object, error: BaseException | None) -> None:
        self._not_before = time.monotonic() + _REST_SECONDS
        if error is not None:
            log.warning("The database's log could not be copied, and is kept: %s", error)

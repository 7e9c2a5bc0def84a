"""Copy every table from SQLite to PostgreSQL, and check that everything arrived."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Boolean, Table

from dicehall.errors import CannotStart
from dicehall.maintenance import moved
from dicehall.maintenance.backups import reading
from dicehall.storage.database import describe
from dicehall.storage.postgres import FAILURES, PostgresDatabase
from dicehall.storage.sqlite import SqliteDatabase
from dicehall.storage.tables import all_tables
from dicehall.storage.tables.service import nodes, outages, service

Report = Callable[[str, int, int], object]
"""Is told the present step, and how many of how many rows have been copied or checked."""

_BATCH = 5000
_WRITTEN_BY_ANY_START = (service, outages, nodes)


@dataclass
class Tally:
    """A count of rows, and a digest of their values that does not depend on their order."""

    rows: int = 0
    digest: int = 0

    def add(self, rows: Sequence[Sequence[object]]) -> None:
        self.rows += len(rows)
        for row in rows:
            self.digest += int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest())


async def copy_database(
    source: SqliteDatabase, target: PostgresDatabase, report: Report
) -> dict[str, int]:
    """Copy all or nothing, with no server on either side. Gives each table's count of rows."""
    with reading(source.path):
        pass  # a mistyped path must not become a new, empty database
    for database in (source, target):
        await database.claim(alone=True)
    for database in (target, source):
        await database.migrate()
    with reading(source.path) as sqlite:
        copy = _Copy(sqlite, report)
        try:
            postgres = await target.connect()
            try:
                async with postgres.transaction():
                    counts = await copy.into(postgres)
            finally:
                postgres.terminate()
        except (*FAILURES, OverflowError, TypeError) as error:
            raise CannotStart(f"{copy.step} failed: {describe(error)}.") from None
    await moved.mark(source, target.place)
    return counts


class _Copy:
    def __init__(self, sqlite: sqlite3.Connection, report: Report) -> None:
        self.step = "Preparing"
        self._sqlite = sqlite
        self._report = report
        self._tables = all_tables().sorted_tables
        sqlite.execute("BEGIN")  # one snapshot, even if an admin command writes meanwhile
        counts = (sqlite.execute(f'SELECT count(*) FROM "{each.name}"') for each in self._tables)
        self._total = 2 * sum(count.fetchone()[0] for count in counts)
        self._done = 0

    async def into(self, postgres: Any) -> dict[str, int]:
        await postgres.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        await self._require_empty(postgres)
        sent = {table: await self._send(postgres, table) for table in self._tables}
        for table, tally in sent.items():
            if (found := await self._read_back(postgres, table)) != tally:
                raise CannotStart(
                    f"The table {table.name} did not arrive as it was sent ({tally.rows} rows "
                    f"sent, {found.rows} found), so nothing was kept."
                )
            await _finish(postgres, table)
        self.step = "Committing"
        return {table.name: tally.rows for table, tally in sent.items()}

    async def _require_empty(self, postgres: Any) -> None:
        for table in self._tables:
            if table in _WRITTEN_BY_ANY_START:
                await postgres.execute(f'DELETE FROM "{table.name}"')
            elif await postgres.fetchval(f'SELECT EXISTS (SELECT FROM "{table.name}")'):
                raise CannotStart(
                    f"The target already holds {table.name}. Copy into a new, empty database."
                )

    async def _send(self, postgres: Any, table: Table) -> Tally:
        self.step = f"Copying {table.name}"
        tally = Tally()
        found = self._sqlite.execute(_select(table))
        flags = [isinstance(column.type, Boolean) for column in table.columns]

        def records() -> Iterator[Sequence[object]]:
            while rows := found.fetchmany(_BATCH):
                if any(flags):
                    rows = [_with_booleans(row, flags) for row in rows]
                self._count(tally, rows)
                yield from rows

        await postgres.copy_records_to_table(table.name, records=records(), columns=table.c.keys())
        return tally

    async def _read_back(self, postgres: Any, table: Table) -> Tally:
        self.step = f"Checking {table.name}"
        tally = Tally()
        cursor = await postgres.cursor(_select(table))
        while rows := await cursor.fetch(_BATCH):
            self._count(tally, rows)
        return tally

    def _count(self, tally: Tally, rows: Sequence[Sequence[object]]) -> None:
        tally.add(rows)
        self._done += len(rows)
        self._report(self.step, self._done, self._total)


def _select(table: Table) -> str:
    columns = ", ".join(f'"{column.name}"' for column in table.columns)
    return f'SELECT {columns} FROM "{table.name}"'


def _with_booleans(row: Sequence[object], flags: Sequence[bool]) -> list[object]:
    cells = zip(row, flags, strict=True)
    return [bool(cell) if flag and cell is not None else cell for cell, flag in cells]


async def _finish(postgres: Any, table: Table) -> None:
    """Move the table's counter, if it has one, past the copied ids, and inform the planner."""
    if (counter := table.autoincrement_column) is not None:
        await postgres.execute(
            f"SELECT setval(pg_get_serial_sequence('{table.name}', '{counter.name}'), "
            f'max("{counter.name}")) FROM "{table.name}"'
        )
    await postgres.execute(f'ANALYZE "{table.name}"')

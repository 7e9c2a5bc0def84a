"""A scratch database of either kind, and the bytes that its tables take."""

import sqlite3
from abc import ABC, abstractmethod
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Any

from benchmarks.harness.machine import CannotMeasure, cpu_seconds
from dicehall.settings import Settings
from dicehall.storage import open_database

FREE = "free pages"


class Store(ABC):
    def __init__(self, url: str) -> None:
        self.db = open_database(Settings(database=url, database_seconds=3600))

    @abstractmethod
    def sizes(self) -> Counter[str]:
        """The bytes of each table, with its indexes."""

    @abstractmethod
    def allow_reuse(self) -> None:
        """Do what the database would soon do by itself with the space of deleted rows."""

    @abstractmethod
    def shrink(self) -> None:
        """Give that space back to the disk, as an operator would."""

    def cpu_seconds(self) -> float:
        """What the database has used outside this process."""
        return 0


class SqliteStore(Store):
    def __init__(self, path: Path) -> None:
        super().__init__(f"sqlite:///{path}")
        self._path = path

    def sizes(self) -> Counter[str]:
        try:
            rows = self._run(
                "SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_master USING (name)"
                f" GROUP BY 1 UNION SELECT '{FREE}', freelist_count * page_size"
                " FROM pragma_freelist_count, pragma_page_size"
            )
        except sqlite3.OperationalError as error:
            raise CannotMeasure(f"This SQLite cannot tell its tables' sizes: {error}.") from None
        return Counter(dict(rows))

    def allow_reuse(self) -> None:
        """SQLite reuses it at once."""

    def shrink(self) -> None:
        self._run("VACUUM")

    def _run(self, statement: str) -> list[Any]:
        with closing(sqlite3.connect(self._path)) as conn:
            return conn.execute(statement).fetchall()


class PostgresStore(Store):
    def __init__(self, postgres: Any) -> None:
        super().__init__(url := postgres.new_database())
        self._postgres, self._name = postgres, url.rpartition("/")[2]

    def sizes(self) -> Counter[str]:
        query = "SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables"
        rows = (line.split("|") for line in self._postgres.sql(query, self._name).splitlines())
        return Counter({name: int(size) for name, size in rows})

    def allow_reuse(self) -> None:
        self._postgres.sql("VACUUM ANALYZE changes, matches", self._name)

    def shrink(self) -> None:
        self._postgres.sql("VACUUM FULL changes", self._name)

    def cpu_seconds(self) -> float:
        return cpu_seconds(self._postgres.processes())

"""The mark on a SQLite database that `copy-database` has left behind."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import update

from dicehall.errors import CannotStart
from dicehall.storage.sqlite import SqliteDatabase
from dicehall.storage.tables.service import service


async def mark(source: SqliteDatabase, target: str) -> None:
    await source.write(lambda conn: conn.execute(update(service).values(copied_to=target)).close())


def check_current(path: Path, *, named: bool) -> str | None:
    """Refuse a database that was left behind. If the operator named it, give a warning instead."""
    if (target := _copied_to(path)) is None:
        return None
    news = f"{path.resolve()} was copied to PostgreSQL at {target}, and has not been served since."
    if named:
        return news
    raise CannotStart(f"{news} Name the database that you mean with --database.")


def _copied_to(path: Path) -> str | None:
    """None also for an older database, or none at all, which the command itself deals with."""
    address = f"{path.resolve().as_uri()}?mode=rw"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as conn:
        target: str | None = conn.execute("SELECT max(copied_to) FROM service").fetchone()[0]
        return target
    return None

"""Pick the driver for a database URL."""

from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from dicehall.errors import CannotStart
from dicehall.settings import Settings
from dicehall.storage.database import Database
from dicehall.storage.sqlite import SqliteDatabase

_FORMS = "--database takes sqlite:///file.db or postgresql://user:password@host/name."


def open_database(settings: Settings) -> Database:
    """The database that the settings name. Nothing connects until it is used."""
    try:
        url = make_url(settings.database)
    except (ArgumentError, ValueError):
        raise CannotStart(_FORMS) from None
    backend = url.get_backend_name()
    if backend in ("postgresql", "postgres"):
        from dicehall.storage.postgres import PostgresDatabase  # slow to load

        return PostgresDatabase(
            url, settings.max_pending, settings.database_connections, settings.database_seconds
        )
    if backend != "sqlite":
        raise CannotStart(_FORMS)
    if not url.database or url.database == ":memory:":
        raise CannotStart(f"A database in memory would keep no move: {_FORMS}")
    return SqliteDatabase(Path(url.database), settings.max_pending)


def name_of(db: Database) -> str:
    """Which database this is, for an operator. It holds no password."""
    if isinstance(db, SqliteDatabase):
        return str(db.path.resolve())
    from dicehall.storage.postgres import PostgresDatabase

    assert isinstance(db, PostgresDatabase)
    return db.place

"""Back up a live SQLite database, and restore one."""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from dicehall.errors import CannotStart
from dicehall.maintenance.scratch import scratch_file
from dicehall.storage import schema
from dicehall.storage.sqlite import claim_file

_JOURNAL_SUFFIXES = ("-wal", "-shm", "-journal")


def back_up(database: Path, destination: Path, *, replace: bool) -> None:
    """Write one checked, self-contained file with everything committed so far."""
    _refuse_own_files(database, destination)
    if destination.is_dir():
        raise CannotStart(f"{destination} is a folder. Name the file to write in it.")
    if destination.exists() and not replace:
        raise CannotStart(f"{destination} exists. Choose another name, or add --force.")
    if any(journal.exists() for journal in _journal_files(destination)):
        raise CannotStart(f"{destination} is a database in use. Choose another name.")
    with _checked_copy(database, beside=destination) as copy:
        copy.replace(destination)


def restore(backup: Path, database: Path, *, replace: bool) -> Path | None:
    """Make the backup the database. Gives the name under which the old one is kept, if any."""
    _refuse_own_files(database, backup)
    with claim_file(database):
        if database.exists() and not replace:
            raise CannotStart(f"{database} exists. Add --force to set it aside and replace it.")
        with _checked_copy(backup, beside=database) as copy:
            _give_to_owner(copy, database)
            kept = _set_aside(database.resolve())
            copy.replace(database.resolve())
    return kept


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection to a database that this version of Dicehall can open."""
    if not path.is_file():
        raise CannotStart(f"There is no database at {path}.")
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True)) as source:
            source.execute("PRAGMA query_only=ON")
            tables = {name for (name,) in source.execute("SELECT name FROM sqlite_master")}
            if not {"alembic_version", "changes"} <= tables:
                raise CannotStart(f"{path} is not a Dicehall database.")
            for (revision,) in source.execute("SELECT version_num FROM alembic_version"):
                schema.require_known(revision)
            yield source
    except sqlite3.Error as error:
        raise CannotStart(f"Cannot copy {path}: {error}.") from None


@contextmanager
def _checked_copy(path: Path, *, beside: Path) -> Iterator[Path]:
    """A copy under a passing name, so that a failure never leaves half of one in place."""
    folder = beside.resolve().parent
    try:
        with scratch_file(folder) as copy:
            with reading(path) as source, closing(sqlite3.connect(copy)) as target:
                source.backup(target)  # in one step, so one snapshot; writers are not held up
                target.execute("PRAGMA journal_mode=DELETE")
                (verdict,) = target.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise CannotStart(f"{path} is damaged: {' '.join(verdict.split())}.")
            yield copy
        _sync(folder)
    except OSError as error:
        raise CannotStart(f"Cannot write {beside}: {error.strerror}.") from None


def _give_to_owner(copy: Path, database: Path) -> None:
    """Restored by root, the file must still belong to the user that the server runs as."""
    if sys.platform != "win32" and database.exists():
        before = database.stat()
        with suppress(PermissionError):
            os.chown(copy, before.st_uid, before.st_gid)


def _set_aside(database: Path) -> Path | None:
    # A log left beside the restored file would be replayed into it.
    existed = database.exists()
    kept = Path(f"{database}.replaced-{time.strftime('%Y%m%dT%H%M%S', time.gmtime())}")
    while kept.exists():
        kept = Path(f"{kept}+")
    for old, new in zip(
        [database, *_journal_files(database)], [kept, *_journal_files(kept)], strict=True
    ):
        if old.exists():
            old.rename(new)
    return kept if existed else None


def _journal_files(database: Path) -> list[Path]:
    return [Path(f"{database}{suffix}") for suffix in _JOURNAL_SUFFIXES]


def _refuse_own_files(database: Path, other: Path) -> None:
    own = database.resolve()
    if other.resolve() in (own, Path(f"{own}.lock"), *_journal_files(own)):
        raise CannotStart(f"{other} is the database itself, or a part of it.")


def _sync(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

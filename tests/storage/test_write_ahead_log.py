import os
import sqlite3
from contextlib import closing, suppress

import pytest

from dicehall.settings import Settings
from dicehall.storage import open_database
from dicehall.storage.write_ahead_log import FEWEST_WRITES
from tests.support.wire import eventually


@pytest.fixture
async def db(tmp_path):
    database = open_database(Settings(database=f"sqlite:///{tmp_path}/small.db"))
    yield database
    await database.close()


async def write_enough(db):
    await db.write(lambda conn: conn.exec_driver_sql("CREATE TABLE numbers (n)"))
    for number in range(FEWEST_WRITES - 1):
        await db.write(lambda c, n=number: c.exec_driver_sql(f"INSERT INTO numbers VALUES ({n})"))


def count(address):
    with closing(sqlite3.connect(address, uri=True)) as conn, suppress(sqlite3.DatabaseError):
        return conn.execute("SELECT count(*) FROM numbers").fetchone()[0]


async def test_the_log_is_copied_long_before_a_commit_would_have_to(db):
    await write_enough(db)
    without_the_log = f"file:{db.path}?immutable=1"
    await eventually(lambda: (count(without_the_log) or 0) >= FEWEST_WRITES - 2)


async def test_a_copy_that_fails_is_reported_and_loses_nothing(db, monkeypatch, caplog):
    def full(_):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    await write_enough(db)
    await eventually(lambda: "No space left" in caplog.text)
    await db.write(lambda conn: conn.exec_driver_sql("INSERT INTO numbers VALUES (0)"))
    assert count(f"file:{db.path}") == FEWEST_WRITES

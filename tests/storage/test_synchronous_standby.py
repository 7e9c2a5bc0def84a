"""A commit that waits for a synchronous standby is seen by nobody, even after its deadline."""

import asyncio
from contextlib import closing

import pytest
from sqlalchemy import text

from dicehall.errors import Unavailable
from dicehall.settings import Settings
from dicehall.storage import open_database
from tests.support.services import Postgres
from tests.support.wire import eventually

WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"


async def test_a_deadline_does_not_make_an_unreplicated_commit_visible(monkeypatch):
    with closing(Postgres()) as postgres:
        url = postgres.new_database()
        name = url.rpartition("/")[2]
        postgres.sql("CREATE TABLE notes (n int)", name)
        postgres.sql("ALTER SYSTEM SET synchronous_standby_names = 'absent'")
        postgres.stop()
        postgres.start()
        db = open_database(Settings(database=url, database_seconds=600))

        loop, deadlines = asyncio.get_running_loop(), []
        call_later = loop.call_later

        def note_deadlines(delay, callback, *arguments, **options):
            if callback.__name__ == "expire":
                deadlines.append(callback)
            return call_later(delay, callback, *arguments, **options)

        monkeypatch.setattr(loop, "call_later", note_deadlines)

        def insert(conn):
            conn.execute(text("INSERT INTO notes VALUES (1)"))

        writes = [asyncio.ensure_future(write(insert)) for write in (db.write, db.write_one)]
        await eventually(lambda: postgres.sql(WAITING) == "2")
        for expire in deadlines:
            expire()
        for write in writes:
            with pytest.raises(Unavailable):
                await write
        await db.close()

        assert postgres.sql(WAITING) == "2"
        assert postgres.sql("SELECT count(*) FROM notes", name) == "0"

import asyncio

import pytest
from sqlalchemy import select, text

from dicehall.errors import Unavailable
from dicehall.settings import Settings
from dicehall.storage import after_commit, before_commit, open_database
from dicehall.storage.changes import Overtaken
from dicehall.storage.tables.matches import changes
from dicehall.storage.writer import MAX_BATCH, Writer


def row(match, seq=1):
    return match, seq, 0, "[]"


def append(writer, row, also=None):
    done = asyncio.get_running_loop().create_future()
    writer.append(row, also, lambda e: done.set_exception(e) if e else done.set_result(None))
    return done


async def stored(db):
    return sorted(await db.read(lambda conn: conn.scalars(select(changes.c.match_id)).all()))


async def test_appends_that_wait_together_share_one_commit(db):
    writer, commits = Writer(db, 1000), []
    note = lambda _, items: commits.append(len(items))  # noqa: E731
    also = lambda conn: before_commit(conn, note, None)  # noqa: E731
    await asyncio.gather(*(append(writer, row(f"m{n}"), also) for n in range(100)))
    assert (len(await stored(db)), commits) == (100, [100])


async def test_a_single_statement_leaves_no_transaction_open(db):
    first = {"match_id": "a", "first_seq": 1, "at": 0, "events": "[]"}
    connection = await db.write_one(lambda conn: conn.execute(changes.insert(), first).connection)
    assert not connection.in_transaction()
    await append(Writer(db, 1), row("b"), lambda _: None)
    assert await stored(db) == ["a", "b"]


async def test_a_bad_append_fails_alone_and_leaves_nothing(db):
    writer, told = Writer(db, 1000), []

    def tell(conn):
        after_commit(conn, lambda: told.append("a"))

    def fail(conn):
        after_commit(conn, lambda: told.append("c"))
        raise ValueError

    await append(writer, row("b"))
    appends = [(row("a"), tell), (row("b"), None), (row("c"), fail), (row("d"), None)]
    outcomes = await asyncio.gather(*(append(writer, *a) for a in appends), return_exceptions=True)
    assert [type(each) for each in outcomes] == [type(None), Overtaken, ValueError, type(None)]
    assert (await stored(db), told) == (["a", "b", "d"], ["a"])


async def test_a_full_queue_is_refused_rather_than_grown(db):
    writer = Writer(db, 2)
    accepted = [append(writer, row("a")), append(writer, row("b"))]
    with pytest.raises(Unavailable):
        append(writer, row("c"))
    await asyncio.gather(*accepted)
    await append(writer, row("c"))
    assert await stored(db) == ["a", "b", "c"]


async def test_a_caller_that_goes_away_does_not_lose_what_follows_the_commit(db):
    committed = asyncio.Event()

    def work(conn):
        conn.execute(text("INSERT INTO changes VALUES ('a', 1, 0, '[]')"))
        after_commit(conn, committed.set)

    caller = asyncio.create_task(db.write(work))
    await asyncio.sleep(0)
    caller.cancel()
    await asyncio.wait_for(committed.wait(), 30)
    assert await stored(db) == ["a"]


@pytest.mark.parametrize("count", [1, 2, 3, 5, MAX_BATCH - 1, MAX_BATCH, MAX_BATCH + 1])
async def test_a_batch_of_any_size_stores_its_rows_and_no_others(db, count):
    writer = Writer(db, 1000)
    rows = [(f"m{n:03}", n + 1, 2**40 + n, f'["Zoë\'s {n}"]') for n in range(count)]
    await asyncio.gather(*(append(writer, each) for each in rows))
    assert sorted(await db.read(lambda conn: conn.execute(select(changes)).all())) == rows


async def test_a_clash_among_plain_moves_fails_alone(db):
    writer = Writer(db, 1000)
    await append(writer, row("c"))
    outcomes = await asyncio.gather(
        *(append(writer, row(m)) for m in "abcd"), return_exceptions=True
    )
    assert [type(each) for each in outcomes] == [type(None), type(None), Overtaken, type(None)]
    assert await stored(db) == ["a", "b", "c", "d"]


async def test_a_transaction_after_a_lone_statement_is_still_all_or_nothing(db):
    def fail(conn):
        conn.execute(text("INSERT INTO changes VALUES ('b', 1, 0, '[]')"))
        raise ValueError("no")

    await append(Writer(db, 1), row("a"))
    with pytest.raises(ValueError, match="no"):
        await db.write(fail)
    assert await stored(db) == ["a"]


async def test_closing_finishes_what_has_begun_and_takes_nothing_more(database_url, db):
    closing = open_database(Settings(database=database_url))
    insert = text("INSERT INTO changes VALUES ('a', 1, 0, '[]')")
    begun = asyncio.create_task(closing.write(lambda conn: conn.execute(insert).rowcount))
    await asyncio.sleep(0)
    await closing.close()
    assert (await begun, await stored(db)) == (1, ["a"])
    with pytest.raises(Unavailable, match="stopping"):
        await stored(closing)

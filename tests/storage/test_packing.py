"""A packed log reads as it did, and still refuses a change that comes too late."""

import asyncio
import base64
import zlib
from functools import partial
from types import SimpleNamespace

import orjson
import pytest

from dicehall.matches import queries
from dicehall.matches.length import MAX_EVENTS
from dicehall.settings import Settings
from dicehall.storage import change_queries, open_database, packing
from dicehall.storage.changes import Overtaken, insert_changes
from dicehall.storage.packs import pack, unpack
from dicehall.storage.writer import Writer
from tests.storage.test_long_past import PAGE, work_of
from tests.storage.test_writer import append
from tests.support.packing import add_match, log_of, packed_changes, with_rows
from tests.support.races import PostgresLock

LATE = [("m", 3, 0, "[]")]
FIRST_FORMAT = base64.b64decode("WCi5wNKZA1ohZ2huaWFkaGJqaWIBSsYInrER3Coyog/JoUZwhyIqjdpYACXcJOc=")


@pytest.fixture
async def db(database_url):
    database = open_database(Settings(database=database_url, database_seconds=600))
    yield database
    await database.close()


@pytest.fixture
async def shared(postgres_url):
    """PostgreSQL, with an ended match `m` of five changes."""
    database = open_database(Settings(database=postgres_url, database_seconds=600))
    await database.write(partial(add_match, log_of("m", 5)))
    yield database
    await database.close()


def whole_log(conn):
    return change_queries.read(conn, "m", 1)


async def batches(db):
    window = await db.read(partial(packing.read_window, after="", now=10, wait=1))
    return list(packing.batches(window))


async def pack_all(db):
    for batch in await batches(db):
        await packing.pack_batch(db, batch)


async def storing(db):
    """The transaction that stores the packs of the one batch that there is."""
    [batch] = await batches(db)
    joined = await db.read(partial(packing.read_batch, batch))
    return partial(packing.store, batch, packing.compress(joined))


def test_a_pack_of_the_first_format_is_read_for_ever():
    assert unpack(FIRST_FORMAT) == [
        (1, 1798214594817, '[{"seq":1,"type":"created","game":"poker_dice","options":{}}]'),
        (2, 1798214594832, '[{"seq":2,"type":"abandoned"}]'),
    ]


def test_a_pack_reads_in_order_however_the_database_joined_its_rows():
    assert unpack(pack("10,9", "5,6", "[10]\x1e[9]")) == [(9, 6, "[9]"), (10, 5, "[10]")]


@pytest.mark.parametrize("damaged", [FIRST_FORMAT[:-1], FIRST_FORMAT[:-1] + b"?"])
def test_a_damaged_pack_is_an_error_and_never_a_shorter_log(damaged):
    with pytest.raises(zlib.error):
        unpack(damaged)


def check_readers(rows, conn):
    """Against answers worked out from the rows as they were written."""
    logged = [(first, at, orjson.loads(text)) for _, first, at, text in rows]
    events = [event for *_, change in logged for event in change]
    assert change_queries.read(conn, "m", 1) == [row[1:] for row in rows]
    assert queries.read_log(conn, "m") == events
    assert queries.read_heads(conn, ["m"]) == [("m", 0, rows[-1][1])]
    assert queries.read_first_seat(conn, "m") == 1
    assert queries.find_change(conn, "m", type="started", first_seat=1) == logged[-2][2]
    assert queries.find_change(conn, "m", type="rolled", seq=1) == logged[9][2]  # "seq":19
    assert queries.find_change(conn, "m", type="left") == []
    for after in range(len(events) + 2):
        later = [(at, change) for first, at, change in logged if first > after]
        for limit in (1, 6):
            assert queries.read_events(conn, "m", after, limit) == events[after : after + limit]
            assert queries.read_page(conn, "m", after, limit) == later[:limit]
        exactly = [event for first, _, change in logged if first == after for event in change]
        assert queries.read_change(conn, "m", after) == exactly
        texts = [text[1:-1] for _, first, _, text in rows if after <= first <= after + 5]
        assert queries.read_text(conn, "m", after, after + 5) == ",".join(texts)


async def test_every_reader_gives_the_same_before_during_and_after_packing(db, monkeypatch):
    monkeypatch.setattr(packing, "SPAN", 4)
    # Changes straddle the ends of packs, and one is so long that a span has none.
    rows = log_of("m", 24, sizes=(1, 2, 1, 1, 9, 1, 1, 1, 1, 2, 1, 3))
    rows[-2] = (*rows[-2][:3], '[{"seq":21,"type":"started","first_seat":1}]')
    for log in (log_of("l", 6), rows, log_of("n", 6)):
        await db.write(partial(add_match, log))
    steps = await batches(db)
    for some in ([], steps[:2], steps[2:]):
        for batch in some:
            await packing.pack_batch(db, batch)
        await db.read(partial(check_readers, rows))
    assert (await with_rows(db), await packed_changes(db)) == (set(), len(rows) + 12)


async def test_the_longest_log_is_packed_in_small_steps_and_read_a_pack_at_a_time(db, monkeypatch):
    rows = log_of("m", MAX_EVENTS, sizes=(1, 3, 12))
    await db.write(partial(add_match, rows))
    await pack_all(db)
    opened = []
    monkeypatch.setattr(change_queries, "unpack", lambda data: opened.append(1) or unpack(data))

    def by_pages(conn):
        events = []
        while page := queries.read_events(conn, "m", len(events), 250):
            assert 1 <= len(opened) <= 2
            opened.clear()
            events += page
        return events

    assert await db.read(by_pages) == [event for row in rows for event in orjson.loads(row[3])]
    assert await with_rows(db) == set()


def test_no_transaction_packs_more_than_a_batch_of_rows():
    ended = {f"m{n:03}": n * 37 % 600 + 1 for n in range(200)}
    packed = {match_id: [] for match_id in ended}
    for ids, first in packing.batches(packing.Window("", "", ended, 700)):
        seqs = {each: range(first, ended[each] + 1)[: packing.SPAN] for each in ids}
        assert 0 < sum(map(len, seqs.values())) <= 700
        for each in ids:
            packed[each] += seqs[each]
    assert packed == {each: list(range(1, last + 1)) for each, last in ended.items()}


async def test_sqlite_packs_fewer_rows_at_once_when_they_are_scattered(db, backend, monkeypatch):
    logs = [log_of(match_id, 100) for match_id in "abcd"]
    for log in logs:
        await db.write(partial(add_match, log[:1]))
    for log in logs:
        await db.write(partial(insert_changes, log[1:]))
    assert [ids for ids, _ in await batches(db)] == [list("abcd")]
    monkeypatch.setattr(packing, "SCATTERED", 200)
    expected = [list("ab"), list("cd")] if backend == "sqlite" else [list("abcd")]
    assert [ids for ids, _ in await batches(db)] == expected


async def test_looking_for_ended_matches_costs_the_same_however_long_their_logs(db):
    def look(conn):
        return packing.read_window(conn, "", 10, 1).ended or range(PAGE)

    for match_id in "abc":
        await db.write(partial(add_match, log_of(match_id, 2), finished_at=None))
    short = await db.read(partial(work_of, look))
    for match_id in "abc":
        await db.write(partial(insert_changes, log_of(match_id, 250)[2:]))
    assert 0 < await db.read(partial(work_of, look)) <= 2 * short


async def test_a_change_that_is_in_a_pack_is_refused_and_fails_alone(db):
    rows = log_of("m", 5)
    await db.write(partial(add_match, rows))
    await pack_all(db)
    writer, sent = Writer(db, 100), [*log_of("l", 1), *rows, *log_of("n", 1)]
    outcomes = await asyncio.gather(*(append(writer, row) for row in sent), return_exceptions=True)
    assert list(map(type, outcomes)) == [type(None), *[Overtaken] * 5, type(None)]
    assert await with_rows(db) == {"l", "n"}


@pytest.mark.parametrize("how", ["write_one", "write"])
@pytest.mark.parametrize("commits", [True, False])
async def test_a_change_that_waits_for_the_packing_of_its_row_is_refused(shared, how, commits):
    store = await storing(shared)

    def store_and_wait(conn):
        store(conn)
        lock.wait(conn)
        if not commits:
            raise ValueError

    async with PostgresLock(SimpleNamespace(db=shared)) as lock:
        stored = asyncio.create_task(shared.write(store_and_wait))
        await lock.blocked(1)
        late = asyncio.create_task(getattr(shared, how)(partial(insert_changes, LATE)))
        await lock.blocked(2)
    outcomes = await asyncio.gather(stored, late, return_exceptions=True)
    assert list(map(type, outcomes)) == [type(None) if commits else ValueError, Overtaken]
    assert await with_rows(shared) == (set() if commits else {"m"})


async def test_a_change_whose_statement_began_before_the_packing_is_refused(shared):
    async with PostgresLock(SimpleNamespace(db=shared)) as lock:
        # The statement waits at an earlier row of its batch, which another transaction holds.
        def hold_and_give_up(conn):
            insert_changes(log_of("l", 1), conn)
            lock.wait(conn)
            raise ValueError

        holder = asyncio.create_task(shared.write(hold_and_give_up))
        await lock.blocked(1)
        both = partial(insert_changes, log_of("l", 1) + LATE)
        late = asyncio.create_task(shared.write_one(both))
        await lock.blocked(2)
        await pack_all(shared)
    outcomes = await asyncio.gather(holder, late, return_exceptions=True)
    assert (list(map(type, outcomes)), await with_rows(shared)) == ([ValueError, Overtaken], set())


async def test_a_change_between_the_two_steps_of_packing_is_refused(shared):
    store = await storing(shared)
    with pytest.raises(Overtaken):
        await shared.write_one(partial(insert_changes, LATE))
    await shared.write(store)
    assert await shared.read(whole_log) == [row[1:] for row in log_of("m", 5)]


async def test_two_nodes_that_pack_one_match_at_once_leave_one_pack(shared):
    store = await storing(shared)
    async with PostgresLock(SimpleNamespace(db=shared)) as lock:
        first = asyncio.create_task(shared.write(lambda conn: (store(conn), lock.wait(conn))))
        await lock.blocked(1)
        second = asyncio.create_task(shared.write(store))
        await lock.blocked(2)
        during = await shared.read(whole_log)
    await asyncio.gather(first, second)
    assert await shared.read(whole_log) == during == [row[1:] for row in log_of("m", 5)]
    assert (await with_rows(shared), await packed_changes(shared)) == (set(), 5)


async def test_a_transaction_that_reads_while_packing_commits_misses_nothing(shared, monkeypatch):
    monkeypatch.setattr(packing, "SPAN", 2)
    await packing.pack_batch(shared, (await batches(shared))[0])
    async with PostgresLock(SimpleNamespace(db=shared)) as lock:

        def read_slowly(conn):
            monkeypatch.setattr(change_queries, "unpack", lambda d: lock.wait(conn) or unpack(d))
            return whole_log(conn)

        reading = asyncio.create_task(shared.write(read_slowly))
        await lock.blocked(1)
        await pack_all(shared)
    assert await reading == [row[1:] for row in log_of("m", 5)]

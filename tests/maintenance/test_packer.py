"""The job that packs ended matches, as players and operators meet it."""

import asyncio
from functools import partial

import pytest

from dicehall.errors import Unavailable
from dicehall.games.verify import verify
from dicehall.storage import packing
from tests.support.operating import command
from tests.support.packing import add_match, log_of, packed_changes, with_rows
from tests.support.wire import RESIGN, ROLL

LONG = 3600
"""Far longer than a test, so that only skipped time brings a pass or makes a match old enough."""


@pytest.fixture
async def nodes(serve, postgres_url, redis):
    settings = {"bus": redis.url, "pack_after_seconds": LONG, "database_seconds": 600}
    return [await serve(database=postgres_url, **settings) for _ in range(2)]


async def resigned_table(server):
    match, ada, ben = await server.table()
    rolled = await ada.act(match, ROLL, 3)
    return match, ada, ben, [rolled["events"], (await ben.act(match, RESIGN))["events"]]


async def readings(match, ada, ben):
    path = f"/v1/matches/{match}"
    paths = [path, f"{path}/record", f"{path}/events?after=2&limit=2", "/v1/me/matches"]
    socket = await ada.socket()
    return [
        *[(await ada.request("GET", each)).raise_for_status().content for each in paths],
        await socket.subscribe(match, after=0),
        await ada.act(match, ROLL, 3),
        await ben.act(match, RESIGN),
    ]


@pytest.mark.both_databases
async def test_only_a_match_that_ended_a_while_ago_is_packed_and_nobody_can_tell(serve):
    server = await serve(pack_after_seconds=LONG)
    match, ada, ben, made = await resigned_table(server)
    live, *_ = await server.table()
    before = await readings(match, ada, ben)
    await server.pass_time(LONG / 2)
    recent, *_ = await resigned_table(server)
    assert await with_rows(server.db) == {match, live, recent}

    await server.pass_time(LONG / 2 + 1)
    assert await with_rows(server.db) == {live, recent}
    after = await readings(match, ada, ben)
    assert after == before
    assert [answer["events"] for answer in after[-2:]] == made
    assert verify(await ada.get(f"/v1/matches/{match}/record")).dice == 5


async def test_a_node_that_slept_through_the_end_and_the_packing_adds_nothing(nodes):
    awake, asleep = nodes
    match, ada, ben = await awake.table()
    reached, woken, attempt = asyncio.Event(), asyncio.Event(), asleep.db._attempt

    async def frozen_if_a_move(engine, work):
        if engine in (asleep.db._moves, asleep.db._lone_moves):
            reached.set()
            await woken.wait()
        return await attempt(engine, work)

    asleep.db._attempt = frozen_if_a_move
    late = asyncio.create_task(ada.on(asleep).act_refused(match, ROLL))
    await reached.wait()
    await ben.act(match, RESIGN)
    events = await ada.events(match)
    await awake.pass_time(LONG + 1)
    assert await with_rows(awake.db) == set()
    woken.set()
    assert await late == (409, "match_over")
    assert (await ada.on(asleep).events(match), await with_rows(awake.db)) == (events, set())


@pytest.mark.both_databases
async def test_a_pass_goes_on_after_a_restart_and_the_next_finds_what_it_dropped(
    serve, monkeypatch
):
    monkeypatch.setattr(packing, "WINDOW", 2)
    server = await serve(pack_after_seconds=LONG)
    # Whole windows of matches in play, and one that ended by a clock that was far ahead.
    ends = {"a": None, "b": None, "c": 0, "d": 0, "e": None, "f": 0, "g": 2**50, "h": None}
    for match, end in ends.items():
        await server.db.write(partial(add_match, log_of(match, 3), finished_at=end))

    async def fail(*_):
        raise Unavailable("The database is away.")

    with monkeypatch.context() as patch:
        patch.setattr(packing, "pack_batch", fail)
        with pytest.raises(Unavailable):
            await server.hall.packer.finish_pass()
    await server.restart()
    for _ in range(2):  # the second time, it is resting
        await server.hall.packer.finish_pass()
        assert await with_rows(server.db) == set("abcdeh")
    await server.pass_time(LONG + 1)
    assert await with_rows(server.db) == set("abeh")


async def test_nodes_share_a_pass_and_pack_each_match_once(nodes, monkeypatch):
    monkeypatch.setattr(packing, "WINDOW", 2)
    for match in "abcdefg":
        await nodes[0].db.write(partial(add_match, log_of(match, 3)))
    taken, pack_batch = [], packing.pack_batch
    monkeypatch.setattr(packing, "pack_batch", lambda *a: taken.extend(a[1].ids) or pack_batch(*a))
    await asyncio.gather(*(node.hall.packer.finish_pass() for node in nodes))
    assert (sorted(taken), await packed_changes(nodes[0].db)) == (list("abcdefg"), 21)


async def test_a_half_packed_log_moves_to_postgres(serve, sqlite_url, postgres_url, monkeypatch):
    monkeypatch.setattr(packing, "SPAN", 2)
    old = await serve(pack_after_seconds=LONG)
    match, ada, ben, _ = await resigned_table(old)
    before = await readings(match, ada, ben)
    await packing.pack_batch(old.db, packing.Batch([match], 1))
    await old.close()
    await command("copy-database", sqlite_url, postgres_url)
    new = await serve(database=postgres_url, pack_after_seconds=LONG)
    assert (await with_rows(new.db), await packed_changes(new.db)) == ({match}, 2)
    assert await readings(match, ada.on(new), ben.on(new)) == before

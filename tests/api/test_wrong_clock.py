"""The server's clock is wrong for a moment, and is then set right."""

from datetime import datetime

import pytest
from sqlalchemy import select, update

from dicehall.core.jobs import Jobs
from dicehall.core.uptime import BEAT, Uptime
from dicehall.deals.closing import stop_attempts
from dicehall.settings import Settings
from dicehall.storage import open_database
from dicehall.storage.tables.deals import deals
from dicehall.storage.tables.matches import matches
from dicehall.times import DAY
from tests.support.deals import new_deal
from tests.support.online import notices_of
from tests.support.receivers import LOOPBACK, all_sent, listen  # noqa: F401
from tests.support.tournaments import Cup
from tests.support.wire import ROLL, eventually, quick_move

HOUR = DAY // 24
MINUTE = {"turn_seconds": 60}


async def timed_out(server, match):
    return "timed_out" in [event["type"] for event in await server.nobody.events(match)]


@pytest.mark.parametrize("restart", [False, True], ids=["running", "restarted"])
@pytest.mark.parametrize("error", [DAY, -DAY], ids=["fast", "slow"])
async def test_clocks_run_again_once_the_time_is_right(server, error, restart):
    untouched, _, _ = await server.table(clock=MINUTE)
    moved, ada, _ = await server.table(clock=MINUTE)
    server.clock.skipped += error
    await server.settle()
    await ada.act(moved, quick_move((await ada.act(moved, ROLL))["state"]))
    made, _, _ = await server.table(clock=MINUTE)
    await server.settle()
    if restart:
        await server.stop()
    server.clock.skipped -= error
    if restart:
        await server.start()
    await server.settle()
    await server.pass_time(2)

    for match in (untouched, moved, made):
        deadline = datetime.fromisoformat((await ada.state(match))["deadline"]).timestamp()
        assert 30 < deadline - server.clock() / 1000 <= 61
        assert not await timed_out(server, match)
    await server.pass_time(62)
    assert [await timed_out(server, match) for match in (untouched, moved, made)] == [True] * 3


async def test_the_time_is_set_back_only_once_no_node_is_still_ahead(database_url):
    db, now = open_database(Settings(database=database_url)), 10 * DAY
    right = Uptime(db, lambda: now, Jobs())
    fast = Uptime(db, lambda: now + DAY, Jobs())

    async def run(*nodes):
        nonlocal now
        for _ in range(6):
            now += BEAT
            for node in nodes:
                await node.beat()

    await right.start()
    await run(fast, right)
    assert (right.setback, len(right.outages)) == (None, 1)
    await run(right)
    await db.close()
    assert right.known_until == now
    assert right.after(10 * DAY - 1000, 60_000) < now + 60_000


async def test_a_node_that_is_ahead_is_not_taken_for_an_earlier_fast_clock(database_url):
    db, now, error = open_database(Settings(database=database_url)), 10 * DAY, HOUR
    right = Uptime(db, lambda: now, Jobs())
    wrong = Uptime(db, lambda: now + error, Jobs())
    await wrong.start()
    error = 0
    await wrong.beat()
    now, error = now + HOUR // 2, 20_000
    await wrong.beat()
    await right.beat()
    await db.close()
    assert right.setback == (10 * DAY + HOUR, 10 * DAY)
    assert right.after(now + error, 60_000) == now + error + 60_000


async def test_work_that_was_put_off_by_a_fast_clock_goes_on_when_it_is_set_right(serve, listen):  # noqa: F811
    server, receiver = await serve(webhook_networks=LOOPBACK), await listen()
    server.clock.skipped += HOUR
    await server.settle()
    arena = await Cup.offline(server, "arena", "AB", duration_seconds=600)
    match, ada, bo = await server.table()
    webhook = await ada.post("/v1/me/webhooks", {"url": receiver.url})
    test = f"/v1/me/webhooks/{webhook['id']}/test"
    await ada.post(test)
    await all_sent(server)
    await new_deal(ada)
    await bo.post("/v1/queue", {"game": "farkle"})
    await ada.act(match, quick_move((await ada.act(match, ROLL))["state"]))
    await server.stop()
    db, now = open_database(server.settings), server.clock()
    await db.write(lambda conn: stop_attempts(conn, now))
    await db.close()

    server.clock.skipped -= HOUR
    await server.start()
    await server.settle()
    await server.pass_time(2)
    await server.pass_time(31)

    await ada.post(test)
    await all_sent(server)
    await eventually(lambda: notices_of(bo, "your_turn"))
    await eventually(lambda: notices_of(bo, "queue_dropped"))
    assert await server.db.read(lambda conn: conn.scalar(select(deals.c.status))) == "closed"

    async def arena_has_its_own_time_left():
        ends_at = datetime.fromisoformat((await arena.state())["ends_at"]).timestamp()
        return 0 < ends_at - server.clock() / 1000 < 600

    await eventually(arena_has_its_own_time_left)
    await arena.result("A")
    await eventually(arena.open)


async def test_a_clock_that_started_while_the_time_was_fast_gives_later_turns_in_full(server):
    server.clock.skipped += HOUR
    await server.settle()
    match, ada, _ = await server.table(clock=MINUTE)
    started = update(matches).values(clock_from=server.clock())
    await server.db.write(lambda conn: conn.execute(started).close())
    await server.restart(down_for=-HOUR / 1000)
    await server.settle()
    await server.pass_time(2)
    await server.pass_time(10)

    state = (await ada.act(match, quick_move((await ada.act(match, ROLL))["state"])))["state"]

    began = datetime.fromisoformat((await ada.events(match))[-1]["at"])
    assert (datetime.fromisoformat(state["deadline"]) - began).total_seconds() >= 60

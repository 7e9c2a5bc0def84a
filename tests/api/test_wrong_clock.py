"""The server's clock is wrong for a moment, and is then set right."""

from datetime import datetime

import pytest

from dicehall.core.jobs import Jobs
from dicehall.core.uptime import BEAT, Uptime
from dicehall.settings import Settings
from dicehall.storage import open_database
from dicehall.times import DAY
from tests.support.wire import ROLL, quick_move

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

"""The server's clock is wrong for a moment, and is then set right."""

from datetime import datetime

import pytest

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

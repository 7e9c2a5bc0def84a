"""Two nodes each decide a change from the same state. The log's key lets only the first in."""

import asyncio

import pytest

from tests.support.races import Checkpoint
from tests.support.wire import ROLL, eventually


@pytest.mark.parametrize(
    ("first", "code", "logged"),
    [("move", None, ["rolled"]), ("time-out", "stale_seq", ["timed_out", "scored"])],
)
async def test_of_a_move_and_a_time_out_the_first_to_commit_stands(nodes, first, code, logged):
    match, ada, _ = await nodes[0].table(clock={"turn_seconds": 60})
    await nodes[0].hall.core.jobs.close()  # so that only the other node looks at the clock
    with Checkpoint() as move, Checkpoint() as time_out:
        move.before_commit(nodes[0])
        time_out.before_commit(nodes[1])
        sweeping = asyncio.create_task(nodes[1].pass_time(61))
        await time_out.reached()
        body = {"action": ROLL, "seq": 3}
        moving = asyncio.create_task(ada.request("POST", f"/v1/matches/{match}/actions", body))
        await move.reached()
        (move if first == "move" else time_out).open()

        async def committed():
            # The loser's node would answer only once its own change is let through.
            return len(await ada.on(nodes[0 if first == "move" else 1]).events(match)) > 3

        await eventually(committed)
    await sweeping
    assert (await moving).json().get("code") == code
    assert [event["type"] for event in (await ada.events(match))[3:]] == logged

from datetime import datetime

import pytest

from dicehall.games.verify import verify
from tests.support.races import in_order
from tests.support.servers import FixedChance
from tests.support.wire import OPEN, ROLL, eventually, quick_move

MINUTE = {"turn_seconds": 60}
SALTED = {**ROLL, "salt": "abc"}  # 3 2 2 2 3 2, with the fixed secret


def seconds(time):
    return datetime.fromisoformat(time).timestamp()


async def since(player, match, seq):
    return (await player.events(match))[seq:]


@pytest.fixture
async def server(serve):
    return await serve(FixedChance())


async def test_a_time_out_scores_the_best_box_or_a_zero_with_nobody_connected(server):
    match, ada, _ = await server.table(clock=MINUTE)
    await ada.act(match, SALTED)
    await server.pass_time(30)
    assert await since(ada, match, 4) == []
    await server.pass_time(31)
    await server.pass_time(61)
    seen = [
        (e["type"], e["seat"], e.get("category"), e.get("points"))
        for e in await since(ada, match, 4)
    ]
    assert seen == [
        ("timed_out", 0, None, None),
        ("scored", 0, "full_house", 25),
        ("timed_out", 1, None, None),
        ("scored", 1, "ones", 0),
    ]


async def test_in_farkle_a_time_out_loses_the_turns_points(server):
    match, ada, _ = await server.table("farkle", clock=MINUTE)
    await ada.act(match, SALTED)
    await server.pass_time(61)
    state = await ada.state(match)
    assert (state["turn"], state["seats"][0]["total"], state["table"]["dice"]) == (1, 0, [])


@pytest.mark.parametrize(("allowance", "restored"), [(60, 15), (10, 10)])
async def test_a_late_roll_restores_the_deadline_and_an_early_one_does_not(
    server, allowance, restored
):
    match, ada, _ = await server.table(clock={"turn_seconds": allowance})
    started = seconds((await ada.events(match))[-1]["at"])
    assert seconds((await ada.state(match))["deadline"]) >= started + allowance - 0.001
    if allowance > restored:
        early = await ada.act(match, ROLL)
        assert seconds(early["state"]["deadline"]) > seconds(early["events"][0]["at"]) + 30
    await server.pass_time(allowance - 8)
    late = await ada.act(match, ROLL)
    left = seconds(late["state"]["deadline"]) - seconds(late["events"][0]["at"])
    assert left == pytest.approx(restored, abs=0.002)


async def test_three_time_outs_in_a_row_forfeit_and_a_move_resets_the_count(server):
    match, ada, bo = await server.table(clock=MINUTE)

    async def bo_plays_a_turn():
        state = (await bo.act(match, ROLL))["state"]
        await bo.act(match, quick_move(state))

    for turn in range(5):
        if turn == 2:
            await ada.act(match, ROLL)
        await server.pass_time(61)
        if turn < 4:
            await bo_plays_a_turn()
    forfeits = [e["forfeit"] for e in await ada.events(match) if e["type"] == "timed_out"]
    assert forfeits == [False, False, False, False, True]
    assert (await ada.state(match))["result"] == {"winners": [1], "reason": "timed_out"}
    verify(await ada.get(f"/v1/matches/{match}/record"))


async def test_a_match_in_which_nobody_moves_is_abandoned(server):
    match, ada, _ = await server.table("farkle", clock=MINUTE)
    for _ in range(5):
        await server.pass_time(61)
    state = await ada.state(match)
    assert (state["status"], state["result"]["winners"], state["deadline"]) == (
        "abandoned",
        [],
        None,
    )
    assert (await ada.get("/v1/me/stats"))["farkle"]["played"] == 0
    verify(await ada.get(f"/v1/matches/{match}/record"))


async def test_a_move_that_gets_in_just_ahead_of_its_time_out_stands(server):
    match, ada, _ = await server.table(clock=MINUTE)
    moved, _ = await in_order(server, match, ada.act(match, ROLL, 3), server.pass_time(61))
    assert [event["type"] for event in moved["events"]] == ["rolled"]
    assert await since(ada, match, 3) == moved["events"]


async def test_a_move_that_comes_just_behind_its_time_out_is_refused(server):
    match, ada, _ = await server.table(clock=MINUTE)
    move = ada.act_refused(match, ROLL, 3)
    _, refused = await in_order(server, match, server.pass_time(61), move)
    assert refused == (409, "stale_seq")
    assert [event["type"] for event in await since(ada, match, 3)] == ["timed_out", "scored"]


async def test_time_that_the_server_spent_down_is_given_back(server):
    match, ada, _ = await server.table(clock=MINUTE)
    await server.pass_time(20)
    await server.restart(down_for=3600)
    await server.settle()
    state = await ada.state(match)
    assert state["seq"] == 3
    assert 20 < seconds(state["deadline"]) - server.clock() / 1000 <= 40.5
    await server.pass_time(41)
    assert (await since(ada, match, 3))[0]["type"] == "timed_out"


async def test_a_stall_moves_the_deadline_and_subscribers_are_told(server):
    match, ada, _ = await server.table(clock=MINUTE)
    socket = await ada.socket()
    before = (await socket.subscribe(match))["state"]["deadline"]
    server.clock.skipped += 600_000
    await server.settle()
    while (
        seconds((update := await socket.next("update"))["state"]["deadline"])
        < seconds(before) + 600
    ):
        pass
    assert (update["events"], update["state"]["seq"]) == ([], 3)


async def test_waiting_and_idle_matches_expire(server):
    idle, ada, _ = await server.table()
    waiting = (await ada.create("farkle", [OPEN]))["id"]
    await server.pass_time(86_401)
    assert (await ada.state(waiting))["result"] == {"winners": [], "reason": "expired"}
    await ada.act(idle, ROLL)
    await server.pass_time(13.5 * 86_400)
    assert (await ada.state(idle))["status"] == "playing"
    await server.pass_time(86_400)
    assert (await ada.state(idle))["result"] == {"winners": [], "reason": "expired"}


async def test_a_real_clock_runs_out_by_itself(server):
    match, ada, _ = await server.table("farkle", clock={"turn_seconds": 1})
    events = await eventually(lambda: since(ada, match, 3))
    assert events[0]["type"] == "timed_out"

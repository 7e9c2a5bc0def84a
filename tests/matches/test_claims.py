"""Claiming the win from an opponent who has timed out and gone."""

import pytest

from dicehall.games.verify import Fault, verify
from tests.support.online import all_rated, members
from tests.support.wire import ROLL, eventually, quick_move, start_match

SHORT = {"turn_seconds": 60}


async def claimable(player, match):
    return (await player.get(f"/v1/matches/{match}/claim"))["seats"]


async def refused(player, match):
    assert await claimable(player, match) == []
    return await player.refused("POST", f"/v1/matches/{match}/claim", {}) == (409, "conflict")


async def take_turn(player, match):
    await player.act(match, quick_move((await player.act(match, ROLL))["state"]))


@pytest.mark.both_databases
async def test_a_claim_needs_a_time_out_and_an_empty_chair_and_its_record_verifies(server):
    ada, bo = await members(server, "Ada", "Bo")
    match = await start_match([ada, bo], rated=True, clock=SHORT)
    await take_turn(ada, match)
    assert await refused(ada, match)
    socket = await bo.socket()
    await socket.subscribe(match)
    await server.pass_time(61)
    assert await refused(ada, match)
    assert await refused(bo, match)
    await socket.close()
    assert await eventually(lambda: claimable(ada, match)) == [1]

    state = await ada.post(f"/v1/matches/{match}/claim")
    assert state["result"] == {"winners": [0], "reason": "timed_out"}
    assert len(await all_rated(server)) == 2
    record = await ada.get(f"/v1/matches/{match}/record")
    verify(record)
    record["events"][-2]["seat"] = 0
    with pytest.raises(Fault, match="had not timed out"):
        verify(record)


async def test_a_move_since_the_time_out_ends_the_claim(server):
    match, ada, bo = await server.table(clock=SHORT)
    await server.pass_time(61)
    assert await claimable(bo, match) == [0]
    await take_turn(bo, match)
    await ada.act(match, ROLL)
    assert await refused(bo, match)


async def test_a_slow_match_cannot_be_claimed(server):
    match, _, bo = await server.table(clock={"turn_seconds": 3600})
    await server.pass_time(3601)
    assert (await bo.state(match))["turn"] == 1
    assert await refused(bo, match)


async def test_at_a_larger_table_the_others_play_on(server):
    match, ada, bo, cy = await server.table("farkle", 3, clock=SHORT)
    await server.pass_time(61)
    before = await bo.state(match)
    state = await cy.post(f"/v1/matches/{match}/claim")
    assert [seat["left"] for seat in state["seats"]] == [True, False, False]
    assert (state["turn"], state["deadline"]) == (1, before["deadline"])
    await server.pass_time(61)
    assert await refused(ada, match)
    assert (await cy.post(f"/v1/matches/{match}/claim"))["result"]["winners"] == [2]
    verify(await cy.get(f"/v1/matches/{match}/record"))

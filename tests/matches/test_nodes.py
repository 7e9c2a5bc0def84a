"""Two nodes on one PostgreSQL are one service, with the bus or without it."""

import asyncio

import pytest

from tests.support.services import free_port
from tests.support.wire import OPEN, ROLL, eventually, quick_move, start_match


@pytest.fixture(params=["with the bus", "with the bus away"])
async def pair(request, postgres_url, redis, serve):
    bus = redis.url if request.param == "with the bus" else f"redis://127.0.0.1:{free_port()}"
    return [await serve(database=postgres_url, bus=bus) for _ in range(2)]


async def test_players_may_switch_nodes_between_requests(pair):
    ada, bo = await pair[0].guest(), await pair[1].guest()
    match = await start_match([ada, bo])
    sockets = [await node.nobody.socket() for node in pair]
    for socket in sockets:
        await socket.ask("subscribe", match=match, after=0)
    state = await ada.state(match)
    while state["status"] == "playing":
        here, there = pair if state["seq"] % 3 else pair[::-1]
        mover, move = (ada, bo)[state["turn"]], quick_move(state)
        answer = await mover.on(here).act(match, move, state["seq"])
        if state["seq"] % 5 == 0:
            assert await mover.on(there).act(match, move, state["seq"]) == answer
        state = answer["state"]
    for socket in sockets:
        assert await socket.events_until(match, state["seq"]) == await bo.events(match)


async def test_races_between_nodes_have_one_winner(pair):
    ada = await pair[0].guest()
    match = (await ada.create("poker_dice", [OPEN], first_seat=0))["id"]
    others = [await pair[n % 2].guest() for n in range(8)]
    joins = [other.request("POST", f"/v1/matches/{match}/join", {}) for other in others]
    assert sorted(a.status_code for a in await asyncio.gather(*joins)) == [200] + [409] * 7
    first, second = await asyncio.gather(*(ada.on(node).act(match, ROLL, 3) for node in pair))
    assert first == second
    key, body = {"Idempotency-Key": "k"}, {"game": "farkle", "opponents": []}
    made = await asyncio.gather(*(ada.on(n).post("/v1/matches", body, headers=key) for n in pair))
    assert made[0] == made[1]


async def test_a_time_out_happens_once_though_both_nodes_look(pair):
    match, ada, _ = await pair[0].table("farkle", clock={"turn_seconds": 60})
    await asyncio.gather(pair[0].pass_time(61), pair[1].settle())
    await pair[1].settle()
    assert [event["type"] for event in await ada.events(match)][3:] == ["timed_out"]


async def test_no_time_is_given_back_while_one_node_is_up(pair):
    match, ada, _ = await pair[0].table(clock={"turn_seconds": 600})
    await pair[1].stop()
    await pair[0].pass_time(300)
    await pair[1].start()
    assert sum(end - began for began, end in pair[1].hall.core.uptime.outages) < 60_000
    await pair[1].pass_time(360)
    assert (await ada.events(match))[3]["type"] == "timed_out"


async def test_another_node_moves_for_a_computer_whose_node_has_gone(pair):
    ada = await pair[0].guest()
    bots = [{"kind": "bot", "level": "casual"}] * 5
    match = (await ada.create("poker_dice", bots, first_seat=1))["id"]
    await pair[0].stop()
    ada = ada.on(pair[1])

    async def her_turn():
        return (await ada.state(match))["turn"] == 0

    await eventually(her_turn)
    assert [e["seat"] for e in await ada.events(match) if e["type"] == "scored"] == [1, 2, 3, 4, 5]


async def test_revocations_and_renames_reach_the_other_node(pair):
    match, ada, bo = await pair[0].table()
    hers, his = await ada.on(pair[1]).socket(), await bo.on(pair[1]).socket()
    await his.subscribe(match)
    await ada.patch("/v1/me", {"name": "Ada"})
    assert (await his.next("update"))["state"]["seats"][0]["name"] == "Ada"
    await ada.delete("/v1/logins/current")
    assert await ada.on(pair[1]).refused("GET", "/v1/me") == (401, "unauthenticated")
    assert await hers.close_code() == 1008


async def test_notices_and_presence_cross_nodes(nodes):
    ada, bo = await nodes[0].guest(), await nodes[1].guest()
    hers, his = await ada.socket(), await bo.socket()
    match = await start_match([ada, bo])
    await hers.next("notice", kind="match_ready", match=match)
    await hers.subscribe(match)
    await his.subscribe(match)
    await hers.next("presence", present=[True, True])
    await his.close()

    async def absent():
        return (await ada.get(f"/v1/matches/{match}/presence"))["present"] == [True, False]

    await eventually(absent)


async def test_a_rate_limit_is_shared_between_nodes(postgres_url, redis, serve):
    nodes = [await serve(database=postgres_url, bus=redis.url, rate_guests="3/hour") for _ in "12"]
    answers = [await nodes[n % 2].nobody.request("POST", "/v1/guests", {}) for n in range(5)]
    assert [answer.status_code for answer in answers] == [201, 201, 201, 429, 429]

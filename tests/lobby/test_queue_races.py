"""Each race is run on one node with SQLite, and across two nodes with PostgreSQL."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack

import pytest

from dicehall.matches.lifecycle import MatchCreated
from dicehall.storage.tables.matches import matches
from dicehall.storage.tables.online import queue_entries
from tests.support.online import IDLE, POKER, WAITING, count, guests, notices_of
from tests.support.races import Checkpoint, PostgresLock
from tests.support.wire import eventually, quick_move

QUEUE = "/v1/queue"


@pytest.fixture(params=["server", "nodes"])
def sites(request):
    started = request.getfixturevalue(request.param)
    return started if request.param == "nodes" else [started]


async def test_an_account_in_many_tabs_is_never_paired_with_itself_nor_twice(sites):
    players = await guests(sites[0], 7)
    await asyncio.gather(*(players[0].on(site).post(QUEUE, POKER) for site in sites * 3))
    assert await players[0].get(QUEUE) == WAITING
    await asyncio.gather(*(p.on(site).post(QUEUE, POKER) for site in sites * 2 for p in players))
    assert await count(sites[0], matches) == 3
    held = [len((await player.get("/v1/me/matches"))["matches"]) for player in players]
    assert sorted(held) == [0, 1, 1, 1, 1, 1, 1]


async def matches_of(player):
    """The player's matches, each of which must have been announced to them."""
    seated = [match["id"] for match in (await player.get("/v1/me/matches"))["matches"]]
    assert [notice["match"] for notice in await notices_of(player, "match_ready")] == seated
    return seated


async def test_leaving_after_a_pair_is_chosen_but_before_it_is_seated_makes_no_match(sites):
    ada, bo = await sites[0].guest(), await sites[-1].guest()
    await ada.post(QUEUE, POKER)
    with Checkpoint() as seating:
        for site in sites:
            seating.before(site.hall.lobby.queue, "_seat")
        entering = asyncio.create_task(bo.post(QUEUE, POKER))
        await seating.reached()
        assert await ada.delete(QUEUE) == IDLE
    assert await entering == WAITING
    assert await matches_of(ada) == await matches_of(bo) == []


async def test_leaving_just_after_the_pair_is_seated_gives_the_match(sites):
    ada, bo = await sites[0].guest(), await sites[-1].guest()
    await ada.post(QUEUE, POKER)
    with Checkpoint() as departure:
        departure.before(sites[0].hall.lobby.queue, "leave")
        leaving = asyncio.create_task(ada.delete(QUEUE))
        await departure.reached()
        matched = await bo.post(QUEUE, POKER)
    assert await leaving == matched
    assert await matches_of(ada) == await matches_of(bo) == [matched["match"]]


async def test_leaving_while_another_node_is_seating_the_pair_waits_and_gives_the_match(nodes):
    ada, bo = await nodes[0].guest(), await nodes[1].guest()
    await ada.post(QUEUE, POKER)
    async with PostgresLock(nodes[0]) as lock:
        for node in nodes:
            node.hall.matches.listeners.in_transaction(MatchCreated, lock.wait)
        with Checkpoint() as own_sweep:
            own_sweep.before(nodes[0].hall.lobby.queue, "_seat")
            entering = asyncio.create_task(bo.post(QUEUE, POKER))
            await lock.blocked(1)
            leaving = asyncio.create_task(ada.delete(QUEUE))
            await lock.blocked(2)
    matched = await entering
    assert await leaving == matched
    assert await matches_of(ada) == await matches_of(bo) == [matched["match"]]


async def test_two_who_both_enter_before_either_looks_are_both_answered_with_one_match(sites):
    pair = await sites[0].guest(), await sites[-1].guest()

    async def both_entered():
        return await count(sites[0], queue_entries) == 2

    async with AsyncExitStack() as sweeps:
        for site in sites:
            await sweeps.enter_async_context(site.hall.lobby.queue._sweeping)
        answers = asyncio.gather(*(player.post(QUEUE, POKER) for player in pair))
        await eventually(both_entered)
    first, second = await answers
    assert first == second
    assert await matches_of(pair[0]) == await matches_of(pair[1]) == [first["match"]]


async def test_a_socket_on_any_node_keeps_an_entry_alive(sites):
    ada = await sites[0].guest()
    socket = await ada.on(sites[-1]).socket()
    await ada.post(QUEUE, POKER)
    for _ in range(4):
        await sites[-1].pass_time(10)
        await sites[0].settle()
    matched = await (await sites[0].guest()).post(QUEUE, POKER)
    assert matched["status"] == "matched"
    await socket.next("notice", kind="match_ready", match=matched["match"])


async def queue_at_once_and_play(sites, players):
    calls = asyncio.Semaphore(20)  # the test's HTTP client slows down with more in flight

    async def arrive(site):
        async with calls:
            player = await site.guest()
        return player, await player.socket()

    async def play(player, socket):
        async with calls:
            await player.post(QUEUE, {"game": "farkle", "options": {"target": 1000, "entry": 0}})
        match = (await socket.next("notice", kind="match_ready"))["match"]
        state = (await socket.subscribe(match))["state"]
        while state["status"] == "playing":
            if state["seats"][state["turn"]]["account_id"] == player.id:
                move = {"action": quick_move(state), "seq": state["seq"]}
                await socket.send(type="act", match=match, **move)
            state = (await socket.next("update"))["state"]
        told = [message for message in socket.inbox if message["type"] in ("error", "notice")]
        if len(sites) > 1:  # a match can end before the other node has heard who is at its table
            told = [message for message in told if message.get("kind") != "match_ended"]
        assert not told
        return match, state["result"]["reason"]

    assert sites[0].hall.core.limits.enabled
    club = await asyncio.gather(*(arrive(sites[n % len(sites)]) for n in range(players)))
    played = Counter(await asyncio.gather(*(play(*member) for member in club)))
    assert {reason for _, reason in played} == {"completed"}
    assert list(played.values()) == [2] * (players // 2)
    assert await count(sites[0], matches, matches.c.status != "finished") == 0
    return await count(sites[0], matches)


async def test_200_players_at_one_address_queue_at_once_and_finish_100_matches(server):
    assert await queue_at_once_and_play([server], 200) == 100


async def test_a_crowd_split_between_two_nodes_gets_one_match_each(nodes):
    assert await queue_at_once_and_play(nodes, 30) == 15

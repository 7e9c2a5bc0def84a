"""Each race is run on one node with SQLite, and across two nodes with PostgreSQL."""

import asyncio
from collections import Counter

import pytest

from dicehall.storage.tables.matches import matches
from tests.support.online import IDLE, POKER, WAITING, count, guests, notices_of
from tests.support.wire import quick_move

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


async def test_leaving_as_the_pairing_is_made_gives_a_match_that_both_hear_of_or_none(sites):
    for delay in range(0, 8, 2):
        ada, bo = await sites[0].guest(), await sites[-1].guest()
        await ada.post(QUEUE, POKER)

        async def leave(ada=ada, delay=delay):
            await asyncio.sleep(delay * 0.004)
            return await ada.delete(QUEUE)

        _, left = await asyncio.gather(bo.post(QUEUE, POKER), leave())
        assert await bo.delete(QUEUE) == left
        for player in (ada, bo):
            heard = [notice["match"] for notice in await notices_of(player, "match_ready")]
            seated = [match["id"] for match in (await player.get("/v1/me/matches"))["matches"]]
            assert heard == seated == ([] if left == IDLE else [left["match"]])


async def test_two_who_queue_at_the_same_instant_meet_without_a_timer(sites):
    for _ in range(3):
        pair = await sites[0].guest(), await sites[-1].guest()
        answers = await asyncio.gather(*(player.post(QUEUE, POKER) for player in pair))
        assert "matched" in [answer["status"] for answer in answers]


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
        assert not [message for message in socket.inbox if message["type"] in ("error", "notice")]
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

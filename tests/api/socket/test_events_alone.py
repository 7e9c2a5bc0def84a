"""`subscribe` with `state` false."""

import asyncio

import pytest

from dicehall.matches.audience import SERVED_AT_ONCE
from tests.support.wire import OPEN, ROLL, play_out


def updates(socket):
    return [message for message in socket.inbox if message["type"] == "update"]


async def test_only_the_first_update_has_a_state(server):
    match, ada, bo = await server.table()
    relay, player = await server.nobody.socket(), await bo.socket()
    first = await relay.subscribe(match, state=False)
    assert first == await player.subscribe(match)
    await play_out(match, ada, bo)
    for socket in (relay, player):
        await socket.ask("ping")
    whole = updates(player)
    assert [each.pop("state")["seq"] for each in whole][-1] == len(await ada.events(match))
    assert updates(relay) == whole


async def test_a_long_catch_up_has_one_state(server):
    match, *players = await server.table(seats=6)
    await play_out(match, *players)
    relay = await server.nobody.socket()
    await relay.ask("subscribe", match=match, after=0, state=False)
    first, *later = updates(relay)
    assert first["state"]["seq"] == first["events"][-1]["seq"]
    assert {"state" in each for each in later} == {False}
    assert [e for each in updates(relay) for e in each["events"]] == await players[0].events(match)


async def test_each_of_a_crowd_gets_what_it_asked_for(server):
    match, ada, _ = await server.table()
    sockets = [await server.nobody.socket() for _ in range(SERVED_AT_ONCE + 4)]
    wanted = [number % 2 == 0 for number in range(len(sockets))]
    for socket, state in zip(sockets, wanted, strict=True):
        await socket.subscribe(match, state=state)
    events = (await ada.act(match, ROLL))["events"]
    pushed = await asyncio.gather(*(socket.next("update") for socket in sockets))
    assert [("state" in each, each["events"]) for each in pushed] == [(w, events) for w in wanted]


@pytest.mark.parametrize("others", [0, SERVED_AT_ONCE])
async def test_the_choice_outlasts_taking_a_seat_and_not_subscribing_again(server, others):
    ada, bo = await server.guest(), await server.guest()
    match = (await ada.create("poker_dice", [OPEN], first_seat=1))["id"]
    for _ in range(others):
        await (await server.nobody.socket()).subscribe(match)
    socket = await bo.socket()
    await socket.subscribe(match, state=False)
    await bo.join(match)
    await socket.ask("act", match=match, action=ROLL)
    await socket.ask("subscribe", match=match)
    await socket.ask("act", match=match, action=ROLL)
    assert ["state" in each for each in updates(socket)] == [False, False, True, True]


async def test_a_change_with_no_events_is_not_pushed(server):
    match, ada, _ = await server.table()
    relay, watcher = await server.nobody.socket(), await server.nobody.socket()
    await relay.subscribe(match, state=False)
    await watcher.subscribe(match)
    await ada.call("PATCH", "/v1/me", {"name": "Grace"})
    assert (await watcher.next("update"))["events"] == []
    await relay.ask("ping")
    assert updates(relay) == []

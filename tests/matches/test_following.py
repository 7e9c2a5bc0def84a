"""A node hears of a match only while it has a use for it, and misses nothing that it needs."""

import asyncio

import pytest

from dicehall.matches import loading
from tests.support.wire import OPEN, RESIGN, ROLL, eventually, quick_move, start_match


@pytest.fixture(autouse=True)
def only_the_bus(monkeypatch):
    """No check makes up for a hint, and no wait runs out on a slow machine."""
    monkeypatch.setattr("dicehall.matches.checks.Checks.run", lambda _: asyncio.sleep(0))
    monkeypatch.setattr("dicehall.bus.redis._WAIT_SECONDS", 60)


def followed(node):
    """The kinds of the channels that it follows, beyond those that every node does."""
    kinds = [channel.partition(":")[0] for channel in node.hall.core.bus._followed]
    return sorted(kind for kind in kinds if kind not in ("everyone", "node", "beats"))


async def test_an_idle_node_hears_nothing_of_a_whole_match(nodes):
    busy, idle = nodes
    await idle.hall.core.jobs.close()  # a sweep could give it a use for the match
    heard, deliver = [], idle.hall.core.bus._deliver
    idle.hall.core.bus._deliver = lambda kind, message: (heard.append(kind), deliver(kind, message))
    players = [await busy.guest() for _ in range(2)]
    socket = await players[0].socket()
    for topic in ("lobby", "results"):
        await socket.ask("watch", topic=topic)
    match = await start_match(players, visibility="public")
    await socket.subscribe(match)
    await socket.next("presence")
    await players[0].post(f"/v1/matches/{match}/chat", {"text": "Hello"})
    for action in (ROLL, RESIGN):
        await players[0].act(match, action)
    await players[1].post(f"/v1/matches/{match}/rematch")
    for kind in ("notice", "lobby", "chat", "result", "rematch"):
        await socket.next(kind)
    busy.hall.core.bus.tell_others("last", {})
    await eventually(lambda: "last" in heard)
    assert set(heard) <= {"beat", "bots", "last"}


async def test_what_a_socket_follows_reaches_it_from_another_node_until_it_leaves(nodes):
    here, there = nodes
    ada, bo = await here.guest(), await here.guest()
    his = await bo.on(there).socket()
    for topic in ("lobby", "results"):
        await his.ask("watch", topic=topic)
    match = (await bo.create(opponents=[OPEN], visibility="public", first_seat=0))["id"]
    await his.next("lobby", match=match)
    await his.subscribe(match)
    assert followed(there) == ["match", "presence", "topic", "topic", "topic"]
    await ada.join(match)
    await ada.post(f"/v1/matches/{match}/chat", {"text": "Hello"})
    await bo.act(match, ROLL)
    state = (await bo.act(match, RESIGN))["state"]
    await ada.post(f"/v1/matches/{match}/rematch")
    await his.events_until(match, state["seq"])
    for kind in ("notice", "chat", "result", "rematch"):
        await his.next(kind)
    await his.close()
    await eventually(lambda: followed(there) == [])


async def test_a_move_made_just_after_a_subscription_has_read_the_match_arrives(nodes, monkeypatch):
    match, ada, _ = await nodes[0].table()
    load, rolled = loading.load, []

    async def then_a_move(core, *which):
        loaded = await load(core, *which)
        if core is nodes[1].hall.core:
            monkeypatch.setattr(loading, "load", load)
            rolled.append(await ada.act(match, ROLL))
        return loaded

    monkeypatch.setattr(loading, "load", then_a_move)
    socket = await nodes[1].nobody.socket()
    await socket.subscribe(match)
    assert (await socket.next("update"))["events"] == rolled[0]["events"]


async def test_a_node_that_has_no_audience_knows_who_is_at_the_table(nodes, monkeypatch):
    monkeypatch.setattr("dicehall.matches.following.FRESH_SECONDS", 0)
    monkeypatch.setattr("dicehall.reminders.turns.TIME_TO_RETURN", 3_600_000)
    here, there = nodes
    match, ada, bo = await here.table()
    await eventually(lambda: followed(here) == [])
    await (await bo.on(there).socket()).subscribe(match)
    await ada.act(match, RESIGN)
    for player, told in ((ada, True), (bo, False)):
        kinds = [notice["kind"] for notice in (await player.get("/v1/me/notices"))["notices"]]
        assert ("match_ended" in kinds) == told
    assert (await ada.get(f"/v1/matches/{match}/presence"))["present"] == [False, True]
    assert followed(here) == []


async def test_presence_is_mended_after_a_loss_and_forgotten_with_its_node(nodes, monkeypatch):
    monkeypatch.setattr("dicehall.matches.presence_elsewhere._ROUND", 1)
    here, there = nodes
    match, ada, bo = await here.table()
    hers, his = await ada.socket(), await bo.on(there).socket()
    await hers.subscribe(match)
    here.hall.core.bus._listeners["presence"].clear()
    await his.subscribe(match)
    await hers.next("presence", present=[True, True])
    hers.inbox.clear()
    await his.ask("unsubscribe", match=match)
    await hers.next("presence", present=[True, False])
    await his.subscribe(match)
    await hers.next("presence", present=[True, True])
    hers.inbox.clear()
    monkeypatch.setattr("dicehall.bus.beats.FORGOTTEN_SECONDS", 0)
    there.hall.core.bus._send = lambda *_: None  # it stays subscribed, as a frozen node does
    await hers.next("presence", present=[True, False])


async def test_a_turn_that_began_just_as_its_player_left_another_node_is_told(nodes):
    here, there = nodes
    match, ada, bo = await here.table()
    hers, his = await ada.socket(), await bo.on(there).socket()
    for socket in (hers, his):
        await socket.subscribe(match)
    await hers.next("presence", present=[True, True])
    cache = there.hall.matches.cache
    remove = there.hall.matches.subscriptions.remove

    def before_its_next_report(*subscription):
        remove(*subscription)
        cache.presence_changed.clear()

    there.hall.matches.subscriptions.remove = before_its_next_report
    here.hall.matches.cache.following.elsewhere.tick = lambda: None
    await his.ask("unsubscribe", match=match)
    await ada.act(match, quick_move((await ada.act(match, ROLL))["state"]))
    cache.presence_changed.add(match)
    await there.hall.matches.presence._tick()

    async def told():
        await here.pass_time(1)
        notices = (await bo.get("/v1/me/notices"))["notices"]
        return "your_turn" in [notice["kind"] for notice in notices]

    await eventually(told)


async def test_no_win_is_claimed_from_a_player_whose_node_does_not_answer(nodes, monkeypatch):
    here, there = nodes
    match, ada, bo = await here.table("farkle", clock={"turn_seconds": 60})
    hers = await ada.on(there).socket()
    await hers.subscribe(match)
    await here.pass_time(61)

    async def timed_out():
        return (await bo.events(match))[-1]["type"] == "timed_out"

    await eventually(timed_out)
    path = f"/v1/matches/{match}/claim"
    with monkeypatch.context() as silence:
        silence.setattr("dicehall.bus.redis._WAIT_SECONDS", 0.1)
        silence.setattr(there.hall.core.bus, "_send", lambda *_: None)
        here.hall.matches.cache.following.elsewhere.unfollow(match)
        assert await bo.refused("POST", path, {}) == (503, "unavailable")

    async def answered(status):
        return (await bo.request("POST", path, {})).status_code == status

    await eventually(lambda: answered(409))
    await hers.ask("unsubscribe", match=match)
    await eventually(lambda: answered(200))

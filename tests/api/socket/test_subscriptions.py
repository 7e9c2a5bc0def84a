import asyncio

from tests.support.wire import OPEN, RESIGN, ROLL, eventually, play_out


async def test_a_long_catch_up_comes_in_instalments_each_with_its_own_state(server):
    match, *players = await server.table(seats=6)
    last = await play_out(match, *players)
    socket = await server.nobody.socket()
    await socket.ask("subscribe", match=match, after=2)
    updates = [message for message in socket.inbox if message["type"] == "update"]
    assert len(updates) > 1
    assert [event for u in updates for event in u["events"]] == (await players[0].events(match))[2:]
    assert [u["state"]["seq"] for u in updates] == [u["events"][-1]["seq"] for u in updates]
    assert (updates[0]["state"]["secret"], updates[-1]["state"]) == (None, last)


async def test_subscribing_again_replaces_the_subscription(server):
    match, ada, bo = await server.table()
    socket = await bo.socket()
    await socket.subscribe(match)
    assert [event["seq"] for event in (await socket.subscribe(match, after=2))["events"]] == [3]
    assert (await socket.ask("subscribe", match=match, after=4))["code"] == "stale_seq"
    await ada.act(match, ROLL)
    await socket.ask("unsubscribe", match=match)
    await ada.act(match, ROLL)
    await socket.ask("ping")
    assert [m["state"]["seq"] for m in socket.inbox if m["type"] == "update"] == [4]


async def test_a_crowd_that_arrives_during_play_sees_every_event_once(server):
    match, ada, bo = await server.table()
    sockets = [await server.nobody.socket() for _ in range(60)]

    async def arrive():
        for socket in sockets:
            await socket.ask("subscribe", match=match, after=0)

    last, _ = await asyncio.gather(play_out(match, ada, bo), arrive())
    log = await ada.events(match)
    for socket in sockets:
        assert await socket.events_until(match, last["seq"]) == log


async def test_one_of_a_crowd_who_takes_a_seat_gets_each_update_before_its_ok(server):
    ada, bo = await server.guest(), await server.guest()
    match = (await ada.create("poker_dice", [OPEN], first_seat=1))["id"]
    for watcher in [server.nobody] * 12 + [bo]:
        socket = await watcher.socket()
        await socket.subscribe(match)
    await bo.join(match)
    await socket.ask("act", match=match, action=ROLL)
    assert [e["seq"] for m in socket.inbox for e in m.get("events", [])] == [2, 3, 4]


async def test_presence_counts_accounts_and_does_not_move_seq(server):
    match, ada, _ = await server.table()
    cy = await server.guest()
    sockets = [await who.socket() for who in (ada, ada, cy, cy, server.nobody)]
    for socket in sockets:
        await socket.subscribe(match)
    await sockets[4].next("presence", present=[True, False], spectators=2)
    await sockets[0].close()
    await eventually(lambda: len(server.sockets.sessions) == 4)
    assert (await cy.get(f"/v1/matches/{match}/presence"))["present"] == [True, False]
    sockets[4].inbox.clear()
    await sockets[1].close()
    await sockets[4].next("presence", present=[False, False], spectators=2)
    assert (await ada.state(match))["seq"] == 3


async def test_nothing_is_kept_for_an_ended_match_or_a_departed_socket(server):
    match, ada, _ = await server.table()
    socket = await ada.socket()
    await socket.subscribe(match)
    await socket.ask("subscribe", match="none")
    await ada.act(match, RESIGN)
    await socket.close()
    await eventually(lambda: len(server.hall.matches.cache) == 0 and not server.sockets.sessions)
    assert not server.hall.is_connected(ada.id)


async def test_resuming_many_matches_is_paced_to_a_slow_reader(server):
    ada = await server.guest()
    last = await play_out((await ada.create("poker_dice", [{"kind": "roster"}]))["id"], ada)
    socket = await server.nobody.socket()
    socket.connection.transport.pause_reading()
    for _ in range(200):  # about 2 MiB in all, far more than a reader may fall behind
        await socket.send(type="subscribe", match=last["id"], after=0)
    (session,) = server.sockets.sessions
    await eventually(lambda: session.link._unblocked)
    socket.connection.transport.resume_reading()
    assert [len((await socket.next("update"))["events"]) for _ in range(200)] == [last["seq"]] * 200

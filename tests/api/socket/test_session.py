"""Hello, answers and closing."""

import asyncio
import json
import time

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode

from tests.support.wire import OPEN, ROLL, eventually


async def test_a_failed_or_missing_hello_closes_with_1008(serve):
    server = await serve(hello_seconds=5)
    silent, rude, impostor = [await server.connect() for _ in range(3)]
    await rude.send(type="ping")
    assert (await impostor.ask("hello", token="wrong"))["code"] == "unauthenticated"
    assert [await socket.close_code() for socket in (rude, impostor, silent)] == [1008] * 3


async def test_messages_sent_without_waiting_are_handled_in_order(server):
    match, ada, _ = await server.table()
    socket = await server.connect()
    await socket.send(type="hello", token=ada.token, id="h")
    await socket.send(type="subscribe", match=match)
    for seq in (3, 4, 5, 6):
        await socket.send(type="act", match=match, action=ROLL, seq=seq, id=seq)
    seen = []
    while len(seen) < 9:
        if (message := await socket.next())["type"] != "presence":
            seen.append((message["type"], message.get("id") or message["state"]["seq"]))
    moves = [pair for seq in (3, 4, 5) for pair in (("update", seq + 1), ("ok", seq))]
    assert seen == [("welcome", "h"), ("update", 3), *moves, ("error", 6)]


async def test_a_flood_of_messages_is_answered_in_full(server):
    match, ada, _ = await server.table()
    socket = await ada.socket()
    for number in range(1000):
        await socket.send(type="unsubscribe", match=match, id=number)
    assert [(await socket.next("ok"))["id"] for _ in range(1000)] == list(range(1000))


async def test_acting_does_not_subscribe_and_a_repeat_pushes_nothing(server):
    match, ada, bo = await server.table()
    actor, watcher = await ada.socket(), await bo.socket()
    await watcher.subscribe(match)
    first, again = [await actor.ask("act", match=match, action=ROLL, seq=3) for _ in "12"]
    assert first["events"] == again["events"] == (await watcher.next("update"))["events"]
    await watcher.ask("ping")
    assert [m for m in actor.inbox + watcher.inbox if m["type"] == "update"] == []


async def test_a_socket_without_a_token_can_only_watch(server):
    match, _, _ = await server.table()
    socket = await server.nobody.socket()
    assert (await socket.subscribe(match))["events"] == []
    for action in (ROLL, {"type": "dance"}):
        assert (await socket.ask("act", match=match, action=action))["code"] == "unauthenticated"


async def test_losing_the_connection_is_not_leaving(server):
    ada = await server.guest()
    match = (await ada.create("farkle", [OPEN]))["id"]
    socket = await ada.socket()
    await socket.subscribe(match)
    socket.connection.transport.abort()
    await eventually(lambda: not server.sockets.sessions)
    await server.settle()
    assert (await ada.state(match))["status"] == "waiting"


async def test_a_restart_closes_with_1012(server):
    socket = await (await server.guest()).socket()
    code, _ = await asyncio.gather(socket.close_code(), server.restart())
    assert code == 1012


async def test_a_client_that_answers_no_pings_is_dropped(serve):
    server = await serve(hello_seconds=3, ping_seconds=0.1)
    socket = await server.nobody.socket()
    socket.connection.transport.pause_reading()
    await eventually(lambda: not server.sockets.sessions)


@pytest.mark.parametrize(
    ("since_heard", "since_written", "pings", "next_look"),
    [(1, 1, 0, 599), (100, 400, 0, 200), (400, 100, 0, 200), (600, 1, 1, 600), (1, 600, 1, 600)],
)
async def test_a_socket_is_pinged_once_either_direction_has_been_quiet_for_an_interval(
    serve, since_heard, since_written, pings, next_look
):
    server = await serve(ping_seconds=600)
    socket = await server.nobody.socket()
    (link,) = (session.link for session in server.sockets.sessions)
    frames, take = [], socket.connection.process_event
    socket.connection.process_event = lambda frame: (frames.append(frame.opcode), take(frame))
    now = time.monotonic()
    link._heard_at, link._wrote_at = now - since_heard, now - since_written
    link._keep_alive()
    assert link._timer.when() - now == pytest.approx(next_look, abs=50)
    await socket.ask("ping")
    assert frames.count(Opcode.PING) == pings


async def test_a_move_that_arrives_between_a_refused_one_and_the_close_is_made(serve, backend):
    server = await serve()
    match, ada, _ = await server.table()
    socket = await ada.socket()
    # On PostgreSQL a refusal takes a read, and what waits behind it is dropped with the link.
    actions = [{"type": "score", "category": "chance"}] * (backend == "sqlite") + [ROLL]
    acts = [json.dumps({"type": "act", "match": match, "action": each}) for each in actions]
    frames = [*(Frame(Opcode.TEXT, act.encode()) for act in acts), Frame(Opcode.CLOSE, b"")]
    socket.connection.transport.write(b"".join(frame.serialize(mask=True) for frame in frames))
    await eventually(lambda: not server.sockets.sessions)
    assert (await ada.get(f"/v1/matches/{match}"))["seq"] == 4


async def test_one_sockets_failure_does_not_cost_the_others_their_turn(server, caplog):
    done = []
    server.sockets.soon(lambda: 1 / 0)
    server.sockets.soon(lambda: done.append(True))
    await eventually(lambda: done)
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_the_socket_is_at_one_path(server):
    with pytest.raises(InvalidStatus) as refused:
        await connect(server.socket_url + "x", proxy=None)
    assert refused.value.response.status_code == 404

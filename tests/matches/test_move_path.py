"""What a move needs of the event loop, and that a match is free again whatever befalls one."""

import asyncio

import pytest

from dicehall.errors import Unavailable
from dicehall.matches import views
from tests.support.wire import ROLL, eventually


async def test_a_move_on_the_socket_takes_no_task_or_future(serve, monkeypatch):
    server = await serve()
    match, ada, _ = await server.table()
    await (await ada.socket()).subscribe(match)
    (session,) = server.sockets.sessions
    await server.hall.core.jobs.close()  # or the periodic ones would be counted
    loop, made = asyncio.get_running_loop(), []
    answered = loop.create_future()
    session.send = lambda sent: sent.startswith(b'{"type":"ok"') and answered.set_result(made[:])
    for name in ("create_task", "create_future"):
        make = getattr(loop, name)

        def counted(*given, make=make, **named):
            if asyncio.current_task() in (None, test):
                made.append(make)
            return make(*given, **named)

        monkeypatch.setattr(loop, name, counted)
    test = asyncio.current_task()
    session.receive(b'{"type":"act","id":1,"match":"%b","action":{"type":"roll"}}' % match.encode())
    assert await answered == []


async def test_moves_sent_without_waiting_are_made_and_answered_in_order(server):
    match, ada, _ = await server.table()
    socket = await ada.socket()
    for number in range(5):
        await socket.send(type="act", id=number, match=match, action=ROLL)
    await socket.next(id=4)
    assert [(each["id"], each.get("code")) for each in socket.inbox if "id" in each] == [
        (0, None),
        (1, None),
        (2, None),
        (3, "illegal_action"),
    ]


async def test_a_push_that_fails_leaves_the_move_stored_and_the_match_free(
    serve, monkeypatch, caplog
):
    server = await serve()
    match, ada, _ = await server.table()
    socket = await ada.socket()
    seq = (await socket.subscribe(match))["state"]["seq"]
    with monkeypatch.context() as patched:
        patched.setattr(views, "update", lambda *_: 1 / 0)
        assert (await socket.ask("act", match=match, seq=seq, action=ROLL))["code"] == "internal"
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    again = await socket.ask("act", match=match, seq=seq, action=ROLL)
    assert again["events"] == (await ada.events(match))[seq:]


@pytest.mark.both_databases
async def test_a_move_that_the_writer_has_no_room_for_is_refused_at_once(server, monkeypatch):
    def full(*given):
        tries.append(given)
        raise Unavailable("The server is overloaded.")

    tries = []
    match, ada, _ = await server.table()
    socket = await ada.socket()
    with monkeypatch.context() as patched:
        patched.setattr(server.hall.core.writer, "append", full)
        assert (await socket.ask("act", match=match, action=ROLL))["code"] == "unavailable"
    assert len(tries) == 1
    assert (await socket.ask("act", match=match, action=ROLL))["type"] == "ok"


@pytest.mark.parametrize("turns_before_cancelling", [None, 0, 1])
async def test_a_waiter_that_is_cancelled_passes_the_match_on(serve, turns_before_cancelling):
    server = await serve()
    match, ada, _ = await server.table()
    cache = server.hall.matches.cache
    async with cache.entry(match) as cached:
        waiter = asyncio.create_task(cache.current(match))
        await eventually(lambda: cached.users >= 2)
        if turns_before_cancelling is None:
            waiter.cancel()
            await asyncio.wait([waiter])
    for _ in range(turns_before_cancelling or 0):
        await asyncio.sleep(0)
    waiter.cancel()
    await asyncio.wait([waiter])
    assert waiter.cancelled()
    assert (await ada.act(match, ROLL))["events"][0]["type"] == "rolled"

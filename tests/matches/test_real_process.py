"""What goes wrong with sockets and kills, against `dicehall serve` as a process."""

import asyncio
import json
import re
import socket as sockets
from contextlib import suppress

import httpx
import psutil
from websockets.exceptions import ConnectionClosed

from dicehall.games.verify import verify
from tests.support.wire import ROLL, Site, eventually, play_out, quick_move

HANDSHAKE = (
    b"GET /v1/ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def frame(**message):
    payload = json.dumps(message).encode()
    return b"\x81" + bytes([0x80 | len(payload)]) + b"\0\0\0\0" + payload


async def gauge(server, name):
    text = (await server.http.get("/metrics")).text
    return float(re.search(rf"^dicehall_{name}\S* (\S+)", text, re.MULTILINE)[1])


async def test_subscribers_get_every_event_once_however_they_arrive(serve_process):
    server = await serve_process()
    match, ada, bo = await server.table()

    async def follow(player, delay=0.0):
        await asyncio.sleep(delay)
        socket = await player.socket()
        await socket.send(type="subscribe", match=match, after=0)
        return socket

    at_once = await asyncio.gather(follow(ada), follow(bo))
    old = await follow(ada)
    await old.next("update")
    assert (await old.ask("act", match=match, action=ROLL))["type"] == "ok"
    await old.close()
    assert (await at_once[0].ask("act", match=match, action=ROLL))["type"] == "ok"
    assert (await bo.get(f"/v1/matches/{match}/presence"))["present"][0]

    during = [follow(server.nobody, n * 0.01) for n in range(20)]
    last, *late = await asyncio.gather(play_out(match, ada, bo), *during)
    log = await ada.events(match)
    for socket in [*at_once, *late]:
        assert await socket.events_until(match, last["seq"]) == log


async def test_ten_thousand_sockets_that_vanish_leave_nothing_behind(serve_process):
    server = await serve_process()
    match, _, _ = await server.table()
    greeting = frame(type="hello") + frame(type="subscribe", match=match)

    def come_and_go(times):
        for _ in range(times // 50):
            batch = [sockets.create_connection(("127.0.0.1", server.port), 30) for _ in range(50)]
            for sent, awaited in [(HANDSHAKE, b"\r\n\r\n"), (greeting, b'"update"')]:
                for link in batch:
                    link.sendall(sent)
                for link in batch:
                    received = b""
                    while awaited not in received:
                        more = link.recv(4096)
                        assert more
                        received += more
            for link in batch:
                link.setsockopt(sockets.SOL_SOCKET, sockets.SO_LINGER, b"\1\0\0\0\0\0\0\0")
                link.close()

    async def all_gone():
        return await gauge(server, "sockets") == await gauge(server, "subscriptions") == 0

    memory = psutil.Process(server.process.pid).memory_info
    await asyncio.to_thread(come_and_go, 1000)
    await eventually(all_gone)
    before = memory().rss
    await asyncio.to_thread(come_and_go, 10_000)
    await eventually(all_gone)
    assert (await server.nobody.get(f"/v1/matches/{match}/presence"))["spectators"] == 0
    assert memory().rss - before < 8 * 2**20  # keeping each socket would take over 50 MiB


async def test_a_subscriber_that_never_reads_is_closed_and_holds_nobody_up(serve_process):
    server = await serve_process("--no-rate-limits")
    match, ada, bo = await server.table()
    stuck, reader = await server.nobody.socket(), await bo.socket()
    await reader.subscribe(match)
    await stuck.subscribe(match)
    stuck.connection.transport.pause_reading()

    async def piles_up_until_closed():
        for _ in range(200):
            await stuck.send(type="ping", id="x" * 250)
        return await gauge(server, "sockets") == 1

    await eventually(piles_up_until_closed)
    last = await play_out(match, ada, bo)
    assert len(await reader.events_until(match, last["seq"])) == last["seq"] - 3
    stuck.connection.transport.resume_reading()
    assert await stuck.close_code() == 1013


async def test_pings_keep_a_socket_open_behind_a_proxy_that_cuts_idle_links(serve_process):
    """Scaled down: the real intervals are 20 s between pings, against a proxy's 60 s."""
    server = await serve_process(hello_seconds=3, ping_seconds=1.5)

    async def relay(reader, writer):
        with suppress(TimeoutError, OSError):
            while data := await asyncio.wait_for(reader.read(4096), 7):
                writer.write(data)
        writer.close()

    async def proxy(reader, writer):
        upstream = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(relay(reader, upstream[1]), relay(upstream[0], writer))

    async with await asyncio.start_server(proxy, "127.0.0.1", 0) as listening:
        behind = Site(listening.sockets[0].getsockname()[1])
        socket = await behind.nobody.socket()
        await asyncio.sleep(9)
        assert (await socket.ask("ping"))["type"] == "pong"
        await socket.close()
        await behind.hang_up()


async def test_a_kill_in_mid_play_loses_no_acknowledged_move_and_computers_move_on(serve_process):
    server = await serve_process()
    players = [await server.guest() for _ in range(10)]
    opponents = [[{"kind": "roster"}], [{"kind": "bot", "level": "casual"}]] * 5
    ids = [(await p.create("poker_dice", o))["id"] for p, o in zip(players, opponents, strict=True)]
    seen = []

    async def play(player, match):
        socket = await player.socket()
        state = (await socket.subscribe(match))["state"]
        with suppress(ConnectionClosed, httpx.TransportError):
            while True:
                if state["turn"] == 0:
                    answer = await socket.ask("act", match=match, action=quick_move(state))
                    seen.extend((match, event) for event in answer["events"])
                update = await socket.next("update")
                seen.extend((match, event) for event in update["events"])
                state = update["state"]

    playing = asyncio.gather(*map(play, players, ids))
    await eventually(lambda: len(seen) > 200)
    await server.kill()
    await playing
    await server.start()

    ends = await asyncio.gather(*map(play_out, ids, players))
    assert {end["result"]["reason"] for end in ends} == {"completed"}
    records = {match: await server.nobody.get(f"/v1/matches/{match}/record") for match in ids}
    for match, event in seen:
        assert records[match]["events"][event["seq"] - 1] == event
    for record in records.values():
        verify(record)

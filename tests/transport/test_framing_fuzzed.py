"""Random streams of frames, fed straight to the transport."""

import asyncio
import tracemalloc
from random import Random
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from websockets.frames import Frame, Opcode

from dicehall.api.socket.session import Session
from dicehall.api.socket.transport import SocketProtocol

HANDSHAKE = (
    b"GET /v1/ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
READ = 256 * 1024
"""The most that the event loop reads at once."""


def frame(opcode, data=b"", fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


PING = frame(Opcode.TEXT, b'{"type":"ping"}')
SOUND = [
    PING,
    frame(Opcode.TEXT),
    frame(Opcode.PING),
    frame(Opcode.PONG, b"x"),
    frame(Opcode.BINARY, b"\xff"),
    frame(Opcode.TEXT, b'{"type":', False) + frame(Opcode.PING) + frame(Opcode.CONT, b'"ping"}'),
    frame(Opcode.TEXT, b"", False) + frame(Opcode.CONT, b"", False) * 50 + frame(Opcode.CONT),
]
LARGE = [
    frame(Opcode.TEXT, b"[" * 65_536),
    frame(Opcode.TEXT, b'{"type":"act","action":{"type":"roll","hold":[%s0]}}' % (b'"",' * 20_000)),
    frame(Opcode.TEXT, b"x" * 60_000, False) + frame(Opcode.CONT, b"x" * 60_000, False) * 3,
    b"\x81\xff" + b"\xff" * 8,
]


class Wire:
    """A transport whose client reads everything, and which keeps only a count of it."""

    def __init__(self):
        self.reading, self.closed, self.pongs = True, False, 0

    def write(self, data):
        self.pongs += data.count(b'{"type":"pong"')

    def pause_reading(self):
        self.reading = False

    def resume_reading(self):
        self.reading = True

    def abort(self):
        self.closed = True

    write_eof = abort

    def is_closing(self):
        return self.closed

    def get_extra_info(self, name):
        return Mock() if name == "socket" else None


async def feed(server, stream, cut):
    """Send it as fast as it is read."""
    wire, protocol = Wire(), SocketProtocol(server.sockets, SimpleNamespace(connections=set()))
    protocol.connection_made(wire)
    protocol.data_received(HANDSHAKE)
    protocol.data_received(frame(Opcode.TEXT, b'{"type":"hello"}'))
    session, at = protocol._session, 0
    while not wire.closed and (at < len(stream) or not wire.reading or session._unanswered):
        if wire.reading and at < len(stream):
            protocol.data_received(stream[at : (at := at + cut())])
        await asyncio.sleep(0)
    await asyncio.sleep(0)
    protocol.connection_lost(None)
    return wire


def random_stream(rng, most):
    stream = bytearray()
    for _ in range(rng.randint(1, 6)):
        stream += rng.choice(SOUND) * rng.choice([1, 3, most])
        stream += rng.choice(LARGE) if rng.random() < 0.2 else b""
    for _ in range(rng.choice([0, 0, 1, 5])):
        at = rng.randrange(len(stream))
        stream[at : at + rng.randint(0, 2)] = rng.randbytes(rng.randint(1, 3))
    return bytes(stream)


@pytest.mark.parametrize(
    ("streams", "most"), [(25, 20), pytest.param(300, 1000, marks=pytest.mark.soak)]
)
async def test_no_stream_crashes_the_transport_or_costs_more_than_its_share(
    server, monkeypatch, streams, most
):
    handled, handle = set(), SocketProtocol._handle
    monkeypatch.setattr(
        SocketProtocol, "_handle", lambda *given: handled.add(len(given[1])) or handle(*given)
    )
    tracemalloc.start()
    try:
        for seed in range(streams):
            rng = Random(seed)
            stream = random_stream(rng, most)
            tracemalloc.reset_peak()
            before = tracemalloc.get_traced_memory()[0]
            await feed(server, stream, lambda rng=rng: rng.choice([1, 7, 1000, READ]))
            assert tracemalloc.get_traced_memory()[1] - before < 8 * 2**20, seed
    finally:
        tracemalloc.stop()
    assert max(handled) == 32
    await asyncio.sleep(0)
    assert not server.sockets.sessions


async def test_a_burst_of_messages_is_answered_whole_and_never_piles_up(server, monkeypatch):
    piled, receive = set(), Session.receive
    monkeypatch.setattr(
        Session, "receive", lambda *given: piled.add(given[0]._unanswered) or receive(*given)
    )
    assert (await feed(server, PING * 2000, lambda: READ)).pongs == 2000
    assert max(piled) < 300


@pytest.mark.parametrize(
    "sent",
    [
        frame(Opcode.TEXT, b'{"type":"ping","id":"\xff"}'),
        frame(Opcode.TEXT, b'{"type":"ping","\xc0\xaf":1}'),
        frame(Opcode.TEXT, b'{"type":"ping"}', False) + frame(Opcode.CONT, b"\xed\xa0\x80"),
    ],
    ids=["in a value", "in a key", "in a fragment"],
)
async def test_text_that_is_not_utf8_closes_the_socket_with_1007(server, sent):
    socket = await server.nobody.socket()
    socket.connection.transport.write(sent + PING)
    assert (await socket.close_code(), socket.inbox) == (1007, [])

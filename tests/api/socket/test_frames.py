import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from dicehall.api.socket.frames import SHORT_MESSAGE, sole_message, take_frames, text_header

SIZES = st.sampled_from([0, 1, 125, 126, 127, 300, 65_535, 65_536])
FRAMES = st.builds(
    lambda opcode, size, fin: Frame(opcode, b"x" * size, fin),
    st.sampled_from([Opcode.TEXT, Opcode.BINARY, Opcode.CONT]),
    SIZES,
    st.booleans(),
)


@given(SIZES)
def test_a_header_is_the_one_that_the_library_writes(size):
    payload = b"x" * size
    assert text_header(size) + payload == Frame(Opcode.TEXT, payload).serialize(mask=False)


@given(st.lists(FRAMES, max_size=5), st.lists(st.integers(1, 12) | st.integers(1, 70_000)))
def test_frames_come_out_whole_however_the_bytes_are_cut(frames, cuts):
    sent = [frame.serialize(mask=True) for frame in frames]
    stream, partial, taken = b"".join(sent), b"", []
    for cut in [*cuts, len(stream)]:
        partial, stream = partial + stream[:cut], stream[cut:]
        more, used = take_frames(partial, 65_536)
        partial, taken = partial[used:], taken + more
    assert partial == b""
    assert taken == [
        (True, frame.data) if frame.opcode is Opcode.TEXT and frame.fin else (False, raw)
        for frame, raw in zip(frames, sent, strict=True)
    ]


def test_a_sole_message_is_one_short_whole_text_frame_and_nothing_else():
    for size in range(SHORT_MESSAGE + 10):
        text = bytes(byte % 251 for byte in range(size))
        whole = Frame(Opcode.TEXT, text).serialize(mask=True)
        assert sole_message(whole) == (text if size < SHORT_MESSAGE else None)
        others = [
            whole[:-1],
            whole + b"\x81",
            whole + whole,
            Frame(Opcode.TEXT, text, fin=False).serialize(mask=True),
            Frame(Opcode.BINARY, text).serialize(mask=True),
            Frame(Opcode.TEXT, text).serialize(mask=False),
        ]
        assert [sole_message(each) for each in others] == [None] * len(others)


PING = json.dumps({"type": "ping"}).encode()
WHOLE = Frame(Opcode.TEXT, PING).serialize(mask=True)
BROKEN = {
    "unmasked": Frame(Opcode.TEXT, PING).serialize(mask=False),
    "a reserved bit": b"\xc1" + WHOLE[1:],
    "a message inside another": b"\x01" + WHOLE[1:] + WHOLE,
}


@pytest.mark.parametrize("fault", BROKEN)
async def test_a_broken_frame_closes_the_socket_with_1002(server, fault):
    socket = await server.nobody.socket()
    socket.connection.transport.write(WHOLE + BROKEN[fault][:1])
    await socket.next("pong")
    socket.connection.transport.write(BROKEN[fault][1:] + WHOLE)
    assert (await socket.close_code(), socket.inbox) == (1002, [])


async def test_a_message_that_arrives_alone_inside_another_closes_the_socket_too(server):
    socket = await server.nobody.socket()
    socket.connection.transport.write(WHOLE + b"\x01" + WHOLE[1:])
    await socket.next("pong")
    socket.connection.transport.write(WHOLE)
    assert (await socket.close_code(), socket.inbox) == (1002, [])

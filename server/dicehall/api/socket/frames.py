"""The frames that play consists of: whole text messages, and the pings that keep a socket open.

The `websockets` library handles the handshake and every other frame. These shortcuts save a tenth
of a move's time.
"""

import struct
import sys
from functools import lru_cache

try:
    from websockets.speedups import apply_mask
except ImportError:
    from websockets.utils import apply_mask

PING = b"\x89\x00"
PONG_HEADER = b"\x8a\x80"
"""How a client's answer to `PING` begins. Only its mask follows."""
SHORT_MESSAGE = 1000

_WHOLE_TEXT = 0x81
_MASKED = 0x80
_MASK_SIZE = 4

_short_header = struct.Struct("!BB").pack
_medium_header = struct.Struct("!BBH").pack
_long_header = struct.Struct("!BBQ").pack


@lru_cache(maxsize=2048)
def text_header(size: int) -> bytes:
    """What a server puts before a payload, which is otherwise the same for every socket."""
    if size < 126:
        return _short_header(_WHOLE_TEXT, size)
    if size < 65_536:
        return _medium_header(_WHOLE_TEXT, 126, size)
    return _long_header(_WHOLE_TEXT, 127, size)


def _client_header(size: int) -> bytes:
    first, length, *rest = text_header(size)
    return bytes([first, length | _MASKED, *rest])


_HEADERS_BY_FRAME_SIZE = {
    len(header) + _MASK_SIZE + size: header
    for size, header in enumerate(map(_client_header, range(SHORT_MESSAGE)))
}


def sole_message(data: bytes) -> bytes | None:
    """The message, if these bytes are one short text message and no more, as most reads are."""
    header = _HEADERS_BY_FRAME_SIZE.get(len(data))
    if header is None or not data.startswith(header):
        return None
    payload = len(header) + _MASK_SIZE
    return apply_mask(data[payload:], data[payload - _MASK_SIZE : payload])


def take_frames(
    data: bytes, limit: int, most: int = sys.maxsize
) -> tuple[list[tuple[bool, bytes]], int]:
    """Cut up to `most` frames from a client's bytes, and say how many bytes that used.

    A whole text message comes as `(True, payload)`, and any other frame as `(False, its bytes)`.
    So does the beginning of a frame that can only be refused, without waiting for the rest.
    """
    frames: list[tuple[bool, bytes]] = []
    at, end = 0, len(data)
    while at + 2 <= end and len(frames) < most:
        mask, size = at + 2, data[at + 1] - _MASKED
        if size >= 126:
            mask += 2 if size == 126 else 8
            if mask > end:
                break
            size = int.from_bytes(data[at + 2 : mask])
        if not 0 <= size <= limit:
            return [*frames, (False, data[at:])], end
        payload = mask + _MASK_SIZE
        if payload + size > end:
            break
        if data[at] == _WHOLE_TEXT:
            frames.append((True, apply_mask(data[payload : payload + size], data[mask:payload])))
        else:
            frames.append((False, data[at : payload + size]))
        at = payload + size
    return frames, at

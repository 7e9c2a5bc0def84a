"""Bad socket messages, sent many at a time, and the wait for an answer to each."""

import asyncio
from contextlib import suppress
from functools import partial
from itertools import count
from typing import NamedTuple

import orjson
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from dicehall.api.socket.link import INVALID_DATA
from dicehall.wire import MAX_BODY
from tests.bad_inputs import values
from tests.bad_inputs.mutation import Mutator
from tests.support.wire import PATIENCE

_REPLIES = ("ok", "error", "pong", "welcome")
_TOO_BIG = 1009
_ids = count(10**12)


class Frame(NamedTuple):
    data: bytes
    id: int | None
    """The id that its answer must carry, if that has come through the changes."""
    may_pass_silently: bool = False
    text: bool = True

    @property
    def closes_with(self):
        """The documented close code, if it is one that ends the connection."""
        if len(self.data) > MAX_BODY:
            return _TOO_BIG
        is_utf8 = self.data.isascii() or self.data.decode(errors="ignore").encode() == self.data
        return INVALID_DATA if self.text and not is_utf8 else None


def as_frame(message):
    number = next(_ids)
    return Frame(values.as_json(message | {"id": number}), number)


def bad_frame(lot, step, things):
    """The step's message with one to three things changed."""
    number, changes = next(_ids), lot.choice((1, 1, 1, 1, 2, 3))
    moved = things.elsewhere(step) if lot.random() < 0.12 else step
    mutator = Mutator(lot, partial(things.known, step))
    envelope = {"type": step.body["type"], "id": number}
    message = valid = moved.body | envelope
    for _ in range(changes - (moved is not step)):
        message = mutator.changed(message, step.target.body)
    if isinstance(message, dict) and lot.random() < 0.7:
        message = message | envelope  # most changes should get past these two
    while moved is step and message == valid:
        message = mutator.changed(message, step.target.body)
    data, draw = values.as_json(message), lot.random()
    if draw < 0.005:
        return Frame(data, None, text=False)
    if draw < 0.0052:
        data += b" " * MAX_BODY
    elif draw < 0.05:
        data = values.damaged(lot, data)
        if lot.random() < 0.9:  # bad UTF-8 costs a new connection
            data = data.decode("latin-1").encode()
    with suppress(ValueError, AttributeError):
        given = orjson.loads(data).get("id")
        return Frame(data, number if given == number else None, given is None)
    return Frame(data, None)


class Outcome(NamedTuple):
    replies: list
    pushes: list
    unanswered: list
    close_code: int | None


class Socket:
    def __init__(self, connection):
        self._connection = connection
        self.usable = True

    @classmethod
    async def open(cls, url):
        options = {"proxy": None, "ping_interval": None, "compression": None, "max_size": None}
        return cls(await connect(url, open_timeout=PATIENCE, max_queue=None, **options))

    async def send(self, frames):
        """A ping follows them, so that there is always an answer to wait for."""
        last = as_frame({"type": "ping"})
        awaited = {frame.id for frame in (*frames, last)} - {None}
        due = sum(not frame.may_pass_silently for frame in frames)
        replies, pushes = [], []
        with suppress(ConnectionClosed):
            for frame in (*frames, last):
                await self._connection.send(frame.data, text=frame.text)
        try:
            async with asyncio.timeout(PATIENCE):
                while awaited or len(replies) < due:
                    message = orjson.loads(await self._connection.recv(decode=False))
                    awaited.discard(message.get("id"))
                    if message.get("id") != last.id:
                        (replies if message["type"] in _REPLIES else pushes).append(message)
        except (ConnectionClosed, TimeoutError):
            self.usable = False
        unanswered = [frame for frame in frames if frame.id in awaited]
        if len(replies) < due:
            unanswered = unanswered or [frame for frame in frames if frame.id is None]
        return Outcome(replies, pushes, unanswered, self._connection.close_code)

    async def close(self):
        self._connection.transport.abort()
        await self._connection.wait_closed()

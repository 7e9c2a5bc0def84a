"""The pushes about one match, one topic or the account, in order and across reconnections."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple, Self

from dicehall_client.errors import DicehallError
from dicehall_client.models.pushes import Connection, Push, Update


class Channel(NamedTuple):
    """`kind` is `match`, `topic` or `account`."""

    kind: str
    name: str = ""


class Feed:
    """Enter it with `async with`, then read it with `async for`.

    Once entered, it misses no event of a match. Other pushes are not replayed: read afresh what
    they would have told you at each `Connection(up=True)`, which includes the first.
    """

    def __init__(
        self,
        channel: Channel,
        seq: int | None,
        attach: Callable[["Feed"], None],
        detach: Callable[["Feed"], None],
    ) -> None:
        self.channel = channel
        self.seq = seq
        """The last event received."""
        self._attach = attach
        self._detach = detach
        self._pushes: asyncio.Queue[Push] = asyncio.Queue()
        self._settled = asyncio.Event()
        self._error: DicehallError | None = None
        self._up = False

    async def __aenter__(self) -> Self:
        self._attach(self)
        try:
            await self._settled.wait()
            if self._error is not None:
                raise self._error
        except BaseException:
            self._detach(self)
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._detach(self)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Push:
        if not self._settled.is_set():
            raise RuntimeError("Enter a feed before reading it: `async with ... as feed`.")
        if self._error is not None and self._pushes.empty():
            raise self._error
        return await self._pushes.get()

    @property
    def backlog(self) -> int:
        """How many pushes have arrived and not been read."""
        return self._pushes.qsize()

    def mark(self, *, up: bool) -> None:
        if up != self._up:
            self._up = up
            self._pushes.put_nowait(Connection(up=up))
            self._settled.set()

    def fail(self, error: DicehallError) -> None:
        self._error = error
        self._pushes.put_nowait(Connection(up=False))
        self._settled.set()

    def offer(self, push: Push) -> bool:
        """Take a push, less the events already seen. False if events are missing before it."""
        if isinstance(push, Update):
            if self.seq is not None:
                fresh = [event for event in push.events if event.seq > self.seq]
                if push.state.seq < self.seq or (push.events and not fresh):
                    return True
                if len(fresh) < push.state.seq - self.seq:
                    return False
                if len(fresh) < len(push.events):
                    push = push.model_copy(update={"events": fresh})
            self.seq = push.state.seq
            self.mark(up=True)
        self._pushes.put_nowait(push)
        return True

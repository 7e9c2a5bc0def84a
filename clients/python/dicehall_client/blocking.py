"""The same SDK without `await`, for scripts and notebooks."""

import asyncio
import functools
import inspect
import threading
from collections.abc import Awaitable, Iterator
from typing import Any, Self, TypeVar

from dicehall_client.bots import Bot
from dicehall_client.calls import Calls
from dicehall_client.client import Client
from dicehall_client.feed import Feed
from dicehall_client.links import DEFAULT_SERVER
from dicehall_client.live import Live
from dicehall_client.models.actions import Move
from dicehall_client.models.matches import State

T = TypeVar("T")


class _Worker:
    """An event loop on a thread of its own, since a notebook's thread already runs one."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._work, name="dicehall-client", daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def _work(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._stopping.wait())

    def wait(self, work: Awaitable[T]) -> T:
        async def finish() -> T:
            return await work

        future = asyncio.run_coroutine_threadsafe(finish(), self._loop)
        try:
            return future.result()
        finally:
            future.cancel()  # After Ctrl-C the call must not go on in the background.

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()


class _Blocking:
    """Stands for a part of the async SDK, and waits for whatever that part would have awaited."""

    def __init__(self, target: Any, worker: _Worker) -> None:
        self._target = target
        self._worker = worker

    def __dir__(self) -> list[str]:
        return [name for name in dir(self._target) if not name.startswith("_")]

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._target, name)
        if not inspect.ismethod(member):
            return self._wrap(member)

        @functools.wraps(member)
        def call(*args: Any, **kwargs: Any) -> Any:
            if not self._worker.running:
                raise RuntimeError("The client is closed.")
            return self._wrap(member(*args, **kwargs))

        return call

    def _wrap(self, value: Any) -> Any:
        if inspect.iscoroutine(value):
            return self._wrap(self._worker.wait(value))
        if isinstance(value, Feed):
            return _BlockingFeed(value, self._worker)
        if inspect.isasyncgen(value):
            return _items(value, self._worker)
        return _Blocking(value, self._worker) if isinstance(value, Calls | Live) else value


def _items(source: Any, worker: _Worker) -> Iterator[Any]:
    async def step() -> Any:  # Begun on the loop, a generator is also cleaned up there.
        return await anext(source, None)

    while (item := worker.wait(step())) is not None:
        yield item


class _BlockingFeed(_Blocking):
    def __enter__(self) -> Self:
        self._worker.wait(self._target.__aenter__())
        return self

    def __exit__(self, *_: object) -> None:
        self._worker.wait(self._target.__aexit__())

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        return self._worker.wait(anext(self._target))


class BlockingClient(_Blocking):
    """`Client`, call for call, with plain `with` and `for` in place of their async forms."""

    def __init__(
        self,
        server: str = DEFAULT_SERVER,
        token: str | None = None,
        *,
        patience: float = 60,
        timeout: float = 30,
    ) -> None:
        self._client = Client(server, token, patience=patience, timeout=timeout)
        super().__init__(self._client, _Worker())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._worker.running:
            self._worker.wait(self._client.close())
            self._worker.stop()

    def play(self, match: str, bot: Bot) -> State:
        """Let a bot play this account's seat until the match ends, and return the last state."""

        async def think(state: State) -> Move:
            # Off the loop's thread, so that the bot may itself call this client.
            move = await asyncio.to_thread(bot, state)
            return await move if inspect.isawaitable(move) else move

        return self._worker.wait(self._client.play(match, think))

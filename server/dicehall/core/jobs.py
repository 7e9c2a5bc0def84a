"""Background work, which ends when the node does."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from dicehall.errors import Unavailable

log = logging.getLogger(__name__)


class Job:
    """Work that runs now and then, and never twice at once."""

    def __init__(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        self._seconds = seconds
        self._work = work
        self._woken = asyncio.Event()
        self._running = asyncio.Lock()

    def wake(self) -> None:
        """Run as soon as possible, rather than at the next interval."""
        self._woken.set()

    async def run(self) -> None:
        async with self._running:
            await self._work()

    async def loop(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._seconds):
                    await self._woken.wait()
            self._woken.clear()
            await _logged(self.run())


class Jobs:
    def __init__(self) -> None:
        self._periodic: list[Job] = []
        self._tasks: set[asyncio.Task[Any]] = set()
        self._closed = False

    def every(self, seconds: float, work: Callable[[], Awaitable[object]]) -> Job:
        """Run `work` at this interval once the node has started. A failure is tried again."""
        self._periodic.append(Job(seconds, work))
        return self._periodic[-1]

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object] | None:
        """Run `work` once. If it matters, a periodic job must be able to redo it."""
        if self._closed:
            work.close()
            return None
        # A new context, so that the work is not logged as part of the request that began it.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def start(self) -> None:
        for job in self._periodic:
            self.spawn(job.loop())

    async def run_all(self) -> None:
        """Run each periodic job once, now."""
        for job in self._periodic:
            await job.run()

    async def close(self) -> None:
        self._closed = True
        while running := [task for task in self._tasks if task.cancel()]:
            await asyncio.wait(running, timeout=1)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error is not None and not isinstance(error, Unavailable):
            log.error("Background work failed", exc_info=error)


async def _logged(work: Awaitable[object]) -> None:
    try:
        await work
    except Unavailable:
        pass  # the storage layer has logged the cause
    except Exception:
        log.exception("A periodic job failed")

"""The queues through which a node does whatever costs more than a move."""

import asyncio
import contextvars
import math
import time
from collections.abc import Callable
from typing import Any, TypeVar

from dicehall import checkpoints
from dicehall.core.work.allowance import Allowance
from dicehall.core.work.fair_queue import STRETCH, FairQueue
from dicehall.core.work.pacing import Pace, switching
from dicehall.core.work.requester import Abandoned, Requester, requester
from dicehall.errors import Unavailable
from dicehall.storage.threads import Threads

T = TypeVar("T")

THREADS = 4
_PLAYING_SECONDS = 2


class SharedWork:
    """Work counts against the present `requester`, unless another is given."""

    def __init__(self) -> None:
        self._last_mover = ""
        self._moved_at = self._another_moved_at = -math.inf
        self.allowance = Allowance(self.others_are_playing)
        self._queues: dict[str, FairQueue] = {}
        self.steps = self.queue("steps")
        """For a computation of a few milliseconds at most, on the event loop."""
        self.bulk = self.queue("bulk transactions", rest_together=True)
        """For a transaction over many rows."""
        self._computations = self.queue("computations", THREADS)
        self._threads = Threads(THREADS, "computation")
        self._running: set[Pace] = set()

    def queue(self, name: str, slots: int = 1, *, rest_together: bool = False) -> FairQueue:
        """A further queue, which is watched and closed with the others."""
        self._queues[name] = FairQueue(slots, self.others_are_playing, rest_together=rest_together)
        return self._queues[name]

    def person_moved(self, account_id: str) -> None:
        if account_id != self._last_mover:
            self._last_mover, self._another_moved_at = account_id, self._moved_at
        self._moved_at = time.monotonic()

    def anyone_is_playing(self) -> bool:
        return time.monotonic() < self._moved_at + _PLAYING_SECONDS

    def others_are_playing(self, key: str) -> bool:
        """Whether anyone but this caller has just made a move on this node."""
        moved_at = self._another_moved_at if key == self._last_mover else self._moved_at
        return time.monotonic() < moved_at + _PLAYING_SECONDS

    async def compute(self, work: Callable[[], T], who: Requester | None = None) -> T:
        """Run `work` in a thread. If it can be long, it should call `checkpoint` as it goes."""
        who = who or requester.get()
        release = await self._computations.acquire(who)
        pace = Pace(lambda: self._rests(who.key))
        outcome: asyncio.Future[tuple[T, BaseException | None]]
        outcome = asyncio.get_running_loop().create_future()

        def finished(result: Any, error: BaseException | None) -> None:
            self._running.discard(pace)
            switching.end()
            release(pace.rested)
            outcome.set_result((result, error))

        context = contextvars.copy_context()
        context.run(checkpoints.supervisor.set, pace)
        self._running.add(pace)
        switching.begin()
        self._threads.submit(lambda: context.run(work), finished)
        try:
            await who.wait_for(outcome)
        except BaseException:
            pace.stop = Abandoned()
            raise
        result, error = outcome.result()
        if error is not None:
            raise error
        return result

    def _rests(self, key: str) -> int:
        """While others play, all the running computations together take one caller's time."""
        running = len(self._running)
        return running * STRETCH - 1 if self.others_are_playing(key) else max(running - 1, 0)

    def stuck(self, seconds: float) -> list[str]:
        """The names of the queues that have not moved for this long."""
        return [name for name, queue in self._queues.items() if queue.stalled_seconds > seconds]

    def close(self) -> None:
        """Refuse what waits, and stop what runs at its next checkpoint."""
        for queue in self._queues.values():
            queue.close()
        for pace in self._running:
            pace.stop = Unavailable("The server is stopping.")
        self._threads.close(wait=False)

"""A bounded queue that takes turns between callers."""

import asyncio
import math
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from dicehall.core.work.requester import Requester, requester
from dicehall.errors import RateLimited, Unavailable

SHARE = 32
"""The most pieces of work that one caller may have in a queue."""
CAPACITY = 512
"""The most that may wait in a queue before a caller that already has one there is refused."""
STRETCH = 4
"""While others play, a caller's turns take one part in this many of the time."""
BURST_SECONDS = 0.05
"""How long a caller that has been quiet may work before it first has to rest."""
LONGEST_REST = 5


@dataclass(slots=True)
class _Lane:
    """One caller's place in the queue."""

    key: str
    background: bool
    rested_at: float = -math.inf
    """When it will have made up for the time that it has used."""
    running: bool = False
    waiting: deque[asyncio.Future[None]] = field(default_factory=deque)


class FairQueue:
    """The next turn goes to the caller that has used the least time lately.

    A caller has one turn at a time. Background work gets a turn only when no other work can use
    it, never has the last free slot of several, and rests as if it were all one caller's.
    """

    def __init__(
        self,
        slots: int,
        others_are_playing: Callable[[str], bool],
        clock: Callable[[], float] = time.monotonic,
        *,
        rest_together: bool = False,
    ) -> None:
        """With `rest_together`, all callers between them get the time that one would."""
        self._rest_together = rest_together
        self._all_rested_at = -math.inf
        self._slots = slots
        self._others_are_playing = others_are_playing
        self._clock = clock
        self._lanes: dict[tuple[str, bool], _Lane] = {}
        self._ready: dict[tuple[str, bool], _Lane] = {}
        """The lanes that wait for a turn and do not have one."""
        self._background_rested_at = -math.inf
        self._running = 0
        self._waiting = 0
        self._progress_at = self._tidied_at = clock()
        self._timer: asyncio.TimerHandle | None = None
        self._closed = False

    @property
    def stalled_seconds(self) -> float:
        """How long every slot has been taken while work waited, with no turn ending."""
        blocked = self._ready and self._running >= self._slots
        return self._clock() - self._progress_at if blocked else 0

    @asynccontextmanager
    async def turn(self, who: Requester | None = None) -> AsyncIterator[None]:
        """Raises `RateLimited` beyond the caller's share, and `Abandoned` if it hangs up."""
        release = await self.acquire(who or requester.get())
        try:
            yield
        finally:
            release(0)

    async def acquire(self, who: Requester) -> Callable[[float], None]:
        """Wait for a turn. To end it, call the result with the seconds of it spent resting."""
        key = who.key, who.background
        lane = self._lanes.get(key) or _Lane(*key)
        self._admit(who, len(lane.waiting) + lane.running)
        self._lanes[key] = lane
        granted: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        lane.waiting.append(granted)
        self._waiting += 1
        self._update(key, lane)
        try:
            # Even a turn that is free lets the event loop make a pass first.
            await (asyncio.sleep(0) if granted.done() else who.wait_for(granted))
            if self._closed:
                raise _stopping()
        except BaseException:
            if granted.done():
                self._release(key, lane, self._clock(), 0)
            else:
                lane.waiting.remove(granted)
                self._waiting -= 1
                self._update(key, lane)
            raise
        began = self._clock()
        return lambda rested: self._release(key, lane, began, rested)

    def close(self) -> None:
        """Refuse all that waits, and all that comes."""
        self._closed = True
        if self._timer is not None:
            self._timer.cancel()
        for lane in self._lanes.values():
            while lane.waiting:
                self._grant(lane)

    def _admit(self, who: Requester, held: int) -> None:
        if self._closed:
            raise _stopping()
        if who.refusable and (held >= SHARE or (held and self._waiting >= CAPACITY)):
            raise RateLimited(
                f"You already have {held} costly requests waiting. "
                "Send this one again when they have been answered."
            )

    def _grant(self, lane: _Lane) -> None:
        lane.running = True
        self._running += 1
        self._waiting -= 1
        lane.waiting.popleft().set_result(None)

    def _release(self, key: tuple[str, bool], lane: _Lane, began: float, rested: float) -> None:
        now = self._progress_at = self._clock()
        lane.running = False
        self._running -= 1
        cost = (now - began - rested) * STRETCH
        # Time that no move wanted puts a caller behind the others, but is soon forgotten.
        latest = now + (LONGEST_REST if self._must_rest(lane) else BURST_SECONDS)
        earliest = began - BURST_SECONDS * STRETCH
        lane.rested_at = min(max(lane.rested_at, earliest) + cost, latest)
        if self._rest_together:
            self._all_rested_at = min(max(self._all_rested_at, earliest) + cost, latest)
        if lane.background:
            self._background_rested_at = min(max(self._background_rested_at, began) + cost, latest)
        self._update(key, lane)
        if now > self._tidied_at + 10:
            self._tidy(now)

    def _update(self, key: tuple[str, bool], lane: _Lane) -> None:
        if lane.waiting and not lane.running:
            self._ready[key] = lane
        else:
            self._ready.pop(key, None)
        self._dispatch()

    def _dispatch(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        while self._ready and self._running < self._slots and not self._closed:
            now = self._clock()
            lanes = self._ready.items()
            if self._running and self._running == self._slots - 1:
                lanes = {key: lane for key, lane in lanes if not lane.background}.items()
            due = [each for each in lanes if self._due_at(each[1]) <= now]
            if not due:
                if lanes:
                    wait = min(self._due_at(lane) for _, lane in lanes) - now
                    self._timer = asyncio.get_running_loop().call_later(
                        min(max(wait, 0.001), 1), self._dispatch
                    )
                return
            key, lane = min(due, key=lambda each: (each[1].background, each[1].rested_at))
            del self._ready[key]
            self._progress_at = now
            self._grant(lane)

    def _due_at(self, lane: _Lane) -> float:
        if not self._must_rest(lane):
            return -math.inf
        own = self._background_rested_at if lane.background else lane.rested_at
        return max(own, self._all_rested_at)

    def _must_rest(self, lane: _Lane) -> bool:
        return self._others_are_playing("" if lane.background else lane.key)

    def _tidy(self, now: float) -> None:
        self._tidied_at = now
        self._lanes = {
            key: lane
            for key, lane in self._lanes.items()
            if lane.running or lane.waiting or lane.rested_at > now - BURST_SECONDS * STRETCH
        }


def _stopping() -> Unavailable:
    return Unavailable("The server is stopping.")

"""Spread out one caller's flood of ordinary requests, each of which is cheap."""

import asyncio
import math
import time
from collections.abc import Callable

from cachetools import LRUCache

from dicehall.core.work.requester import Requester
from dicehall.errors import RateLimited

AT_ONCE = 50
A_SECOND = 100
LONGEST_WAIT = 5


class Allowance:
    def __init__(
        self, others_are_playing: Callable[[str], bool], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._others_are_playing = others_are_playing
        self._clock = clock
        self._next_at: LRUCache[str, float] = LRUCache(10_000)

    async def take(self, who: Requester, requests: int = 1) -> None:
        if wait := self.reserve(who, requests):
            await asyncio.sleep(wait)

    def reserve(self, who: Requester, requests: int = 1) -> float:
        """The seconds for which this request is to wait. Raises `RateLimited` if they are many."""
        if not self._others_are_playing(who.key):
            return 0
        now = self._clock()
        at = max(self._next_at.get(who.key, -math.inf), now - AT_ONCE / A_SECOND)
        if who.refusable and at - now > LONGEST_WAIT:
            raise RateLimited(
                f"Too many requests: while others play, the limit is {A_SECOND} a second.",
                LONGEST_WAIT,
            )
        self._next_at[who.key] = at + requests / A_SECOND
        return max(0, at - now)

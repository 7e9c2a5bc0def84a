"""Run the solvers' warm-ups on first use, in a thread, once for each process."""

import asyncio
from collections.abc import Iterable
from functools import partial
from weakref import WeakValueDictionary

from cachetools import LRUCache

from dicehall.core.work import SharedWork
from dicehall.games.strategy import Warmup

# The solvers' caches belong to the process, so this does too. It is smaller than any of them, or
# a result that they had dropped would be worked out again on the event loop.
_done: LRUCache[Warmup, bool] = LRUCache(48)


class Warming:
    def __init__(self, work: SharedWork) -> None:
        self._work = work
        self._locks: WeakValueDictionary[Warmup, asyncio.Lock] = WeakValueDictionary()

    async def run(self, warmups: Iterable[Warmup]) -> None:
        for warmup in warmups:
            if not _done.get(warmup):
                async with self._locks.setdefault(warmup, asyncio.Lock()):
                    if not _done.get(warmup):
                        await self._work.compute(partial(warmup.work, *warmup.arguments))
                        _done[warmup] = True

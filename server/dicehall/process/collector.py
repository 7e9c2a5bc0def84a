"""Garbage collection in short steps, since every match waits while the collector runs.

Python collects when more objects have been made than freed. A move replaces as many as it makes,
so under steady play it would wait for seconds, and then go through every live match at once. And it
would find next to nothing: a move makes no cycles, so counting references frees all that it leaves.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

STEP_SECONDS = 0.1
GROWTH = 1.5
GROWTH_IN_PLAY = 3
"""A full collection would hold up every move. One caller's large requests can grow the heap by
half, so while people play it waits for more than that."""
_STEPS_A_SIZE_CHECK = 10
_STEPS_AN_HOUR = 36_000


class Collector:
    """A step looks only at what was made since the last. Growth sets off a full collection."""

    def __init__(self, people_are_playing: Callable[[], bool] = lambda: False) -> None:
        self._people_are_playing = people_are_playing
        self._steps = 0
        self._smallest_heap = sys.getallocatedblocks()
        """The smallest that the heap has been since the last full collection."""

    def step(self) -> None:
        self._steps += 1
        # At every step, since garbage that is frozen stays until a full collection. Only the first
        # generation: collecting all would leave dicts of plain values unfrozen, to be read again.
        gc.collect(0)
        hourly = self._steps % _STEPS_AN_HOUR == 0  # for garbage that is large, but in few blocks
        if hourly or (self._steps % _STEPS_A_SIZE_CHECK == 0 and self._has_grown()):
            gc.unfreeze()
            gc.collect()
            self._smallest_heap = sys.getallocatedblocks()
        gc.freeze()

    def _has_grown(self) -> bool:
        blocks = sys.getallocatedblocks()
        self._smallest_heap = min(self._smallest_heap, blocks)
        return blocks > self._smallest_heap * (
            GROWTH_IN_PLAY if self._people_are_playing() else GROWTH
        )


async def collect_in_steps(people_are_playing: Callable[[], bool] = lambda: False) -> None:
    gc.disable()
    gc.freeze()
    collector = Collector(people_are_playing)
    while True:
        await asyncio.sleep(STEP_SECONDS)
        collector.step()

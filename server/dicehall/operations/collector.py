"""Garbage collection in short steps, since every match waits while the collector runs.

Python collects when more objects have been made than freed. A move replaces as many as it makes,
so under steady play it would wait for seconds, and then go through every live match at once.
"""

import asyncio
import gc
import sys

_STEP_SECONDS = 0.1
_STEPS_A_WEIGHING = 10
_GROWTH = 1.25
_NEVER = 2**31 - 1


class Collector:
    """Young objects are collected at each step, and all of them once the heap has grown."""

    def __init__(self) -> None:
        self._steps = 0
        self._least = sys.getallocatedblocks()
        """The smallest that the heap has been since the last full collection."""

    def step(self) -> None:
        gc.collect(1)
        self._steps += 1
        if self._steps % _STEPS_A_WEIGHING:
            return
        blocks = sys.getallocatedblocks()
        self._least = min(self._least, blocks)
        # An interpreter with another allocator counts no blocks, and goes by the clock.
        if blocks > self._least * _GROWTH or (not blocks and self._steps % 6000 == 0):
            gc.collect()
            self._least = sys.getallocatedblocks()


async def collect_in_steps() -> None:
    gc.freeze()  # what start-up loaded is never garbage
    # The threshold is for bursts. At its default, a batch of moves in flight would set it off.
    gc.set_threshold(10_000, 1, _NEVER)
    gc.enable()
    collector = Collector()
    while True:
        await asyncio.sleep(_STEP_SECONDS)
        collector.step()

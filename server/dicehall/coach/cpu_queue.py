"""Share the event loop between short computations and everything else."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from dicehall.errors import Unavailable


class CpuQueue:
    """Runs one computation for each pass of the event loop, in order of arrival.

    A thread would not do for these: it takes the interpreter's lock for 5 ms each time that the
    loop makes a system call, which delays matches more than the computation itself does.
    """

    def __init__(self, most_waiting: int | None = None) -> None:
        self._lock = asyncio.Lock()
        self._most_waiting = most_waiting
        self._waiting = 0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        if self._waiting == self._most_waiting:
            raise Unavailable(
                "The coach has too many questions just now. Ask again in a moment.", 1
            )
        self._waiting += 1
        try:
            async with self._lock:
                await asyncio.sleep(0)
                yield
        finally:
            self._waiting -= 1

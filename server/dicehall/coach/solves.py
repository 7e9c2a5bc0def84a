"""Farkle's tables of winning chances for options that do not ship, solved in the background."""

import asyncio
import logging
import os
import sys
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from dicehall.coach.shelf import Shelf
from dicehall.errors import Unavailable
from dicehall.games.farkle import FarkleOptions
from dicehall.strategy.farkle.shipped import SHIPPED

if TYPE_CHECKING:
    from dicehall.strategy.farkle.chances import WinTable

log = logging.getLogger(__name__)

_WORKER = (sys.executable, "-P", "-m", "dicehall.coach.worker")
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_QUICK_TARGET = 3000
_REST_AFTER_FAILURE = 30


class Solves:
    """Two queues, with one process each, so that a long solve never holds up a quick one."""

    def __init__(self, cache_dir: Path | None, queue_length: int = 4, capacity: int = 16) -> None:
        self._shelf = Shelf(cache_dir) if cache_dir else None
        self._queue_length = queue_length
        self._capacity = capacity
        self._tables: OrderedDict[FarkleOptions, WinTable] = OrderedDict()
        self._pending: dict[FarkleOptions, asyncio.Task[None]] = {}
        self._lanes = {True: asyncio.Lock(), False: asyncio.Lock()}
        self._closed = False

    async def table(self, options: FarkleOptions, patience: float = 0) -> "WinTable":
        """The table, if it is there within `patience` seconds. Otherwise raises `Unavailable`."""
        from dicehall.strategy.farkle.chances import shipped_table

        if options in SHIPPED:
            return shipped_table(options)
        unknown = options not in self._tables and options not in self._pending
        if unknown and self._shelf and (found := await asyncio.to_thread(self._shelf.get, options)):
            self._keep(found)
        if options not in self._tables:
            solving = self._pending.get(options) or self._enqueue(options)
            if patience:
                await asyncio.wait([solving], timeout=patience)
        if options not in self._tables:
            detail = "The winning chances for these options are being worked out. Ask again soon."
            raise Unavailable(detail, _retry_after(options))
        self._tables.move_to_end(options)
        return self._tables[options]

    async def close(self) -> None:
        self._closed = True
        tasks = list(self._pending.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _enqueue(self, options: FarkleOptions) -> asyncio.Task[None]:
        ahead = sum(_is_quick(other) == _is_quick(options) for other in self._pending)
        if self._closed or ahead >= self._queue_length:
            detail = "Too many other options are waiting to be solved. Ask again later."
            raise Unavailable(detail, 3 * _retry_after(options))
        task = self._pending[options] = asyncio.create_task(self._solve(options))
        task.add_done_callback(lambda _: self._pending.pop(options))
        return task

    async def _solve(self, options: FarkleOptions) -> None:
        from dicehall.strategy.farkle.chances import WinTable

        try:
            async with self._lanes[_is_quick(options)]:
                table = WinTable.load(options, await _run_worker(options))
        except (OSError, ValueError) as error:
            log.error("Could not solve Farkle for %s: %s", options, error)
            # Staying in the queue keeps every further request from starting another process.
            await asyncio.sleep(_REST_AFTER_FAILURE)
            return
        if self._shelf:
            await asyncio.to_thread(self._shelf.put, table)
        self._keep(table)

    def _keep(self, table: "WinTable") -> None:
        self._tables[table.options] = table
        if len(self._tables) > self._capacity:
            self._tables.popitem(last=False)


async def _run_worker(options: FarkleOptions) -> bytes:
    process = await asyncio.create_subprocess_exec(
        *_WORKER,
        options.model_dump_json(),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env={**os.environ, **_ONE_THREAD},
    )
    assert process.stdin is not None
    assert process.stdout is not None
    try:
        output = await process.stdout.read()
        if status := await process.wait():
            raise ChildProcessError(f"the solver ended with status {status}")
        return output
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        process.stdin.close()
        await process.stdout.read()
        await process.wait()


def _is_quick(options: FarkleOptions) -> bool:
    return options.target <= _QUICK_TARGET


def _retry_after(options: FarkleOptions) -> int:
    return options.target // 1000

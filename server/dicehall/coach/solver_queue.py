"""A server's tables. One that is neither shipped nor cached is solved in the background."""

import asyncio
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from dicehall.coach.table_cache import TableCache
from dicehall.core.work import requester
from dicehall.errors import RateLimited, Unavailable
from dicehall.games.tables import TableRecipe

log = logging.getLogger(__name__)

T = TypeVar("T")

_WORKER = (sys.executable, "-P", "-m", "dicehall.coach.worker")
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_REST_AFTER_FAILURE = 30

QUEUE_LENGTH = 8
SHARE = 2
"""The most places in a queue that one caller may have."""


class _Pending(NamedTuple):
    quick: bool
    caller: str
    task: asyncio.Task[None]


class SolverQueue:
    """Two queues, with one process each, so that a long solve never holds up a quick one."""

    def __init__(self, cache_dir: Path | None, capacity: int = 16) -> None:
        self._cache = TableCache(cache_dir) if cache_dir else None
        self._tables: LRUCache[str, Any] = LRUCache(capacity)
        self._pending: dict[str, _Pending] = {}
        self._progress: dict[str, float] = {}
        self._locks = {True: asyncio.Lock(), False: asyncio.Lock()}
        self._closed = False

    async def table(self, recipe: TableRecipe[T], wait: float = 0, *, ahead: bool = False) -> T:
        """The table, if it is there within `wait` seconds. Otherwise raises `TryLater`.

        Tables that are solved `ahead` of need leave half of a queue to those that are asked for.
        """
        key = recipe.key
        if self._cache and key not in self._tables and key not in self._pending:
            found = await asyncio.to_thread(self._cache.get, recipe)
            if found is not None:
                self._tables[key] = found
        if key not in self._tables:
            solving = self._pending.get(key) or self._enqueue(
                recipe, QUEUE_LENGTH // 2 if ahead else QUEUE_LENGTH
            )
            if wait:
                await asyncio.wait([solving.task], timeout=wait)
        if key not in self._tables:
            detail = "The winning chances for these options are being worked out. Ask again soon."
            raise Unavailable(detail, recipe.retry_after, progress=self._progress.get(key, 0))
        table: T = self._tables[key]
        return table

    async def close(self) -> None:
        self._closed = True
        tasks = [pending.task for pending in self._pending.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _enqueue(self, recipe: TableRecipe[Any], room: int) -> _Pending:
        callers = [other.caller for other in self._pending.values() if other.quick == recipe.quick]
        caller = requester.get().key
        if callers.count(caller) >= SHARE:
            detail = f"{SHARE} other sets of your options are being solved. Ask again later."
            raise RateLimited(detail, recipe.retry_after)
        if self._closed or len(callers) >= room:
            detail = "Too many other options are waiting to be solved. Ask again later."
            raise Unavailable(detail, 3 * recipe.retry_after)
        task = asyncio.create_task(self._solve(recipe))
        task.add_done_callback(lambda _: self._pending.pop(recipe.key))
        pending = self._pending[recipe.key] = _Pending(recipe.quick, caller, task)
        return pending

    async def _solve(self, recipe: TableRecipe[Any]) -> None:
        try:
            async with self._locks[recipe.quick]:
                solved = await _run_worker(recipe, partial(self._progress.__setitem__, recipe.key))
            table = recipe.load(solved)
        except (OSError, ValueError) as error:
            log.error("Could not solve %s for %s: %s", recipe.game, recipe.options, error)
            # Staying in the queue keeps every further request from starting another process.
            await asyncio.sleep(_REST_AFTER_FAILURE)
            return
        finally:
            self._progress.pop(recipe.key, None)
        if self._cache:
            await asyncio.to_thread(self._cache.put, recipe, solved)
        self._tables[recipe.key] = table


async def _run_worker(recipe: TableRecipe[Any], progress: Callable[[float], None]) -> bytes:
    process = await asyncio.create_subprocess_exec(
        *_WORKER,
        recipe.game,
        recipe.options.model_dump_json(),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env={**os.environ, **_ONE_THREAD},
    )
    assert process.stdin is not None
    assert process.stdout is not None
    try:
        while line := (await process.stdout.readline()).strip():
            progress(min(float(line), 1.0))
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

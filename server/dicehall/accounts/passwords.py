"""Argon2, off the event loop, a bounded number at a time, taking turns between callers."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from dicehall.core.work import FairQueue, requester
from dicehall.errors import Unavailable

T = TypeVar("T")

# OWASP's setting of 19 MiB and two passes: a whole club can log in within seconds on two cores.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_AT_ONCE = 2
_MAX_WAITING = 1000


class Passwords:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_AT_ONCE, "argon2", initializer=_lower_priority)
        self._turns = FairQueue(_AT_ONCE, lambda *_: False)
        self._waiting = 0

    async def hash(self, password: str) -> str:
        return await self._run(lambda: _HASHER.hash(password))

    async def matches(self, stored: str | None, password: str) -> bool:
        return await self._run(lambda: _matches(stored, password))

    def close(self) -> None:
        self._turns.close()
        self._threads.shutdown(cancel_futures=True)

    async def _run(self, work: Callable[[], T]) -> T:
        if self._waiting >= _MAX_WAITING:
            raise Unavailable("Too many people are logging in just now. Try again shortly.", 5)
        self._waiting += 1
        try:
            # A whole club may log in from one address, so nobody is refused for its share.
            async with self._turns.turn(requester.get()._replace(refusable=False)):
                return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            self._waiting -= 1


def _matches(stored: str | None, password: str) -> bool:
    if stored is None:
        _HASHER.hash(password)  # an unknown name takes as long as a wrong password
        return False
    try:
        return _HASHER.verify(stored, password)
    except (VerificationError, InvalidHashError):
        return False


def _lower_priority() -> None:
    if sys.platform == "linux":  # where a priority belongs to one thread
        thread = threading.get_native_id()
        os.setpriority(os.PRIO_PROCESS, thread, os.getpriority(os.PRIO_PROCESS, thread) + 2)

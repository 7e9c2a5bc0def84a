"""When to try again, and when to give up."""

import asyncio
import logging
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from dicehall_client.errors import DicehallError, Internal, RateLimited, Unavailable, Unreachable
from dicehall_client.text import printable

log = logging.getLogger("dicehall_client")

PASSING = (Unreachable, Unavailable, RateLimited, Internal)
"""The errors after which the same call may well succeed."""

_FIRST_PAUSE = 0.05
_LONGEST_PAUSE = 5.0
_MOST_INTERNAL_ERRORS = 5

_observer: ContextVar[Callable[[DicehallError], None] | None] = ContextVar("observer", default=None)


@contextmanager
def observed(observer: Callable[[DicehallError], None]) -> Iterator[None]:
    """Tell `observer` of each failed try of the calls that are made in this block."""
    token = _observer.set(observer)
    try:
        yield
    finally:
        _observer.reset(token)


class Retries:
    """The tries of one call: pauses that double, with jitter, for `patience` seconds in all."""

    def __init__(self, patience: float) -> None:
        self._deadline = time.monotonic() + patience
        self._pause = _FIRST_PAUSE
        self._internal_errors = 0
        self._outcome_unknown = False

    async def after(self, error: DicehallError) -> None:
        """Wait until the next try is due, or raise `error` if there is to be none."""
        error.resent = self._outcome_unknown
        if observer := _observer.get():
            observer(error)
        self._internal_errors += isinstance(error, Internal)
        pause = (error.retry_after or 0) + self._pause * random.uniform(0.5, 1)
        if (
            not isinstance(error, PASSING)
            or self._internal_errors >= _MOST_INTERNAL_ERRORS
            or time.monotonic() + pause > self._deadline
        ):
            raise error
        self._outcome_unknown |= not isinstance(error, RateLimited)
        if self._pause < _LONGEST_PAUSE <= 2 * self._pause:  # Once, when it is no longer a blip.
            log.warning("Still trying: %s", printable(error.detail))
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)
        log.debug("Trying again in %.2f s: %s", pause, error.code)
        await asyncio.sleep(pause)

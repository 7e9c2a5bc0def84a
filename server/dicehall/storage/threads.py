"""Threads for blocking calls, at a fraction of what `run_in_executor` costs for each."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

Finished = Callable[[Any, BaseException | None], None]
"""Called on the event loop with a call's result, or else with its error."""

_Call = tuple[Callable[[], object], Finished, asyncio.AbstractEventLoop]


class Threads:
    """Calls begin in the order in which they came, but urgent ones before all others."""

    def __init__(self, count: int, name: str) -> None:
        self._urgent: deque[_Call] = deque()
        self._ordinary: deque[_Call] = deque()
        self._signals: SimpleQueue[bool] = SimpleQueue()
        """True for each call that waits, and False for each thread that is to end."""
        self._threads = [
            threading.Thread(target=self._serve, name=name, daemon=True) for _ in range(count)
        ]
        self._started = False

    def submit(
        self, call: Callable[[], object], finished: Finished, *, urgent: bool = False
    ) -> None:
        if not self._started:
            self._started = True
            for thread in self._threads:
                thread.start()
        calls = self._urgent if urgent else self._ordinary
        calls.append((call, finished, asyncio.get_running_loop()))
        self._signals.put(True)

    def close(self, *, wait: bool = True) -> None:
        """End the threads once they have made the calls in hand."""
        running = [thread for thread in self._threads if thread.is_alive()]
        for _ in running:
            self._signals.put(False)
        for thread in running if wait else ():
            thread.join()

    def _serve(self) -> None:
        while self._signals.get():
            _call(*self._next())

    def _next(self) -> _Call:
        try:
            return self._urgent.popleft()
        except IndexError:
            return self._ordinary.popleft()


def _call(call: Callable[[], object], finished: Finished, loop: asyncio.AbstractEventLoop) -> None:
    try:
        result = call()
    except BaseException as error:  # noqa: BLE001 - it goes to whoever made the call
        _report(loop, finished, None, error)
    else:
        _report(loop, finished, result, None)


def _report(loop: asyncio.AbstractEventLoop, finished: Finished, *outcome: Any) -> None:
    try:
        loop.call_soon_threadsafe(finished, *outcome)
    except RuntimeError:
        if not loop.is_closed():
            raise

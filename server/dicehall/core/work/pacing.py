"""Keep a computing thread from holding the interpreter's lock against the event loop."""

import sys
import time
from collections.abc import Callable

_SLICE_SECONDS = 0.001
_UNPACED_SECONDS = 0.01
_SWITCH_SECONDS = 0.0001


class Pace:
    """The checkpoints of one computation. Past its first moments, it rests while others work."""

    def __init__(self, rests: Callable[[], int]) -> None:
        """`rests` says for how many slices of time to rest after each slice of work."""
        self.stop: Exception | None = None
        """What the next checkpoint is to raise."""
        self.rested = 0.0
        self._rests = rests
        self._next_rest = time.monotonic() + _UNPACED_SECONDS

    def __call__(self) -> None:
        if self.stop is not None:
            raise self.stop
        if (now := time.monotonic()) >= self._next_rest:
            if slices := self._rests():
                time.sleep(_SLICE_SECONDS * slices)
            woke = time.monotonic()
            self.rested += woke - now
            self._next_rest = woke + _SLICE_SECONDS


class QuickSwitching:
    """Shortens the interpreter's switch interval while any computation runs.

    A move gives up the lock at each system call, and by default waits 5 ms to get it back.
    """

    def __init__(self) -> None:
        self._users = 0
        self._usual = sys.getswitchinterval()

    def begin(self) -> None:
        self._users += 1
        sys.setswitchinterval(_SWITCH_SECONDS)

    def end(self) -> None:
        self._users -= 1
        if not self._users:
            sys.setswitchinterval(self._usual)


switching = QuickSwitching()

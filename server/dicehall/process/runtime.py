"""What a long-running server asks of its event loop and its operating system."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

STOP_SECONDS = 25
"""The longest that a node lasts once it has been told to stop."""

_STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)
]


def run(main: Coroutine[Any, Any, None]) -> None:
    """Run on uvloop where it is installed, and otherwise on the standard loop."""
    try:
        import uvloop
    except ImportError:
        asyncio.run(main)
    else:
        uvloop.run(main)


@contextmanager
def on_stop_signals(stop: Callable[[], object], *, second_kills: bool) -> Iterator[None]:
    """Call `stop` on Ctrl-C or SIGTERM. With `second_kills`, a second signal ends the process."""

    def handle(number: int, _: object) -> None:
        if second_kills:
            signal.signal(number, signal.SIG_DFL)
        stop()

    # Not the loop's `add_signal_handler`, which Windows lacks.
    before = {number: signal.signal(number, handle) for number in _STOP_SIGNALS}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def exit_within(seconds: float = STOP_SECONDS) -> None:
    """End the process if it is still there by then. Whatever was answered is already durable."""

    def cut_short() -> None:
        # Not through the log, whose thread may be what is stuck, and never waiting for a full pipe.
        with suppress(OSError, AttributeError):
            os.set_blocking(2, False)
        with suppress(OSError):
            os.write(2, b"Some work would not stop, so Dicehall ended without it.\n")
        os._exit(1)

    timer = threading.Timer(seconds, cut_short)
    timer.daemon = True
    timer.start()


def raise_open_files_limit() -> None:
    """Each socket is a file, and the usual soft limit is 1,024, or 256 on macOS."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, yet refuses large numbers.
    for wanted in (1_048_576, 65_536, 10_240):
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft == resource.RLIM_INFINITY or limit <= soft:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
            return

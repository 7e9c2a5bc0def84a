"""`dicehall serve` with a chosen way of collecting garbage, and a file of its pauses.

The environment names both: `COLLECTOR` is a key of `POLICIES`, and `PAUSES` is the file.
"""

import gc
import os
import time
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, BinaryIO
from unittest.mock import patch

from dicehall import cli
from dicehall.process.collector import collect_in_steps


async def _freeze(*thresholds: int) -> None:
    gc.freeze()
    gc.set_threshold(*thresholds)
    gc.enable()


POLICIES: dict[str, Callable[[], Coroutine[Any, Any, None]]] = {
    "steps": collect_in_steps,
    "freeze-default": partial(_freeze, *gc.get_threshold()),
    "freeze-10000": partial(_freeze, 10_000, 20, 20),
    "freeze-50000": partial(_freeze, 50_000, 20, 100),
}


def _record_pauses(file: BinaryIO) -> None:
    """In the collecting thread's CPU seconds, which other work on the machine does not add to."""
    began = 0.0

    def note(phase: str, _: dict[str, int]) -> None:
        nonlocal began
        if phase == "start":
            began = time.thread_time()
        else:
            os.write(file.fileno(), b"%f\n" % (time.thread_time() - began))

    gc.callbacks.append(note)


if __name__ == "__main__":
    with (
        open(os.environ["PAUSES"], "wb") as pauses,
        patch(
            "dicehall.cli.launch.collect_in_steps", lambda _: POLICIES[os.environ["COLLECTOR"]]()
        ),
    ):
        _record_pauses(pauses)
        cli.main()

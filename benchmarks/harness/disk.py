"""The latency that the disk alone would give: no server that syncs each move can beat it."""

import os
import threading
import time
from pathlib import Path

from benchmarks.harness.figures import Window

_INTERVAL = 0.01
_PAGE = bytes(4096)


class DiskProbe:
    """Rewrites one page and syncs it, on a schedule. Latency runs from the time that was due."""

    def __init__(self, folder: Path) -> None:
        self._file = (folder / "probe").open("wb", buffering=0)
        self._lap = Window()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def lap(self) -> Window:
        """What was measured since the last lap."""
        lap, self._lap = self._lap, Window()
        return lap

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        self._file.close()

    def _run(self) -> None:
        due = time.perf_counter()
        while not self._closing.wait(due - time.perf_counter()):
            began = time.perf_counter()
            os.pwrite(self._file.fileno(), _PAGE, 0)
            os.fdatasync(self._file)
            ended = time.perf_counter()
            while due <= began:  # one sync serves all that were waiting, as a grouped commit does
                self._lap.add(ended - due)
                due += _INTERVAL

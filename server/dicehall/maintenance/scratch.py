"""A folder for a copy that is being made. What a killed command leaves, the next one removes."""

import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = "dicehall-unfinished-"
_HIDDEN_PREFIX = ".dicehall-"  # as version 0.1.0 named them
_COPY, _LOCK = "copy.db", "lock"


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """An empty file on the same disk as `folder`, which only its owner can read."""
    _remove_abandoned(folder)
    with (
        _unwinding_on_sigterm(),
        tempfile.TemporaryDirectory(prefix=_PREFIX, dir=folder) as scratch,
        FileLock(Path(scratch, _LOCK)),
    ):
        copy = Path(scratch, _COPY)
        copy.touch(0o600)  # it will hold the secrets of matches in play
        yield copy


def _remove_abandoned(folder: Path) -> None:
    """The copy is made only once the lock is held, so a copy with a free lock has no maker."""
    for prefix in (_PREFIX, _HIDDEN_PREFIX):
        for copy in folder.glob(f"{prefix}????????/{_COPY}"):
            with suppress(OSError):  # it is in use, or somebody else's
                with FileLock(copy.with_name(_LOCK), blocking=False):
                    copy.unlink()
                shutil.rmtree(copy.parent)


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)

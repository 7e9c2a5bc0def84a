"""A thread writes the log, so that a stalled terminal or pipe loses lines and stops no play."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from logging.handlers import QueueHandler, QueueListener
from queue import Empty, SimpleQueue

from dicehall.logs.lines import LineFormatter
from dicehall.logs.repeats import RepeatFilter
from dicehall.settings import Settings

MAX_WAITING = 10_000
_GATHER_SECONDS = 0.02
_STOP_SECONDS = 2

Write = Callable[[bytes], int]


class _DropOldest(QueueHandler):
    queue: SimpleQueue[logging.LogRecord]

    def enqueue(self, record: logging.LogRecord) -> None:
        if self.queue.qsize() >= MAX_WAITING:
            with suppress(Empty):
                self.queue.get_nowait()
        super().enqueue(record)


class _LineWriter(QueueListener):
    """It uses no `StreamHandler`, whose lock a stalled write would hold while Python exits."""

    queue: SimpleQueue[logging.LogRecord]

    def __init__(self, queue: SimpleQueue[logging.LogRecord], write: Write) -> None:
        super().__init__(queue)
        self._write = write

    def handle(self, record: logging.LogRecord) -> None:
        line = record.getMessage().encode() + b"\n"
        with suppress(OSError):  # a full disk, or a reader that has gone
            while line:
                line = line[self._write(line) :]
        if self.queue.empty():
            time.sleep(_GATHER_SECONDS)  # so that the event loop is not interrupted for every line


@contextmanager
def queued(write: Write) -> Iterator[logging.Handler]:
    """A handler that formats each record at once, and leaves the writing to a thread."""
    queue: SimpleQueue[logging.LogRecord] = SimpleQueue()
    writer = _LineWriter(queue, write)
    writer.start()
    try:
        yield _DropOldest(queue)
    finally:
        # `stop` waits until every line is written, which for a stalled reader is for ever.
        stopping = threading.Thread(target=writer.stop, daemon=True)
        stopping.start()
        stopping.join(_STOP_SECONDS)


@contextmanager
def to_standard_error(settings: Settings) -> Iterator[None]:
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    root = logging.getLogger()
    root.setLevel(max(level, logging.WARNING))  # below that, libraries log queries and frames
    logging.getLogger("dicehall").setLevel(level)
    logging.captureWarnings(True)
    with queued(partial(os.write, 2)) as handler:
        handler.setFormatter(LineFormatter(as_json=settings.log_format == "json"))
        handler.addFilter(RepeatFilter())
        root.addHandler(handler)
        try:
            yield
        finally:
            root.removeHandler(handler)

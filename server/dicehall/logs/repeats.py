"""Keeps an outage from flooding the log."""

import logging
from dataclasses import dataclass


@dataclass
class _Window:
    began: float
    count: int = 0


class RepeatFilter(logging.Filter):
    """Lets each warning or error through a few times a minute, and then says how many it held."""

    ALLOWED, SECONDS = 3, 60

    def __init__(self) -> None:
        super().__init__()
        self._windows: dict[object, _Window] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        kind = record.pathname, record.lineno, record.exc_info and record.exc_info[0]
        window = self._windows.setdefault(kind, _Window(record.created))
        if record.created - window.began >= self.SECONDS:
            if (held := window.count - self.ALLOWED) > 0:
                record.__dict__["fields"] = {**getattr(record, "fields", {}), "repeats_held": held}
            window.began, window.count = record.created, 0
        window.count += 1
        return window.count <= self.ALLOWED

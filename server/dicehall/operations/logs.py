"""The log: one line for each record, with its request's id and without secrets."""

import logging
import os
import re
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import orjson

from dicehall.settings import Settings
from dicehall.times import to_wire

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# No call logs these on purpose, but a driver's error may quote a row or an address.
_SECRETS = re.compile(r"[0-9a-f]{64,}|\$argon2[\w$=,+/]+|(?<=://)[^\s/]*(?=@)")


class Lines(logging.Formatter):
    """Text or JSON. A record's `fields` (given through `extra`) are added to its line."""

    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time_, level = to_wire(int(record.created * 1000)), record.levelname.lower()
        message = _redact(record.getMessage())
        fields: dict[str, Any] = dict(getattr(record, "fields", ()))
        if (request := request_id.get()) is not None:
            fields["request_id"] = request
        trace = _redact(self.formatException(record.exc_info)) if record.exc_info else ""
        if self._as_json:
            head = {"time": time_, "level": level, "logger": record.name, "pid": record.process}
            tail = {"exception": _encodable(trace)} if trace else {}
            line = orjson.dumps({**head, "message": _encodable(message), **fields, **tail}).decode()
            return line if line.isprintable() else "".join(map(_json_escaped, line))
        pairs = "".join(f" {name}={value}" for name, value in fields.items())
        # A traceback is indented, so only a record's first line starts with a time.
        rest = [f"    {line}" for line in trace.split("\n")] if trace else []
        return "\n".join(map(_printable, [f"{time_} {level.upper():7} {message}{pairs}", *rest]))


def _redact(text: str) -> str:
    return _SECRETS.sub("[hidden]", text)


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def _printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def _json_escaped(character: str) -> str:
    # JSON allows U+2028 and the C1 controls as they are, but readers of lines and terminals don't.
    plain = character.isprintable() or ord(character) > 0xFFFF
    return character if plain else f"\\u{ord(character):04x}"


@dataclass
class _Window:
    began: float
    count: int = 0


class Repeats(logging.Filter):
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


class Background(logging.Handler):
    """Writes from a thread, so that a stalled terminal or pipe loses lines and stops no play."""

    MAX_WAITING = 10_000
    _PAUSE = 0.02

    def __init__(self, write: Callable[[bytes], int]) -> None:
        super().__init__()
        self._write = write
        self._lines: deque[str] = deque(maxlen=self.MAX_WAITING)
        self._woken = threading.Event()
        self._ending = False
        self._thread = threading.Thread(target=self._run, name="log-writer", daemon=True)
        self._thread.start()

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self._lines.append(self.format(record))
        except (TypeError, ValueError):
            self.handleError(record)
        self._woken.set()

    def close(self) -> None:
        if not self._ending:
            self._ending = True
            self._woken.set()
            self._thread.join(2)
        super().close()

    def _run(self) -> None:
        while self._lines or not self._ending:
            if not self._lines:
                self._woken.wait()
            self._woken.clear()
            for data in self._chunks():
                with suppress(OSError):  # a full disk, or a reader that has gone
                    while data:
                        data = data[self._write(data) :]
            time.sleep(self._PAUSE)  # lines gather meanwhile, so the loop is seldom interrupted

    def _chunks(self) -> Iterator[bytes]:
        """Whole lines, up to the size that a pipe keeps apart from other workers' writes."""
        chunk = b""
        while self._lines:
            line = self._lines.popleft().encode() + b"\n"
            if len(chunk) + len(line) > 4096:
                yield chunk
                chunk = b""
            chunk += line
        yield chunk


@contextmanager
def to_standard_error(settings: Settings) -> Iterator[None]:
    handler = Background(lambda data: os.write(2, data))
    handler.setFormatter(Lines(as_json=settings.log_format == "json"))
    handler.addFilter(Repeats())
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    root = logging.getLogger()
    root.addHandler(handler)
    root.setLevel(max(level, logging.WARNING))  # below that, libraries log queries and frames
    logging.getLogger("dicehall").setLevel(level)
    logging.captureWarnings(True)
    try:
        yield
    finally:
        root.removeHandler(handler)
        handler.close()

"""How a record is written: as a line that holds no secret, and that no user's text can break."""

import logging
import re
from contextvars import ContextVar
from typing import Any

import orjson

from dicehall.times import to_wire

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# No call logs these on purpose, but a driver's error may quote a row or an address.
_SECRETS = re.compile(r"[0-9a-f]{64,}|\$argon2[\w$=,+/]+|(?<=://)[^\s/]*(?=@)")


class LineFormatter(logging.Formatter):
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

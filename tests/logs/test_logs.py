import json
import logging
import sys
import threading

import pytest

from dicehall.logs import output
from dicehall.logs.lines import LineFormatter, request_id
from dicehall.logs.output import MAX_WAITING, queued
from dicehall.logs.repeats import RepeatFilter

FORGED = "x\n2030-01-01T00:00:00.000Z ERROR   forged\r\x1b[2J\x9b\u2028\x85\udc80"


def record(message, *arguments, level=logging.WARNING, at=0.0, line=1, error=None):
    failure = None
    if error is not None:
        try:
            raise error
        except ValueError:
            failure = sys.exc_info()
    made = logging.LogRecord("dicehall", level, "file.py", line, message, arguments, failure)
    made.created = at
    return made


def test_no_text_can_forge_a_line_or_drive_a_terminal():
    hostile = record("Name %s", FORGED, error=ValueError(FORGED))
    first, *trace = LineFormatter(as_json=False).format(hostile).split("\n")
    assert all(line.startswith("    ") for line in trace)
    assert all(line.isprintable() for line in [first, *trace])

    line = LineFormatter(as_json=True).format(hostile)
    assert line.isprintable()
    assert json.loads(line)["message"].startswith(f"Name {FORGED[:-1]}")


@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize(
    ("text", "private"),
    [
        ("dh_" + "5a" * 32, "5a5a"),
        (f"Failing row contains (7, {'c0' * 32})", "c0c0"),
        ("$argon2id$v=19$m=65536,t=3,p=4$c2FsdA$aGFzaA", "aGFzaA"),
        ("postgresql://dice:hunter@2@db/dice", "2@"),
    ],
)
def test_secrets_that_an_error_quotes_are_hidden(text, private, as_json):
    line = LineFormatter(as_json).format(record("Failed: %s", text, error=ValueError(text)))
    assert line.count("[hidden]") == 2
    assert private not in line


def test_whatever_is_logged_during_a_request_carries_its_id():
    named = request_id.set("abc")
    assert LineFormatter(as_json=False).format(record("Away")).endswith("Away request_id=abc")
    request_id.reset(named)
    assert (
        LineFormatter(as_json=False).format(record("Away"))
        == "1970-01-01T00:00:00.000Z WARNING Away"
    )


def test_an_outage_logs_a_few_lines_a_minute_and_counts_the_rest():
    repeats = RepeatFilter()
    flood = [record("The database failed: %s", n, at=n / 100) for n in range(6001)]
    passed = [each for each in flood if repeats.filter(each)]
    assert [each.created for each in passed] == [0, 0.01, 0.02, 60]
    assert passed[-1].fields == {"repeats_held": 5997}
    assert repeats.filter(record("Something else", line=2))
    assert all(repeats.filter(record("request", level=logging.INFO)) for _ in range(10))


def test_a_stalled_reader_loses_the_oldest_lines_and_blocks_nobody():
    written, unstalled = bytearray(), threading.Event()

    def write(data):
        unstalled.wait()
        written.extend(data[:1000])
        return len(data[:1000])

    total = 2 * MAX_WAITING
    with queued(write) as handler:
        for number in range(total):
            handler.handle(record("%d", number))
        unstalled.set()
    numbers = [int(line) for line in written.split()]
    assert len(numbers) <= MAX_WAITING + 1  # one line may have been taken before the stall
    assert numbers[-MAX_WAITING:] == list(range(MAX_WAITING, total))


def test_a_reader_that_stays_stalled_does_not_keep_the_server_from_stopping(monkeypatch):
    monkeypatch.setattr(output, "_STOP_SECONDS", 0)
    written, unstalled = [], threading.Event()

    def write(data):
        unstalled.wait()
        written.append(data)
        return len(data)

    with queued(write) as handler:
        handler.handle(record("Stopping"))
    assert written == []
    unstalled.set()


def test_a_failed_write_loses_its_own_line_and_a_short_write_loses_nothing():
    written = bytearray()

    def write(data):
        if data.startswith(b"lost"):
            raise OSError("No space left on device")
        written.extend(data[:2])
        return len(data[:2])

    with queued(write) as handler:
        for message in ("first", "lost", "100% last"):
            handler.handle(record(message))
    assert written == b"first\n100% last\n"

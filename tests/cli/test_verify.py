import json

import pytest
from typer.testing import CliRunner

from dicehall.cli import build
from tests.support.records import random_changes, record_of

RECORD = record_of(random_changes("poker_dice", 2, seed=1))


@pytest.fixture
def run(tmp_path):
    def run(content, *flags):
        path = tmp_path / "record.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        result = CliRunner().invoke(build(), ["verify", str(path), *flags])
        return result.exit_code, result.output

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_sound_record_exits_0_however_it_was_saved(run, encoding):
    text = json.dumps(RECORD, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    code, output = run(text.encode(encoding))
    assert (code, output[:6]) == (0, "Sound:")
    assert "agrees with itself" in output


def test_the_kept_commitment_and_salt_are_checked(run):
    kept = ["--commitment", RECORD["commitment"].upper(), "--salt", "0=salt-0"]
    assert run(RECORD, *kept)[0] == 0
    assert run(RECORD, "--commitment", "0" * 64)[0] == 1
    code, output = run(RECORD, "--salt", "1=other")
    assert (code, output[:13]) == (1, "Faulty: event")


@pytest.mark.parametrize(
    ("content", "flags", "why"),
    [
        (b"", [], "not JSON"),
        (b"[" * 100_000, [], "not JSON"),
        (b'{"format": 1, "format": 1}', [], "same key twice"),
        ({"code": "not_found"}, [], "not a match record"),
        (RECORD | {"secret": None}, [], "no secret"),
        (RECORD, ["--salt", "abc"], "SEAT=SALT"),
        (RECORD, ["--salt", "5=abc"], "no such seat"),
        (RECORD, ["--commitment", "abc"], "64 hexadecimal"),
    ],
    ids=range(8),
)
def test_what_cannot_be_checked_exits_2_with_the_reason(run, content, flags, why):
    code, output = run(content, *flags)
    assert code == 2
    assert why in output


def test_a_missing_file_exits_2(tmp_path):
    result = CliRunner().invoke(build(), ["verify", str(tmp_path / "none.json")])
    assert (result.exit_code, "No such file" in result.output) == (2, True)

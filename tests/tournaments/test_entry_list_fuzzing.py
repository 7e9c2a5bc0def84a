"""The entry-list reader, fuzzed for crashes, and for work and memory that outgrow the input."""

import random
import sys
import tracemalloc
from contextlib import suppress

import pytest

from dicehall import checkpoints
from dicehall.core.work import Abandoned
from dicehall.errors import InvalidRequest
from dicehall.tournaments.entry_lists import MAX_BYTES, Choices, read, survey
from dicehall.tournaments.entry_lists.workbook import MAX_ELEMENTS, MAX_UNPACKED
from tests.support.workbooks import SHEET, packed, parts_of, with_part_changed, workbook

TEXT = [
    *(each.encode() for each in ("name", "Nom", "Prénom", "rank", "Elo", "seed", "Ada Moss", "²")),
    *(b"1. ", b"12,345", b"a@b.c", b"1e99", b"=", b"\xff\xfe", b"sep=;\n", b"Total", b"9" * 400),
    *(bytes([b]) for b in b',,;\t|"\r\n\n \0.(\x81'),
]
XML = [b"<c/>", b'<row r="7"/>', b't="s"', b't="d"', b'r="ZZZ9"', b"<v>-1</v>", b"1e999", b"<", b""]
BOOK = workbook(List=[["Name", "Elo", "Rank"], ["Ada", 1840.5, 2], ["Ben", "=1+1", 1]])
MOST_MEMORY = 200 * 2**20


def try_to_read(content, choices=None):
    with suppress(InvalidRequest):
        survey(content, choices or Choices()).wire()
        assert all(entry.name.strip() for entry in read(content, choices).entries)


def damaged_workbook(rng):
    if rng.random() < 0.3:
        at = rng.randrange(len(BOOK))
        return BOOK[:at] + rng.randbytes(2) + BOOK[at + rng.choice([2, 2, 50]) :]
    parts = parts_of(BOOK)
    name = rng.choice([SHEET, SHEET, *parts])
    at = rng.randrange(len(parts[name]))
    parts[name] = parts[name][:at] + rng.choice(XML) + parts[name][at + rng.randrange(6) :]
    return packed(parts)


@pytest.mark.parametrize("files", [100, pytest.param(3000, marks=pytest.mark.soak)])
def test_any_file_gives_entries_or_a_clear_refusal(files):
    rng = random.Random(files)
    for _ in range(files):
        text = b"".join(rng.choices(TEXT, k=rng.randrange(40)))
        columns = {
            f"{each}_column": rng.choice("0123²x") for each in ("name", "surname", "seed", "rating")
        }
        chosen = dict(rng.sample([*columns.items(), ("header_row", rng.randrange(3))], k=2))
        try_to_read(text)
        try_to_read(text, Choices(**chosen))
        try_to_read(damaged_workbook(rng))


def steps(content):
    """The calls that reading makes, which unlike its time are the same on every run."""
    count = 0

    def note(*_):
        nonlocal count
        count += 1

    sys.setprofile(note)
    try:
        with suppress(InvalidRequest):
            read(content)
    finally:
        sys.setprofile(None)
    return count


def peak_memory(content):
    tracemalloc.start()
    try:
        with suppress(InvalidRequest):
            read(content)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def stretched(rng):
    """A way to make a file of any size, in which two runs of pieces both grow."""
    head, wide, long = (b"".join(rng.choices(TEXT, k=rng.randrange(1, 4))) for _ in range(3))
    return lambda size: (
        head
        + wide * (size // 2 // len(wide))
        + b"\n"
        + (long + b"\n") * (size // 2 // (len(long) + 1))
    )


def wide_header_over_short_rows(size):
    return b"name" + b"," * (size * 3 // 4) + b"\nname" * (size // 20)


@pytest.mark.parametrize(
    ("shapes", "size"), [(6, 2**13), pytest.param(12, MAX_BYTES // 2, marks=pytest.mark.soak)]
)
def test_work_and_memory_grow_no_faster_than_the_text(shapes, size):
    rng = random.Random(shapes)
    for shape in (wide_header_over_short_rows, *(stretched(rng) for _ in range(shapes))):
        content = shape(size)
        assert steps(content) < 500 * len(content), shape(40)
        assert peak_memory(content) < 2**20 + 150 * len(content), shape(40)


@pytest.mark.soak
@pytest.mark.parametrize(
    "filler",
    [
        b"<a/>" * (MAX_ELEMENTS - 999),
        b"<row>" + b"<c/>" * (MAX_ELEMENTS - 999) + b"</row>",
        b'<row><c r="SF1"><v>1</v></c></row>' * 19_000,
        b"<a %s/>" % b" ".join(b'a%d=""' % n for n in range(999)) * (MAX_UNPACKED // 8200),
    ],
    ids=["elements", "one long row", "wide rows", "attributes"],
)
def test_the_costliest_workbooks_stay_within_memory(filler):
    content = with_part_changed(BOOK, b"</sheetData>", filler + b"</sheetData>")
    assert peak_memory(content) < MOST_MEMORY


@pytest.mark.parametrize("content", [b"name\nAda\n", BOOK], ids=["text", "workbook"])
def test_reading_stops_when_its_caller_has_gone(content):
    def gone():
        raise Abandoned

    token = checkpoints.supervisor.set(gone)
    try:
        with pytest.raises(Abandoned):
            read(content)
    finally:
        checkpoints.supervisor.reset(token)

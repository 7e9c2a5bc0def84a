"""Text as rows: CSV with any usual delimiter, or one name a line."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from dicehall.tournaments import spreadsheet
from dicehall.tournaments.entry_lists import headings
from dicehall.tournaments.entry_lists.sheet import (
    MAX_CELL,
    MAX_COLUMNS,
    UNSEEN,
    Row,
    Sheet,
    check_row_number,
    filled_rows,
    refuse,
)

_DELIMITERS = "\t;|,"  # a comma comes last, because names and numbers have them too
_UNCLOSED = "a quotation mark is not closed at the end of its cell"
# A lone column is saved without quotes round `Smith, Jo` wherever the delimiter is `;`.
_BETWEEN_CELLS = re.compile(r'[;\t|]|,(?! [^\d"])|,(?= [^\s,@]++@)')

Records = Iterator[tuple[int, list[str]]]


def read(data: bytes, encoding: str | None) -> Sheet:
    text, used = spreadsheet.decode(data, encoding)
    text = text.translate(UNSEEN).rstrip(f"{_DELIMITERS}\r\n ")
    # Excel hides a first line that names the delimiter, and does not count it.
    text = re.sub(r'\A"?sep=."?[,;\t]*(\r\n?|\n)', "", text, flags=re.IGNORECASE)
    delimiter, header_row = _delimiter(text)
    records = _records(text, delimiter, header_row) if delimiter else _lines(text)
    return Sheet(list(filled_rows(records)), used, delimiter)


def _delimiter(text: str) -> tuple[str, int]:
    """The one that makes the best header, with its row; or else the one that most rows have."""
    tops = {delimiter: _top(text, delimiter) for delimiter in _DELIMITERS}
    headers = [
        (header.merit, len(header.row.cells), delimiter, header.row.number)
        for delimiter, top in tops.items()
        if (header := headings.find_header(top))
    ]
    if headers:
        _, width, delimiter, number = max(headers, key=lambda header: header[:2])
        return delimiter if width > 1 else "", number
    split = {delimiter: sum(row.filled > 1 for row in top) for delimiter, top in tops.items()}
    best = max(split, key=split.__getitem__)
    lines = islice(filled_rows(_lines(text, strict=False)), headings.HEADER_WITHIN)
    return best if split[best] and any(row.filled > 1 for row in lines) else "", 0


def _top(text: str, delimiter: str) -> list[Row]:
    records = ((n, cells[:MAX_COLUMNS]) for n, cells in _records(text, delimiter, None))
    return list(islice(filled_rows(records), headings.HEADER_WITHIN))


def _records(text: str, delimiter: str, strict_after: int | None) -> Records:
    """Stray quotation marks are faults only below the row `strict_after`, and never if None."""
    lines = io.StringIO(text, newline="")
    lenient = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    strict = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for reader in (islice(lenient, strict_after), strict):
            for record in reader:
                number += 1
                check_row_number(number)
                yield number, record
    except csv.Error as error:
        if strict_after is not None:
            too_long = f"a cell is too long, or {_UNCLOSED}"
            refuse([(number + 1, too_long if "limit" in str(error) else _UNCLOSED)])


def _lines(text: str, *, strict: bool = True) -> Records:
    for number, whole in enumerate(io.StringIO(text, newline=None), 1):
        check_row_number(number)
        line = whole.strip().strip(_DELIMITERS).strip()[:MAX_CELL]
        if quoted := re.fullmatch(r'"((?:[^"]|"")*+)"', line):
            yield number, [quoted[1].replace('""', '"')]
        elif strict and line.startswith('"') and line.count('"') % 2:
            refuse([(number, _UNCLOSED)])
        else:
            yield number, _BETWEEN_CELLS.split(line)

"""CSV as spreadsheets save it, and as they must be given it."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Literal

from dicehall.errors import InvalidRequest

Delimiter = Literal["comma", "semicolon"]
Cell = str | int | float | None

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SAVE_AS = "In your spreadsheet, use Save As and choose CSV UTF-8."
_LEGACY = re.compile(r"utf-\d+(-[lb]e)?|cp\d+|iso8859-\d+|mac-.+|koi8.+|shift_jis|euc_.+|gb.+|big5")

# What a spreadsheet would run as a formula, or turn into a number, date, time or truth value.
_MONTH = (
    "(?>january|february|march|april|may|june|july|august|september|october|november|december"
    "|jan|feb|mar|apr|jun|jul|aug|sept|sep|oct|nov|dec)"
)
_NOT_TEXT = re.compile(
    rf"""'*+\s*+( [-=+@＝＋－＠].* | true | false | \#[a-z/0]+[!?]?
        | (?=.*\d) ( [\d\s.,:/%$€£()e+-] | {_MONTH} | [ap]m )++ )""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """A file's text, and the encoding that it was read in."""
    encoding = _known(encoding) if encoding else _detect(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        row = len((data[: error.start].decode(encoding, "replace") + ".").splitlines())
        raise InvalidRequest(f"Row {row}: this is not {encoding} text. {_SAVE_AS}") from None
    # Joined files have a byte order mark inside, and DOS programs end with Ctrl-Z.
    return text.replace("\ufeff", "").rstrip("\x1a\0"), encoding


def _known(encoding: str) -> str:
    try:
        name = codecs.lookup(encoding).name
    except (LookupError, ValueError):
        name = ""
    if not _LEGACY.fullmatch(name):
        raise InvalidRequest("encoding: unknown. Name one such as utf-8, cp1251 or shift_jis.")
    return name


def _detect(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data.rstrip(b"\0").count(0) > len(data) // 20:
        return "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError:
        # Only Excel's "CSV (Macintosh)" ends its rows with a bare carriage return.
        return "mac-roman" if b"\r" in data and b"\n" not in data else "cp1252"
    return "utf-8"


def write(rows: Iterable[Sequence[Cell]], delimiter: Delimiter) -> bytes:
    """With a byte order mark, without which Excel takes UTF-8 for the local code page."""
    european = delimiter == "semicolon"
    out = io.StringIO()
    writer = csv.writer(out, delimiter=";" if european else ",")
    writer.writerows([_shown(cell, european) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def _shown(cell: Cell, decimal_comma: bool) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        # Opened with the other delimiter, a name would split, and its tail become a cell.
        cell = re.sub(r"""([,;])(?=[\s"]*[-=+@])""", r"\1'", cell)
        return f"'{cell}" if _NOT_TEXT.fullmatch(cell) else cell
    number = f"{cell:.4f}".rstrip("0").rstrip(".")
    return number.replace(".", ",") if decimal_comma else number


def unguarded(cell: str) -> str:
    """A cell without the marks that kept it text."""
    if formula := re.fullmatch(r'="([^"]*)"', cell):
        return formula[1]
    if cell.startswith("'") and _NOT_TEXT.fullmatch(cell[1:]):
        cell = cell[1:]
    return re.sub(r"""([,;])'(?=[\s"]*[-=+@])""", r"\1", cell)

"""An `.xlsx` workbook as rows, read by openpyxl within limits on what it unpacks to."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from typing import IO, Any

from dicehall.checkpoints import checkpoint
from dicehall.errors import InvalidRequest, Problem
from dicehall.tournaments.entry_lists import headings
from dicehall.tournaments.entry_lists.sheet import (
    MAX_CELL,
    MAX_COLUMNS,
    UNSEEN,
    Sheet,
    Stored,
    check_row_number,
    filled_rows,
)

MAX_UNPACKED = 8 * 1024 * 1024
MAX_ELEMENTS = 300_000
"""Of XML, in the parts that are read. A cell takes two, and a text that is new two more."""

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_LARGEST_INDEX = 256 * 1024  # a part that lists the others, and is parsed in one piece
_SHEETS_SEARCHED = 10
_LAST_ROW = 1_048_576  # of any spreadsheet
_SAVE_AS = "In your spreadsheet, use Save As and choose .xlsx or CSV UTF-8."
_TOO_MUCH = "Copy the list's columns to a new workbook, or save it as CSV UTF-8."
# No spreadsheet writes these, and each can multiply a parser's work.
_UNUSUAL_XML = re.compile(
    rb"""<!DOCTYPE
    | \x00  # UTF-16, in which the others could hide
    | <[^<]{131072}  # a huge element
    | xmlns ( [^=<>]{200} | [^=<>]*+ = \s*+ ( "[^"]{200} | '[^']{200} ) )  # a huge namespace
    """,
    re.VERBOSE,
)


def read(data: bytes, wanted: str | None) -> Sheet:
    """The sheet of that name; or else the first with a header, or the first that is not empty."""
    if not data.startswith(SIGNATURES[0]):
        raise InvalidRequest(f"This is an old .xls workbook, or one with a password. {_SAVE_AS}")
    try:
        return _chosen(_visible_sheets(data), wanted)
    except Problem:
        raise
    except Exception:  # noqa: BLE001 - zipfile, expat and openpyxl fail in many ways on a bad file
        raise InvalidRequest(f"This is not an .xlsx workbook, or is damaged. {_SAVE_AS}") from None


def _visible_sheets(data: bytes) -> dict[str, Any]:
    """Only the steps that lead to the cells are taken: styles and links are never parsed."""
    # openpyxl imports NumPy, which a server should not load until it must.
    from openpyxl.reader.excel import ExcelReader

    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.archive = _BoundedArchive(data)
    reader.read_manifest()
    reader.read_strings()
    reader.shared_strings = [_text(text) for text in reader.shared_strings]
    reader.read_workbook()
    reader.read_chartsheet = lambda *_: None
    reader.read_worksheets()
    visible = (sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible")
    return {" ".join(_text(sheet.title).split()): sheet for sheet in visible}


def _chosen(sheets: dict[str, Any], wanted: str | None) -> Sheet:
    if wanted is not None and wanted not in sheets:
        raise InvalidRequest(f"sheet: the workbook's sheets are {list(sheets)[:20]}.")
    first = Sheet([], "utf-8")
    for name in [wanted] if wanted else list(sheets)[:_SHEETS_SEARCHED]:
        rows = list(filled_rows(_records(sheets[name])))
        sheet = Sheet(rows, "utf-8", name=name, names=list(sheets))
        if headings.find_header(rows):
            return sheet
        first = first if first.rows else sheet
    return first


def _records(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # some programs state a size that is too small
    rows = sheet.iter_rows(max_col=MAX_COLUMNS + 1, values_only=True)
    gap = None
    for number, values in enumerate(rows, 1):
        checkpoint()
        if number > _LAST_ROW:
            check_row_number(number)
        if values is gap:  # openpyxl gives one object for all the rows that the file leaves out
            continue
        left = len(values) - values.count(None)
        gap = gap if left else values
        cells = []
        for value in values:
            if not left:
                break
            left -= value is not None
            cells.append(_text(value))
        if any(cells):
            check_row_number(number)
            yield number, cells


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Stored(f"{value:.15g}")
    text = str(value).strip()[:MAX_CELL]
    return text if text.isprintable() and "\xad" not in text else text.translate(UNSEEN)


class _BoundedArchive(zipfile.ZipFile):
    """zipfile gives no more of a part than its stated size, so the stated sizes are a bound."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self._elements = 0
        self._opened: Counter[str] = Counter()
        parts = self.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            most = MAX_UNPACKED // 2**20
            raise InvalidRequest(f"The workbook unpacks to more than {most} MiB. {_TOO_MUCH}")
        if {part.compress_type for part in parts} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise ValueError("a method of compression that cannot be stopped part-way")

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        if self.getinfo(name).file_size > _LARGEST_INDEX:
            raise InvalidRequest(f"The workbook has too many sheets or named ranges. {_TOO_MUCH}")
        return self.open(name).read()

    def open(self, name: Any, *_: Any, **__: Any) -> IO[bytes]:
        with super().open(name) as part:
            content = part.read(MAX_UNPACKED)
        self._opened[name] += 1
        # A sheet is opened once for its size, and once for its cells.
        if self._opened[name] > 2 or _UNUSUAL_XML.search(content):
            raise ValueError("not as a spreadsheet writes it")
        if self._opened[name] == 1:
            self._elements += content.count(b"<") - content.count(b"</")
        if self._elements > MAX_ELEMENTS:
            raise InvalidRequest(f"The workbook has too many cells. {_TOO_MUCH}")
        return _Interruptible(content)


class _Interruptible(io.BytesIO):
    def read(self, size: int | None = -1) -> bytes:
        checkpoint()
        return super().read(size)

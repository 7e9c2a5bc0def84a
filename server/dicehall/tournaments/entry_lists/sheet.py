"""A file as rows of text, whatever its format, and the limits on it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, NoReturn

from dicehall.checkpoints import checkpoint
from dicehall.errors import InvalidRequest

MAX_BYTES = 1024 * 1024
MAX_ROWS = 20_000
MAX_COLUMNS = 500
MAX_CELL = 300
"""The rest of a longer cell is not read. No name or number comes near it."""
MOST_FAULTS = 100

# Zero-width and direction marks come along unseen when names are pasted from elsewhere.
UNSEEN = dict.fromkeys(
    (0xAD, 0x200B, 0x200E, 0x200F, 0x2060, *range(0x202A, 0x202F), *range(0x2066, 0x206A))
)


class Stored(str):
    """A number that a workbook holds as one, so that its point is surely a decimal point."""

    __slots__ = ()


class Row(NamedTuple):
    number: int  # as a spreadsheet counts it
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


@dataclass
class Sheet:
    rows: list[Row]
    """Those that have anything in them, each without its empty end."""
    encoding: str
    delimiter: str = ""
    name: str | None = None
    names: list[str] = field(default_factory=list)
    """A workbook's visible sheets, this one among them."""


def filled_rows(records: Iterable[tuple[int, Sequence[str]]]) -> Iterator[Row]:
    for number, record in records:
        checkpoint()
        cells = [cell if isinstance(cell, Stored) else cell.strip()[:MAX_CELL] for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            refuse([(number, f"a list has at most {MAX_COLUMNS} columns")])
        if cells:
            yield Row(number, cells)


def check_row_number(number: int) -> None:
    if number > MAX_ROWS:
        refuse([(number, f"a list has at most {MAX_ROWS:,} rows, counting empty ones")])


def refuse(faults: Sequence[tuple[int, str]]) -> NoReturn:
    lines = [f"Row {row}: {cause}." for row, cause in faults[:MOST_FAULTS]]
    if len(faults) > MOST_FAULTS:
        lines.append(f"And {len(faults) - MOST_FAULTS:,} more rows.")
    raise InvalidRequest("\n".join([*lines, "Nothing was imported."]))

"""Reading a list of entries from a CSV file."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from typing import NamedTuple, NoReturn

from dicehall.errors import InvalidRequest
from dicehall.pairing.model import MAX_ENTRIES
from dicehall.tournaments import spreadsheet
from dicehall.tournaments.requests import MAX_ENTRY_NAME, MAX_RATING, MAX_SEED
from dicehall.wire import name_key, one_line

MAX_BYTES = 1024 * 1024

_COLUMNS = ("name", "seed", "rating")
_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30
_MOST_FAULTS = 100
_UNCLOSED = "a quotation mark is not closed at the end of its cell"
_NO_VALUE = ("", "-", "–", "—", "n/a", "na", "#n/a", "none", "null", "nan", "unrated", "unseeded")
# Zero-width and direction marks come along unseen when names are pasted from elsewhere.
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]")
# A sum, a count, a heading of a lone column, a comment, or the fence round pasted text.
_FURNITURE = re.compile(
    r"(grand |sub-?)?totals?:?( \d+)?|names|players|full name|player name|#\s.*|```\w*",
    re.IGNORECASE,
)

Row = tuple[int, list[str]]


class Listed(NamedTuple):
    row: int
    name: str
    seed: int | None = None
    rating: float | None = None


@dataclass
class EntryList:
    encoding: str
    entries: list[Listed] = field(default_factory=list)
    ignored_columns: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read(data: bytes, encoding: str | None = None) -> EntryList:
    """Every entry in the file, or `InvalidRequest` with each bad row as a spreadsheet counts it."""
    text, used = spreadsheet.decode(data, encoding)
    found = EntryList(used)
    if encoding is None and not used.startswith("utf"):
        found.warnings.append(f"The file is not UTF-8 and was read as {used}: check the accents.")
    text = _UNSEEN.sub("", text)
    # Excel hides a first line that names the delimiter, and does not count it.
    text = re.sub(r'\A"?sep=."?[,;\t]*(\r\n?|\n)', "", text, flags=re.IGNORECASE)
    delimiter, header, rows = _layout(text, found)
    columns = {name: header.index(name) for name in _COLUMNS if name in header}
    faults = []
    first_with: dict[object, int] = {}
    for number, cells in _listing(rows, header, found):
        try:
            if any(cells[len(header) :]):
                raise ValueError(
                    "it has more cells than there are headings. Put quotes round a name with a"
                    " delimiter in it, or begin with a header row that has a `name` column"
                )
            values = {name: cells[at] for name, at in columns.items() if at < len(cells)}
            entry = _entry(number, values, delimiter)
            for what, key in (("name", name_key(entry.name)), ("seed", entry.seed)):
                if key is not None and first_with.setdefault(key, number) != number:
                    value = getattr(entry, what)
                    raise ValueError(f"the {what} {value!r} is also in row {first_with[key]}")
            found.entries.append(entry)
        except ValueError as error:
            faults.append((number, str(error)))
        if len(found.entries) + len(faults) > MAX_ENTRIES:
            refuse([*faults, (number, f"a list holds at most {MAX_ENTRIES:,} entries")])
    if faults:
        refuse(faults)
    if not found.entries:
        raise InvalidRequest("The file has no entries.")
    return found


def _listing(rows: Iterator[Row], header: list[str], found: EntryList) -> Iterator[Row]:
    """The rows that list somebody, without those that only lay the list out."""
    at = header.index("name")
    for number, cells in rows:
        name = cells[at] if at < len(cells) else ""
        label = name or next(cell for cell in cells if cell)
        if all(_heading(a) == b for a, b in zip_longest(cells, header, fillvalue="")):
            continue  # lists that were joined repeat their header
        if not _FURNITURE.fullmatch(label):
            yield number, cells
        elif len(found.warnings) < _MOST_FAULTS:
            found.warnings.append(f"Row {number}, {label[:40]!r}, was skipped as not an entry.")


def refuse(faults: Sequence[tuple[int, str]]) -> NoReturn:
    lines = [f"Row {row}: {cause}." for row, cause in faults[:_MOST_FAULTS]]
    if len(faults) > _MOST_FAULTS:
        lines.append(f"And {len(faults) - _MOST_FAULTS:,} more rows.")
    raise InvalidRequest("\n".join([*lines, "Nothing was imported."]))


def _layout(text: str, found: EntryList) -> tuple[str, list[str], Iterator[Row]]:
    """The delimiter, the headings, and the rows under them."""
    headers = [
        (number, -len(cells), delimiter, cells)
        for delimiter in _DELIMITERS
        for number, cells in islice(_rows(text, delimiter, strict=False), _HEADER_WITHIN)
        if "name" in map(_heading, cells)
    ]
    if not headers:
        found.warnings.append("There is no `name` heading, so even the first row is a name.")
        return "", ["name"], _one_column(text)
    # A title such as "Name:,Spring Cup" may stand above the header, which has more to say.
    top, _, delimiter, cells = min(
        headers, key=lambda found: (-len(set(map(_heading, found[3])) & {*_COLUMNS}), found[:2])
    )
    header = [_heading(cell) for cell in cells]
    for name in _COLUMNS:
        if header.count(name) > 1:
            refuse([(top, f"two columns are headed `{name}`")])
    found.ignored_columns = [
        " ".join(cell.split())[:100] for cell in cells if cell and _heading(cell) not in _COLUMNS
    ]
    if next(_rows(text, delimiter, strict=False))[0] < top:
        found.warnings.append(f"The header is in row {top}; what is above it was skipped.")
    if len(header) > 1:
        return delimiter, header, _rows(text, delimiter, strict=True, after=top)
    return delimiter, header, (row for row in _one_column(text) if row[0] > top)


def _rows(text: str, delimiter: str, *, strict: bool, after: int = 0) -> Iterator[Row]:
    """The rows that have anything in them."""
    lines = io.StringIO(text, newline="")
    number = after
    try:
        for _ in islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), after):
            pass
        for record in csv.reader(lines, delimiter=delimiter, strict=strict, skipinitialspace=True):
            number += 1
            if any(cells := [cell.strip() for cell in record]):
                yield number, cells
    except csv.Error:
        if strict:
            refuse([(number + 1, _UNCLOSED)])


def _one_column(text: str) -> Iterator[Row]:
    """A lone column is saved without quotes round `Smith, Jo` wherever the delimiter is `;`."""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        line = line.strip().strip(_DELIMITERS).strip()
        if quoted := re.fullmatch(r'"((?:[^"]|"")*+)"', line):
            cells = [quoted[1].replace('""', '"').strip()]
        elif line.startswith('"') and line.count('"') % 2:
            refuse([(number, _UNCLOSED)])
        else:
            cells = re.split(r'[;\t|]|,(?! [^\d"])', line)
        if any(cells):
            yield number, cells


def _heading(cell: str) -> str:
    return name_key(cell[:200]).strip(":*# ")


def _entry(row: int, values: dict[str, str], delimiter: str) -> Listed:
    name = values.get("name", "")
    if not name:
        raise ValueError("the name is empty")
    if "\n" in name or "\r" in name:
        raise ValueError("the name has a line break in it")
    name = spreadsheet.unguarded(" ".join(name.split()))
    if len(name) > MAX_ENTRY_NAME:
        raise ValueError(f"the name is longer than {MAX_ENTRY_NAME} characters")
    try:
        name = one_line(name)
    except ValueError as error:
        raise ValueError(f"the name {error}") from None
    seed = _number("seed", values.get("seed", ""), delimiter)
    if seed is not None and not (1 <= seed <= MAX_SEED and seed.is_integer()):
        raise ValueError(f"the seed {seed:g} is not a whole number from 1 to {MAX_SEED:,}")
    rating = _number("rating", values.get("rating", ""), delimiter)
    if rating is not None and abs(rating) > MAX_RATING:
        raise ValueError(f"the rating {rating:g} is beyond {MAX_RATING:,}")
    return Listed(row, name, None if seed is None else int(seed), rating)


def _number(what: str, cell: str, delimiter: str) -> float | None:
    """A number with either decimal sign, and with or without its thousands marked."""
    text = unicodedata.normalize("NFKC", spreadsheet.unguarded(cell))
    text = "".join(text.split()).replace("−", "-")
    if text.lower() in _NO_VALUE:
        return None
    text = re.sub(r"['’](?=\d{3})", "", text)
    if delimiter != "," and re.fullmatch(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", text):
        whole = re.sub("[.,]", "", text)
        raise ValueError(
            f"the {what} {cell!r} may or may not mean {whole}. Save it with no thousands"
            " separator and at most two decimals"
        )
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text):
        text = text.replace(",", "")
    elif re.fullmatch(r"[-+]?[1-9]\d{0,2}(\.\d{3})+,\d*", text):
        text = text.replace(".", "")
    if not re.fullmatch(r"[-+]?\d{1,20}([.,]\d*)?([eE][-+]?\d{1,2})?", text):
        raise ValueError(f"the {what} {cell[:40]!r} is not a number")
    return float(text.replace(",", "."))

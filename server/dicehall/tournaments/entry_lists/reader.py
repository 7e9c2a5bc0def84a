"""From a file to its entries."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dicehall.checkpoints import checkpoint
from dicehall.errors import InvalidRequest
from dicehall.pairing.model import MAX_ENTRIES
from dicehall.tournaments.entry_lists import cells, delimited, workbook
from dicehall.tournaments.entry_lists.columns import NAME_PARTS, Choices, Layout, lay_out
from dicehall.tournaments.entry_lists.headings import Role
from dicehall.tournaments.entry_lists.sheet import MOST_FAULTS, Row, refuse
from dicehall.tournaments.requests import MAX_RATING, MAX_SEED
from dicehall.wire import name_key

# A sum, a count, a heading of a lone column, a comment, a rule, or the fence round pasted text.
_FURNITURE = re.compile(
    r"(grand |sub-?)?totals?:?( \d+)?|names|players|full name|player name|#\s.*|```\w*|[-:=]{3,}",
    re.IGNORECASE,
)
_OUR_EXPORT = ["name", "seed", "rating", "status", "checked_in"]


class Listed(NamedTuple):
    row: int
    name: str
    seed: int | None = None
    rating: float | None = None


@dataclass
class EntryList:
    layout: Layout
    entries: list[Listed] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def encoding(self) -> str:
        return self.layout.sheet.encoding

    @property
    def ignored_columns(self) -> list[str]:
        return self.layout.ignored

    def warn(self, text: str) -> None:
        if len(self.warnings) < MOST_FAULTS:
            self.warnings.append(text)


def survey(data: bytes, choices: Choices) -> Layout:
    """A file's columns and those that would be taken, however faulty its rows."""
    if data.startswith(workbook.SIGNATURES):
        return lay_out(workbook.read(data, choices.sheet), choices)
    return lay_out(delimited.read(data, choices.encoding), choices)


def read(data: bytes, choices: Choices | None = None) -> EntryList:
    """Every entry in the file, or `InvalidRequest` with each bad row as a spreadsheet counts it."""
    choices = choices or Choices()
    layout = survey(data, choices)
    if layout.doubt and layout.in_use and layout.rows:
        raise InvalidRequest(
            f"{layout.doubt}. The columns are {layout.listing()}. Which has the names? Choose it"
            " as `name_column`, or head it `name`. Nothing was imported."
        )
    found, sheet = EntryList(layout), layout.sheet
    if choices.encoding is None and not sheet.encoding.startswith("utf"):
        found.warn(f"The file is not UTF-8 and was read as {sheet.encoding}: check the accents.")
    if choices.sheet is None and len(sheet.names) > 1:
        found.warn(f"Only the sheet {sheet.name!r} was read.")
    found.warnings += layout.warnings
    if not layout.doubt:
        _collect(found, list(_listing(found)))
    if not found.entries:
        raise InvalidRequest("The file has no entries.")
    return found


def _listing(found: EntryList) -> Iterator[Row]:
    """The rows that list somebody, without those that only lay the list out."""
    layout = found.layout
    header = layout.header and [cell.casefold() for cell in layout.header.cells]
    naming = [layout.taken[part] for part in NAME_PARTS if part in layout.taken]
    for row in layout.rows:
        checkpoint()
        if header and len(row.cells) == len(header) and [*map(str.casefold, row.cells)] == header:
            continue  # lists that were joined repeat their header
        label = " ".join(filter(None, map(row.at, naming))) or next(filter(None, row.cells))
        introduces = not header and row.filled == 1 and label.endswith(":")
        if introduces or _FURNITURE.fullmatch(label):
            found.warn(f"Row {row.number}, {label[:40]!r}, was skipped as not an entry.")
        else:
            yield row


def _collect(found: EntryList, rows: Sequence[Row]) -> None:
    reader = _RowReader(found.layout, rows)
    faults = []
    first_with: dict[object, int] = {}
    for row in rows:
        checkpoint()
        try:
            entry = reader.entry(row)
            key, address = name_key(entry.name), reader.cell(row, "email").casefold()
            if "@" in address:
                if (earlier := first_with.setdefault((address, key), row.number)) != row.number:
                    found.warn(f"Row {row.number} was skipped: {entry.name!r} is in row {earlier}.")
                    continue
                if (earlier := first_with.setdefault((address,), row.number)) != row.number:
                    found.warn(f"Rows {earlier} and {row.number} have the same e-mail address.")
            for what, value in (("name", key), ("seed", entry.seed)):
                if value is not None and first_with.setdefault(value, row.number) != row.number:
                    shown = getattr(entry, what)
                    raise ValueError(f"the {what} {shown!r} is also in row {first_with[value]}")
            found.entries.append(entry)
        except ValueError as error:
            faults.append((row.number, str(error)))
        if len(found.entries) + len(faults) > MAX_ENTRIES:
            refuse([*faults, (row.number, f"a list holds at most {MAX_ENTRIES:,} entries")])
    if faults:
        refuse(faults)
    if "rank" in found.layout.taken:
        found.entries = _seeded(found.entries, {r.number: reader.cell(r, "rank") for r in rows})


def _seeded(entries: Sequence[Listed], ranks: dict[int, str]) -> list[Listed]:
    """Those who share a rank keep their order, as does one whose rank is left blank for that."""
    place, places = 0, {}
    for entry in entries:
        places[entry.row] = place = cells.rank(ranks[entry.row]) or place
    seeds = {row: seed for seed, row in enumerate(sorted(places, key=places.__getitem__), 1)}
    return [entry._replace(seed=seeds[entry.row]) for entry in entries]


class _RowReader:
    """Reads one row, knowing what only the whole column can tell."""

    def __init__(self, layout: Layout, rows: Sequence[Row]) -> None:
        self._layout = layout
        self._parts = [part for part in NAME_PARTS if part in layout.taken]
        self._marker = cells.list_marker([self.cell(row, self._parts[0]) for row in rows])
        if layout.sheet.delimiter == ",":
            self._decimal = "."
        elif layout.sheet.delimiter == ";" and layout.header and layout.header.cells == _OUR_EXPORT:
            self._decimal = ","
        else:
            self._decimal = cells.decimal_signs(self.cell(row, "rating") for row in rows)

    def cell(self, row: Row, role: Role) -> str:
        return row.at(self._layout.taken[role]) if role in self._layout.taken else ""

    def entry(self, row: Row) -> Listed:
        layout = self._layout
        if layout.sheet.name is None and len(row.cells) > len(layout.profiles):
            raise ValueError(
                "it has more cells than there are headings. Put quotes round a name with a"
                " delimiter in it, or give each column a heading"
            )
        parts = [self.cell(row, part) for part in self._parts]
        if self._marker and (marked := self._marker.match(parts[0])):
            parts[0] = parts[0][marked.end() :]
        name = cells.name(parts)
        seed = cells.number("seed", self.cell(row, "seed"), self._decimal)
        if seed is not None and not (1 <= seed <= MAX_SEED and seed.is_integer()):
            raise ValueError(f"the seed {seed:g} is not a whole number from 1 to {MAX_SEED:,}")
        rating = cells.number("rating", self.cell(row, "rating"), self._decimal)
        if rating is not None and abs(rating) > MAX_RATING:
            raise ValueError(f"the rating {rating:g} is beyond {MAX_RATING:,}")
        return Listed(row.number, name, None if seed is None else int(seed), rating)

"""Which columns to take: those chosen, those that the headings name, or those that look right."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import Field

from dicehall.errors import InvalidRequest
from dicehall.tournaments.entry_lists import cells, headings
from dicehall.tournaments.entry_lists.headings import Fit, Role
from dicehall.tournaments.entry_lists.profiles import Profile
from dicehall.tournaments.entry_lists.sheet import MAX_ROWS, Row, Sheet
from dicehall.wire import Query

NAME_PARTS: tuple[Role, ...] = ("first_name", "name", "infix", "surname")

_MOST_LISTED = 40


class Choices(Query):
    """How to read a file. A column is given by its heading or its number, from 1; 0 is none."""

    encoding: str | None = Field(default=None, max_length=40)
    """For text in neither Unicode nor Windows-1252, such as `cp1251`."""
    sheet: str | None = Field(default=None, max_length=300)
    """The name of a workbook's sheet."""
    header_row: int | None = Field(default=None, ge=0, le=MAX_ROWS)
    """The row that holds the headings; 0 if there is none."""
    name_column: str | None = Field(default=None, max_length=300)
    """The names' column, by heading or by number from 1."""
    surname_column: str | None = Field(default=None, max_length=300)
    """A column to put after the name; 0 for none."""
    rating_column: str | None = Field(default=None, max_length=300)
    """The ratings' column; 0 for none."""
    seed_column: str | None = Field(default=None, max_length=300)
    """The column of seeds, or of ranks to seed by; 0 for none."""


@dataclass
class Layout:
    sheet: Sheet
    header: Row | None
    rows: Sequence[Row]
    """Those under the header."""
    profiles: list[Profile]
    taken: dict[Role, int] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    doubt: str | None = None
    """Why no column could be taken for the names."""

    def heading(self, column: int) -> str:
        return " ".join(self.header.at(column).split())[:100] if self.header else ""

    def label(self, column: int) -> str:
        return self.heading(column) or f"Column {column + 1}"

    @property
    def in_use(self) -> list[int]:
        return [n for n, profile in enumerate(self.profiles) if profile.values or self.heading(n)]

    @property
    def ignored(self) -> list[str]:
        """An address only tells who signed up twice, and is not kept."""
        kept = {column for role, column in self.taken.items() if role != "email"}
        return [self.label(column) for column in self.in_use if column not in kept]

    def listing(self) -> str:
        def one(column: int) -> str:
            first = self.heading(column) or self.profiles[column].values[0]
            return f"{column + 1} {first[:40]!r}"

        more = ", and more" * (len(self.in_use) > _MOST_LISTED)
        return ", ".join(map(one, self.in_use[:_MOST_LISTED])) + more

    def wire(self) -> dict[str, Any]:
        roles = {column: role for role, column in self.taken.items()}
        columns = [
            {
                "number": column + 1,
                "heading": self.heading(column) or None,
                "role": roles.get(column),
                "examples": [str(cell[:80]) for cell in self.profiles[column].values[:3]],
            }
            for column in self.in_use
        ]
        return {
            "columns": columns,
            "header_row": self.header.number if self.header else None,
            "sheet": self.sheet.name,
            "sheets": self.sheet.names,
        }


def lay_out(sheet: Sheet, choices: Choices) -> Layout:
    header = _header(sheet.rows, choices.header_row)
    rows = [row for row in sheet.rows if header is None or row.number > header.number]
    width = len(header.cells) if header else max((len(row.cells) for row in rows), default=0)
    layout = Layout(sheet, header, rows, [Profile(rows, column) for column in range(width)])
    if header and sheet.rows[0] is not header:
        layout.warnings.append(
            f"The header is in row {header.number}; what is above it was skipped."
        )
    if header is None and choices.header_row is None:
        layout.warnings.append("There is no `name` heading, so even the first row is a name.")
    meant: dict[Role, list[tuple[Fit, int]]] = {}
    for column in range(width):
        if found := headings.meaning(layout.heading(column)):
            meant.setdefault(found.role, []).append((found.fit, column))
    unknown = set(range(width)) - {column for found in meant.values() for _, column in found}
    _take_names(layout, meant, unknown, choices)
    _take_numbers(layout, meant, unknown, choices)
    addresses = (n for n, profile in enumerate(layout.profiles) if profile.holds("email"))
    if (email := next(addresses, None)) is not None and email not in layout.taken.values():
        layout.taken["email"] = email
    return layout


def _header(rows: Sequence[Row], chosen: int | None) -> Row | None:
    if chosen is not None:
        found = next((row for row in rows if row.number == chosen), None)
        if chosen and found is None:
            raise InvalidRequest(f"header_row: there is nothing in row {chosen}.")
        return found
    if header := headings.find_header(rows):
        return header.row
    # Headings that are not known still stand out, as words above numbers or addresses.
    top = rows[: headings.HEADER_WITHIN]
    at = next((n for n, row in enumerate(top) if row.filled > 1), None)
    if at is None or any(cells.kind(cell) in ("number", "email") for cell in rows[at].cells):
        return None
    for column, cell in enumerate(rows[at].cells):
        below, found_meaning = Profile(rows[at + 1 : at + 101], column), headings.meaning(cell)
        if found_meaning and len(headings.words(cell)) == 1 and cell not in below.values:
            return rows[at]
        if cells.kind(cell) != "empty" and (below.holds("number") or below.holds("email")):
            return rows[at]
    return None


def _chosen(layout: Layout, option: str, given: str) -> int | None:
    if given.isdecimal() and int(given) <= len(layout.profiles):
        return int(given) - 1 if int(given) else None
    wanted = " ".join(given.casefold().split())
    for column in layout.in_use:
        if layout.heading(column).casefold() == wanted:
            return column
    raise InvalidRequest(f"{option}: there is no such column. They are {layout.listing()}.")


def _take(layout: Layout, role: Role, column: int | None) -> None:
    if column is not None:
        layout.taken = {each: at for each, at in layout.taken.items() if at != column}
        layout.taken[role] = column


def _take_names(
    layout: Layout, meant: dict[Role, list[tuple[Fit, int]]], unknown: set[int], choices: Choices
) -> None:
    if choices.name_column:
        _take(layout, "name", _chosen(layout, "name_column", choices.name_column))
    elif meant.keys() & set(headings.NAMING):
        _names_by_heading(layout, meant)
    if not (layout.taken or layout.doubt or choices.name_column):
        _names_by_cells(layout, unknown)
    if choices.surname_column and layout.taken:
        layout.taken.pop("surname", None)
        _take(layout, "surname", _chosen(layout, "surname_column", choices.surname_column))
    if not layout.taken:
        layout.doubt = layout.doubt or "It is not clear which column holds the names"


def _names_by_heading(layout: Layout, meant: dict[Role, list[tuple[Fit, int]]]) -> None:
    best = {role: min(meant[role]) for role in NAME_PARTS if role in meant}
    # `Player` may head their numbers.
    whole = [each for each in meant.get("name", ()) if layout.profiles[each[1]].has_words]
    whole = sorted(whole or [each for each in meant.get("name", ()) if each[0] == Fit.EXACT])
    best.pop("name", None)
    parts = best.keys() & {"first_name", "surname"}
    if whole and (not parts or (len(parts) == 1 and whole[0][0] < Fit.STAND_IN)):
        if len(whole) > 1 and whole[0][0] == whole[1][0] and layout.header:
            layout.doubt = f"Row {layout.header.number}: two columns are headed as the name"
            return
        best["name"] = whole[0]
    if parts or whole:
        layout.taken = {role: column for role, (_, column) in best.items()}


def _names_by_cells(layout: Layout, unknown: set[int]) -> None:
    profiles = layout.profiles
    found = [column for column in sorted(unknown) if profiles[column].like_names]
    if len(layout.in_use) == 1:
        found = layout.in_use
    elif not found:
        found = [column for column in sorted(unknown) if profiles[column].holds("text")]
    elif len(found) > 1 and " " in profiles[found[0]].values[0]:
        full = [column for column in found if profiles[column].in_several_words]
        found = full if full == found[:1] else found
    if len(found) == 1:
        layout.taken["name"] = found[0]
        if layout.header:
            layout.warnings.append(f"{layout.label(found[0])!r} was taken for the names.")


def _take_numbers(
    layout: Layout, meant: dict[Role, list[tuple[Fit, int]]], unknown: set[int], choices: Choices
) -> None:
    profiles, named = layout.profiles, set(layout.taken.values())

    def by_heading(role: Role) -> int | None:
        found = sorted(each for each in meant.get(role, ()) if each[1] not in named)
        if [fit for fit, _ in found].count(Fit.EXACT) > 1:
            layout.warnings.append(f"Two columns are headed `{role}`, and the first was taken.")
        fitting = (n for fit, n in found if fit == Fit.EXACT or not profiles[n].has_words)
        return next(fitting, None)

    ranks = [column for _, column in meant.get("rank", ()) if profiles[column].like_ranks]
    if choices.seed_column:
        column = _chosen(layout, "seed_column", choices.seed_column)
        _take(layout, "rank" if column in ranks else "seed", column)
    elif ranks:
        _take(layout, "rank", ranks[0])
        layout.warnings.append(f"The seeds follow {layout.label(ranks[0])!r}.")
    else:
        _take(layout, "seed", by_heading("seed"))

    if choices.rating_column:
        _take(layout, "rating", _chosen(layout, "rating_column", choices.rating_column))
    elif (column := by_heading("rating")) is not None:
        _take(layout, "rating", column)
    elif named:
        headed = layout.header is not None
        free = (n for n in unknown - {*layout.taken.values()} if headed or n > min(named))
        found = [column for column in free if profiles[column].like_ratings(headed=headed)]
        if len(found) == 1:
            _take(layout, "rating", found[0])
            layout.warnings.append(f"{layout.label(found[0])!r} was taken for the ratings.")
    if not layout.taken.keys() & set(headings.NAMING):
        layout.doubt = layout.doubt or "No column is left for the names"

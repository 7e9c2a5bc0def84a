"""A tournament's tables as rows of cells, for CSV."""

from collections.abc import Iterable, Iterator

from dicehall.pairing.scores import Line
from dicehall.tournaments import views
from dicehall.tournaments.records import Fixture
from dicehall.tournaments.snapshot import Snapshot
from dicehall.tournaments.spreadsheet import Cell

Rows = Iterator[list[Cell]]


def entries(snapshot: Snapshot) -> Rows:
    """These can be imported into another tournament."""
    yield ["name", "seed", "rating", "status", "checked_in"]
    for entry in snapshot.entries.values():
        yield [entry.name, entry.seed, entry.rating, entry.status, "yes" * entry.checked_in]


def standings(snapshot: Snapshot) -> Rows:
    more = ("played", "won", "drawn", "lost", "seed", "status")
    yield ["rank", "name", "points", *snapshot.tournament.stage.tiebreaks, *more]
    for row in snapshot.standings:
        shown = views.standing(row, snapshot)
        yield [row.rank, shown["name"], row.points, *row.tiebreaks, *(shown[key] for key in more)]


def pairings(snapshot: Snapshot, fixtures: Iterable[Fixture]) -> Rows:
    """Each seat's points have a cell of their own: a spreadsheet would make `1-0` a date."""
    seats = max([2, *(len(fixture.entries) for fixture in snapshot.fixtures)])
    each = (f"{what}_{n}" for n in range(1, seats + 1) for what in ("name", "points", "total"))
    yield ["round", "table", *each, "note"]
    for fixture in fixtures:
        earned = snapshot.tournament.stage_of(fixture).format.points(fixture)
        totals = fixture.result.totals if fixture.result else {}
        row: list[Cell] = [fixture.round, fixture.table]
        for entry in fixture.entries:
            row += snapshot.entries[entry].name, earned.get(entry), totals.get(entry)
        yield [*row, *[None] * 3 * (seats - len(fixture.entries)), _note(fixture)]


def _note(fixture: Fixture) -> str:
    if len(fixture.entries) == 1:
        return "bye" if fixture.requested is None else "requested bye"
    if fixture.result and fixture.result.forfeits:
        return "forfeit"
    return "rematch" * fixture.rematch


def crosstable(snapshot: Snapshot) -> Rows:
    """`W12` is a win against number 12. Signs would be read as formulas, so letters are used."""
    number = {row.entry: place for place, row in enumerate(snapshot.standings, 1)}
    rounds = range(1, views.last_round(snapshot) + 1)
    stage = snapshot.tournament.stage
    yield ["number", "rank", "name", *(f"round_{n}" for n in rounds), "points", *stage.tiebreaks]
    for row in snapshot.standings:
        cells = {
            line.round: _brief(line, number, stage.format.ranks_by_totals) for line in row.card
        }
        name = snapshot.entries[row.entry].name
        yield [
            number[row.entry],
            row.rank,
            name,
            *map(cells.get, rounds),
            row.points,
            *row.tiebreaks,
        ]


def _brief(line: Line, number: dict[str, int], points_only: bool) -> Cell:
    if points_only:
        return None if line.kind in ("pending", "absent") else line.points
    if not line.opponents:
        return "absent" if line.kind == "absent" else f"bye {line.points:g}"
    letter = line.outcome[0].upper() if line.outcome else "v"
    return f"{letter}{number[line.opponents[0]]}{'f' * line.kind.startswith('forfeit')}"

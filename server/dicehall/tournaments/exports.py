"""A tournament's tables as rows of cells, for CSV."""

from collections.abc import Iterable, Iterator, Sequence

from dicehall.pairing.model import Tiebreak
from dicehall.pairing.scores import Line
from dicehall.pairing.standings import Standing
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


def standings(snapshot: Snapshot, rows: Sequence[Standing]) -> Rows:
    more = ["played", "won", "drawn", "lost", "seed", "status"]
    more += ["stage"] * (len(snapshot.tournament.stages) > 1)
    more += ["group", "group_rank"] * any(row.group for row in rows)
    names = _tiebreak_names(snapshot, rows)
    yield ["rank", "name", "points", *names, *more]
    for row in rows:
        shown = views.standing(row, snapshot)
        values = _tiebreak_values(snapshot, row, names)
        yield [row.rank, shown["name"], row.points, *values, *(shown[key] for key in more)]


def _tiebreak_names(snapshot: Snapshot, rows: Sequence[Standing]) -> list[Tiebreak]:
    """A column for each that any of these rows has."""
    numbers = sorted({row.stage for row in rows}) or [1]
    stages = (snapshot.tournament.stages[number - 1] for number in numbers)
    return list(dict.fromkeys(name for stage in stages for name in stage.tiebreaks))


def _tiebreak_values(snapshot: Snapshot, row: Standing, names: Sequence[Tiebreak]) -> list[Cell]:
    own = dict(zip(snapshot.tournament.stages[row.stage - 1].tiebreaks, row.tiebreaks, strict=True))
    return [own.get(name) for name in names]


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
    if fixture.is_bye:
        return "bye" if fixture.requested is None else "requested bye"
    if fixture.result and fixture.result.forfeits:
        return "forfeit"
    return "rematch" * fixture.rematch


def crosstable(snapshot: Snapshot, rows: Sequence[Standing]) -> Rows:
    """`W12` is a win against number 12. Signs would be read as formulas, so letters are used."""
    number = {row.entry: place for place, row in enumerate(rows, 1)}
    first = min((row.card[0].round for row in rows if row.card), default=1)
    rounds = range(first, views.last_round(rows) + 1)
    of, names = snapshot.tournament, _tiebreak_names(snapshot, rows)
    by_totals = {
        round: stage.format.ranks_by_totals
        for stage in of.stages[: of.stage_number]
        for round in range(stage.rounds_before + 1, rounds.stop)
    }
    yield ["number", "rank", "name", *(f"round_{n}" for n in rounds), "points", *names]
    for row in rows:
        cells = {line.round: _brief(line, number, by_totals[line.round]) for line in row.card}
        yield [
            number[row.entry],
            row.rank,
            snapshot.entries[row.entry].name,
            *map(cells.get, rounds),
            row.points,
            *_tiebreak_values(snapshot, row, names),
        ]


def _brief(line: Line, number: dict[str, int], points_only: bool) -> Cell:
    if points_only:
        return None if line.kind in ("pending", "absent") else line.points
    if not line.opponents:
        return "absent" if line.kind == "absent" else f"bye {line.points:g}"
    letter = line.outcome[0].upper() if line.outcome else "v"
    return f"{letter}{number[line.opponents[0]]}{'f' * line.kind.startswith('forfeit')}"

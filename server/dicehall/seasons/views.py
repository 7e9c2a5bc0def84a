"""Seasons as the API shows them. The shapes are in `api.models.seasons`."""

from collections.abc import Iterator

from dicehall.checkpoints import checkpoint
from dicehall.seasons.editing import View
from dicehall.seasons.records import Event, Member, Season
from dicehall.seasons.roster import Roster
from dicehall.seasons.table import TableRow
from dicehall.times import to_wire
from dicehall.tournaments.spreadsheet import Cell
from dicehall.tournaments.views import Json, number


def season(shown: Season) -> Json:
    return shown.settings.model_dump() | {
        "id": shown.id,
        "place_points": [number(points) for points in shown.settings.place_points],
        "attendance_points": number(shown.settings.attendance_points),
        "organiser_id": shown.account_id,
        "created_at": to_wire(shown.created_at),
    }


def event(shown: Event) -> Json:
    return {
        "tournament": shown.id,
        "name": shown.name,
        "status": shown.status,
        "started_at": shown.started_at and to_wire(shown.started_at),
        "counts": shown.counts,
    }


def member(shown: Member, roster: Roster) -> Json:
    return {
        "id": shown.id,
        "name": shown.name,
        "rating": None if shown.rating is None else number(shown.rating),
        "active": shown.active,
        "account_id": roster.accounts.get(shown.id),
    }


def table_row(row: TableRow, roster: Roster) -> Json:
    return {
        "rank": row.rank,
        "member_id": row.member.id,
        "name": row.member.name,
        "account_id": roster.accounts.get(row.member.id),
        "points": number(row.points),
        "results": [each._asdict() | {"points": number(each.points)} for each in row.results],
    }


def table_cells(view: View) -> Iterator[list[Cell]]:
    """`dropped` is the sum of the results that do not count."""
    counted = [each for each in view.events if each.counts]
    yield ["rank", "name", "points", "played", "dropped", *(f"event: {e.name}" for e in counted)]
    for row in view.table:
        checkpoint()
        points = {each.tournament: each.points for each in row.results}
        dropped = sum(each.points for each in row.results if not each.counted)
        start: list[Cell] = [row.rank, row.member.name, row.points, len(points), dropped]
        yield [*start, *(points.get(each.id) for each in counted)]

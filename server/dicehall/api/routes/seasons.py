"""Seasons, their events and their tables."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, select

from dicehall.api.call import Call, paged
from dicehall.api.issued_entries import all_issued
from dicehall.api.models import seasons as shown
from dicehall.api.routing import Routes
from dicehall.api.tournament_calls import CSV, TOURNAMENT, ListWanted, as_csv, page
from dicehall.errors import Conflict, NotFound
from dicehall.seasons import editing, events, records, views
from dicehall.seasons.editing import View
from dicehall.seasons.requests import NewSeasonEvent, SeasonChanges, SeasonSettings
from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.seasons import seasons
from dicehall.tournaments import views as tournament_views
from dicehall.tournaments.views import Json
from dicehall.wire import Page

routes = Routes("Seasons")

SEASON = "/v1/seasons/{id}"


@routes.post("/v1/seasons", "organise", shown.Season, status=201, creates=True, errors=[Conflict])
async def create_season(call: Call, body: SeasonSettings) -> Any:
    """Make a season. You are its organiser."""
    create = call.hall.seasons.create
    return await call.create(lambda conn: views.season(create(conn, call.caller, body)))


@routes.get("/v1/seasons", "public", shown.Seasons)
async def list_seasons(call: Call, query: Page) -> Json:
    """List the public seasons."""
    banned = select(accounts.c.id).where(accounts.c.id == seasons.c.account_id, accounts.c.banned)
    return await _listed(call, (seasons.c.visibility == "public") & ~banned.exists(), query)


@routes.get("/v1/me/seasons", "read", shown.Seasons)
async def list_my_seasons(call: Call, query: Page) -> Json:
    """List the seasons that you organise or play in."""
    return await _listed(call, records.concerning(call.account.id), query)


async def _listed(call: Call, which: ColumnElement[bool], query: Page) -> Json:
    found = await call.db.read(
        lambda conn: records.newest(conn, which, query.cursor, query.limit + 1)
    )
    listed, following = paged(found, query.limit, lambda season: season.id)
    return {"seasons": [views.season(season) for season in listed], "next": following}


@routes.get(SEASON, "public", shown.Season)
async def get_season(call: Call, id: str) -> Json:
    """Read a season."""
    return views.season(await call.db.read(lambda conn: records.find_season(conn, id, call.viewer)))


@routes.patch(SEASON, "organise", shown.Season)
async def change_season(call: Call, id: str, body: SeasonChanges) -> Any:
    """Change a season's settings. Its whole table follows."""

    def change(conn: Connection, view: View) -> Json:
        editing.change_settings(conn, view.season, body)
        return views.season(records.find_season(conn, id, call.viewer))

    return await call.hall.seasons.change(id, call.caller, change)


@routes.delete(SEASON, "organise")
async def delete_season(call: Call, id: str) -> None:
    """Delete a season and its list of members. Its tournaments stay."""
    await call.hall.seasons.change(
        id, call.caller, lambda conn, view: editing.remove(conn, view.season)
    )


@routes.get(f"{SEASON}/standings", "public", shown.SeasonStandings, media=CSV)
async def get_season_standings(call: Call, id: str, query: ListWanted) -> Any:
    """Read the table. It is made from the finished events, and follows their corrections."""
    view = await call.hall.seasons.view(id, call.viewer)
    if query.format == "csv":
        return await as_csv(call, "season", views.table_cells(view), query)
    return page("standings", view.table, query, lambda row: views.table_row(row, view.roster))


@routes.get(f"{SEASON}/events", "public", shown.SeasonEvents)
async def list_season_events(call: Call, id: str) -> Json:
    """List a season's events."""

    def read(conn: Connection) -> Json:
        records.find_season(conn, id, call.viewer)
        return {"events": [views.event(event) for event in records.find_events(conn, id)]}

    return await call.db.read(read)


@routes.post(
    f"{SEASON}/events",
    "organise",
    shown.AddedSeasonEvent,
    status=201,
    creates=True,
    errors=[Conflict],
)
async def add_season_event(call: Call, id: str, body: NewSeasonEvent) -> Any:
    """Make the season's next event, or add a tournament that exists.

    If it has not started, the members are entered, each with the account that they last played on.
    """

    def add(conn: Connection, view: View) -> Json:
        made, issued = events.add(conn, call.hall.tournaments, view, call.caller, body)
        tournament = tournament_views.tournament(conn, made)
        return {"tournament": tournament, "entries": all_issued(call, issued)}

    return await call.hall.seasons.change(id, call.caller, add, commit=call.create)


@routes.delete(f"{SEASON}/events/{{tournament}}", "organise")
async def remove_season_event(call: Call, id: str, tournament: str) -> None:
    """Take an event out of the season. The tournament itself stays."""
    await call.hall.seasons.change(
        id, call.caller, lambda conn, view: events.remove(conn, view, tournament)
    )


@routes.get(f"{TOURNAMENT}/season", "public", shown.TournamentSeason)
async def get_tournament_season(call: Call, id: str) -> Json:
    """Find the season that a tournament is part of."""

    def read(conn: Connection) -> Json | None:
        call.hall.tournaments.find(conn, id, call.viewer)
        if (season_id := records.season_of(conn, id)) is None:
            return None
        try:
            return views.season(records.find_season(conn, season_id, call.viewer))
        except NotFound:
            return None

    return {"season": await call.db.read(read)}

"""A tournament's pairings, results and standings."""

import asyncio
from typing import Any

from pydantic import Field
from sqlalchemy import Connection

from dicehall.api.call import Call
from dicehall.api.models import tournament_rounds as shown
from dicehall.api.routing import Routes
from dicehall.api.tournament_calls import CSV, TOURNAMENT, ListWanted, change, csv_file, page
from dicehall.errors import Conflict
from dicehall.tournaments import exports, results, views
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import entries_in, find_fixture
from dicehall.tournaments.requests import NewResult
from dicehall.tournaments.snapshot import Snapshot
from dicehall.tournaments.views import Json
from dicehall.wire import Id

routes = Routes("Tournament rounds")

PAIRING = f"{TOURNAMENT}/pairings/{{pairing}}"


class PairingsWanted(ListWanted):
    round: int | None = Field(default=None, ge=0)
    """Only this round's."""
    entry: Id | None = None
    """Only this entry's."""


@routes.get(f"{TOURNAMENT}/pairings", "public", shown.Pairings, media=CSV)
async def list_pairings(call: Call, id: str, query: PairingsWanted) -> Any:
    """List the pairings. Each is listed as soon as its entries are known."""
    snapshot = await call.hall.tournaments.view(id, call.viewer)
    found = [
        fixture
        for fixture in snapshot.fixtures
        if query.round in (None, fixture.round) and query.entry in (None, *fixture.entries)
    ]
    if query.format == "csv":
        return await csv_file("pairings", exports.pairings(snapshot, found), query)
    of, people = snapshot.tournament, snapshot.entries
    return page("pairings", found, query, lambda fixture: views.pairing(fixture, of, people))


@routes.get(PAIRING, "public", shown.Pairing)
async def get_pairing(call: Call, id: str, pairing: str) -> Json:
    """Read a pairing."""

    def read(conn: Connection) -> Json:
        tournament = call.hall.tournaments.find(conn, id, call.viewer)
        fixture = find_fixture(conn, id, pairing)
        return views.pairing(fixture, tournament, entries_in(conn, fixture))

    return await call.db.read(read)


@routes.put(f"{PAIRING}/result", "organise", shown.Pairing, errors=[Conflict])
async def set_result(call: Call, id: str, pairing: str, body: NewResult) -> Json:
    """Enter or correct a result, which stops a match that is still in play.

    A bracket is re-routed, unless play has begun in a pairing that the old result led to.
    """

    def enter(edit: TournamentEdit) -> Json:
        fixture = results.enter(edit, pairing, body)
        return views.pairing(fixture, edit.tournament, entries_in(edit.conn, fixture))

    return await change(call, id, enter)


async def _ranked(call: Call, id: str) -> Snapshot:
    snapshot = await call.hall.tournaments.view(id, call.viewer)
    await asyncio.to_thread(lambda: snapshot.standings)
    return snapshot


@routes.get(f"{TOURNAMENT}/standings", "public", shown.Standings, media=CSV)
async def get_standings(call: Call, id: str, query: ListWanted) -> Any:
    """Read the standings, with every result so far."""
    snapshot = await _ranked(call, id)
    if query.format == "csv":
        return await csv_file("standings", exports.standings(snapshot), query)
    return page("standings", snapshot.standings, query, lambda row: views.standing(row, snapshot))


@routes.get(f"{TOURNAMENT}/crosstable", "public", shown.Crosstable, media=CSV)
async def get_crosstable(call: Call, id: str, query: ListWanted) -> Any:
    """Read the standings with each entry's rounds."""
    snapshot = await _ranked(call, id)
    if query.format == "csv":
        return await csv_file("crosstable", exports.crosstable(snapshot), query)
    rows = page(
        "crosstable", snapshot.standings, query, lambda r: views.crosstable_row(r, snapshot)
    )
    return {"rounds": views.last_round(snapshot), **rows}


@routes.get(f"{TOURNAMENT}/bracket", "public", shown.Bracket)
async def get_bracket(call: Call, id: str) -> Json:
    """Read a knockout's bracket, with the slots that are still to be filled."""
    snapshot = await call.hall.tournaments.view(id, call.viewer)
    return {"slots": await asyncio.to_thread(views.bracket, snapshot)}

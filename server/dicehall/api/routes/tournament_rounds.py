"""A tournament's pairings, results and standings."""

from typing import Any, Literal

from pydantic import Field
from sqlalchemy import Connection

from dicehall.api.call import Call
from dicehall.api.models import tournament_rounds as shown
from dicehall.api.routing import Routes
from dicehall.api.tournament_calls import (
    CSV,
    TOURNAMENT,
    ListWanted,
    as_csv,
    change,
    change_many,
    page,
)
from dicehall.errors import Conflict, NotFound
from dicehall.pairing.standings import Standing
from dicehall.tournaments import cuts, exports, postponing, results, views
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import Fixture, entries_in, find_fixture
from dicehall.tournaments.requests import NewResult, Reason, Remark
from dicehall.tournaments.snapshot import Snapshot
from dicehall.tournaments.stages import Stage
from dicehall.tournaments.views import Json
from dicehall.wire import Id, Query

routes = Routes("Tournament rounds")

PAIRING = f"{TOURNAMENT}/pairings/{{pairing}}"


class StageWanted(Query):
    stage: int | None = Field(default=None, ge=1, le=100)
    """The stage's number. Without it, the current one."""


class StageListWanted(ListWanted):
    stage: int | None = Field(default=None, ge=1, le=100)
    """Only this stage's. Without it, the whole event's."""


class Rehearsal(Query):
    dry_run: bool = False
    """Answer with the warnings, but store nothing."""


class Because(Query):
    reason: Reason | None = None
    """For the audit log."""


class PairingsWanted(StageListWanted):
    status: Literal["scheduled", "playing", "decided"] | None = None
    """Only those with this status."""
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
        for fixture in snapshot.announced
        if query.round in (None, fixture.round)
        and query.entry in (None, *fixture.entries)
        and query.stage in (None, fixture.stage)
        and query.status in (None, views.status_of(fixture))
    ]
    if query.format == "csv":
        return await as_csv(call, "pairings", exports.pairings(snapshot, found), query)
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


class _Rehearsed(Exception):
    """Raised to roll a dry run back."""


def _shown(edit: TournamentEdit, fixture: Fixture) -> Json:
    return views.pairing(fixture, edit.tournament, entries_in(edit.conn, fixture))


@routes.put(f"{PAIRING}/result", "organise", shown.Pairing, errors=[Conflict])
async def set_result(call: Call, id: str, pairing: str, body: NewResult, query: Rehearsal) -> Json:
    """Enter or correct a result, which stops a match that is still in play.

    A bracket is re-routed, unless play has begun in a pairing that the old result led to. A later
    stage stays as it is, and the `warnings` say how its cut would have differed.
    """

    def enter(edit: TournamentEdit) -> tuple[Json, tuple[Fixture, Fixture] | None]:
        before = find_fixture(edit.conn, id, pairing)
        after, warnings = results.enter(edit, pairing, body)
        precedes_cut = before.stage < edit.tournament.stage_number and after != before
        done = (
            _shown(edit, after) | {"warnings": warnings},
            (before, after) if precedes_cut else None,
        )
        if query.dry_run:
            raise _Rehearsed(*done)
        return done

    try:
        # Only a correction, which needs a reason, can re-route a bracket.
        answer, correction = await (change_many if body.reason else change)(call, id, enter)
    except _Rehearsed as rehearsed:
        answer, correction = rehearsed.args
    if correction:
        snapshot = await call.hall.tournaments.view(id, call.viewer)
        effect = await call.core.work.compute(
            lambda: cuts.effect_of_correction(snapshot, *correction)
        )
        answer["warnings"].append(effect)
    return answer


@routes.delete(f"{PAIRING}/result", "organise", shown.Pairing, errors=[Conflict])
async def clear_result(call: Call, id: str, pairing: str, query: Because) -> Json:
    """Take a result back, so that the pairing is unplayed again."""
    return await change_many(call, id, lambda e: _shown(e, results.clear(e, pairing, query.reason)))


@routes.put(f"{PAIRING}/postponement", "organise", shown.Pairing, errors=[Conflict])
async def postpone_pairing(call: Call, id: str, pairing: str, body: Remark) -> Json:
    """Let later rounds begin without this pairing, whose players then have no deadline."""
    return await change(call, id, lambda e: _shown(e, postponing.postpone(e, pairing, body.reason)))


@routes.delete(f"{PAIRING}/postponement", "organise", shown.Pairing, errors=[Conflict])
async def end_postponement(call: Call, id: str, pairing: str) -> Json:
    """Have a postponed pairing played now. The time to turn up begins afresh."""
    return await change(call, id, lambda edit: _shown(edit, postponing.call_back(edit, pairing)))


def _stage(snapshot: Snapshot, number: int | None) -> Stage:
    of = snapshot.tournament
    if number and number > len(of.stages):
        raise NotFound(f"This tournament has no stage {number}.")
    return of.stages[number - 1] if number else of.stage


async def _ranked(call: Call, id: str, stage: int | None) -> tuple[Snapshot, list[Standing]]:
    snapshot = await call.hall.tournaments.view(id, call.viewer)
    number = stage and _stage(snapshot, stage).number
    return snapshot, await call.hall.tournaments.rank(snapshot, number)


@routes.get(f"{TOURNAMENT}/standings", "public", shown.Standings, media=CSV)
async def get_standings(call: Call, id: str, query: StageListWanted) -> Any:
    """Read the standings, with every result so far. Those who reached a later stage come first."""
    snapshot, rows = await _ranked(call, id, query.stage)
    if query.format == "csv":
        return await as_csv(call, "standings", exports.standings(snapshot, rows), query)
    return page("standings", rows, query, lambda row: views.standing(row, snapshot))


@routes.get(f"{TOURNAMENT}/crosstable", "public", shown.Crosstable, media=CSV)
async def get_crosstable(call: Call, id: str, query: StageListWanted) -> Any:
    """Read the standings with each entry's rounds."""
    snapshot, rows = await _ranked(call, id, query.stage)
    if query.format == "csv":
        return await as_csv(call, "crosstable", exports.crosstable(snapshot, rows), query)
    listed = await call.core.work.compute(
        lambda: page("crosstable", rows, query, lambda row: views.crosstable_row(row, snapshot))
    )
    return {"rounds": views.last_round(rows), **listed}


@routes.get(f"{TOURNAMENT}/bracket", "public", shown.Bracket)
async def get_bracket(call: Call, id: str, query: StageWanted) -> Json:
    """Read a knockout's bracket, with the slots that are still to be filled."""
    snapshot = await call.hall.tournaments.view(id, call.viewer)
    stage = _stage(snapshot, query.stage)
    return {"slots": await call.core.work.compute(lambda: views.bracket(snapshot, stage))}

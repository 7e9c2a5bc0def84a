"""Making, finding and running tournaments."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import ColumnElement, Connection

from dicehall.api.call import Call, paged
from dicehall.api.models import tournaments as shown
from dicehall.api.models.tournament_rounds import AuditLog, MyPart
from dicehall.api.routing import Routes
from dicehall.api.tournament_calls import (
    TOURNAMENT,
    Numbered,
    change,
    change_many,
    change_once,
    for_organisers,
    state,
)
from dicehall.errors import Conflict, NotFound
from dicehall.game_fields import GameId
from dicehall.matches import clocks
from dicehall.times import DAY, to_wire
from dicehall.tournaments import lifecycle, people, queries, views
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.requests import (
    Remark,
    RoundRemark,
    Status,
    TournamentChanges,
    TournamentSettings,
)
from dicehall.tournaments.views import Json
from dicehall.wire import Page

routes = Routes("Tournaments")

_NO_DEADLINE_BEYOND = 365 * DAY  # a pause moves the deadline years away


class TournamentsWanted(Page):
    status: Status | None = None
    """Only those with this status."""
    game: GameId | None = None
    """Only those of this game."""


@routes.post("/v1/tournaments", "organise", shown.Tournament, status=201, creates=True)
async def create_tournament(call: Call, body: TournamentSettings) -> Any:
    """Make a tournament. You are its organiser."""
    create = call.hall.tournaments.create
    return await call.create(lambda conn: views.tournament(conn, create(conn, call.caller, body)))


@routes.get("/v1/tournaments", "public", shown.Tournaments)
async def list_tournaments(call: Call, query: TournamentsWanted) -> Json:
    """List the public tournaments."""
    return await _listed(call, queries.public(), query)


@routes.get("/v1/me/tournaments", "read", shown.Tournaments)
async def list_my_tournaments(call: Call, query: TournamentsWanted) -> Json:
    """List the tournaments that you organise, are entered in or are invited to."""
    return await _listed(call, queries.concerning(call.account.id), query)


async def _listed(call: Call, which: ColumnElement[bool], query: TournamentsWanted) -> Json:
    equal = {"status": query.status, "game": query.game}
    found = await call.db.read(
        lambda conn: queries.newest(conn, which, query.cursor, query.limit + 1, **equal)
    )
    tournaments, following = paged(found, query.limit, lambda tournament: tournament["id"])
    return {"tournaments": tournaments, "next": following}


@routes.get(TOURNAMENT, "public", shown.Tournament)
async def get_tournament(call: Call, id: str) -> Json:
    """Read a tournament."""
    return await state(call, id)


@routes.get(f"{TOURNAMENT}/me", "read", MyPart)
async def get_my_part(call: Call, id: str) -> Json:
    """Read your entry, your pairing and the match that you are to play."""

    def read(conn: Connection) -> Json:
        tournament = call.hall.tournaments.find(conn, id, call.viewer)
        return queries.part_of(conn, tournament, call.account.id)

    part = await call.db.read(read)
    deadline = None
    if part["match"] and not part["pairing"]["postponed"]:
        match = await call.hall.matches.view(part["match"], call.account.id)
        deadline = clocks.no_show_at(match, call.hall.core)
    is_real = deadline and deadline < call.hall.core.now() + _NO_DEADLINE_BEYOND
    return part | {"no_show_at": to_wire(deadline) if deadline and is_real else None}


async def _changed(call: Call, id: str, work: Callable[[TournamentEdit], None]) -> Json:
    await change_many(call, id, work)
    return await state(call, id)


@routes.patch(TOURNAMENT, "organise", shown.Tournament, errors=[Conflict])
async def change_tournament(call: Call, id: str, body: TournamentChanges) -> Json:
    """Change settings. After the start, most of those that shape the pairings are fixed."""
    return await _changed(call, id, lambda edit: lifecycle.change(edit, body))


@routes.post(f"{TOURNAMENT}/start", "organise", shown.Tournament, errors=[Conflict])
async def start_tournament(call: Call, id: str, body: Remark) -> Json:
    """Seed the field and pair round 1. Starting again changes nothing."""
    return await _changed(call, id, lifecycle.start)


@routes.post(f"{TOURNAMENT}/advance", "organise", shown.Tournament, creates=True, errors=[Conflict])
async def advance_round(call: Call, id: str, body: RoundRemark) -> Json:
    """Begin the next round once the current one has its results, or make a cut that waits."""
    return await _once(call, id, lambda edit: lifecycle.advance(edit, body.round))


@routes.post(f"{TOURNAMENT}/undo", "organise", shown.Tournament, creates=True, errors=[Conflict])
async def undo_round(call: Call, id: str, body: RoundRemark) -> Json:
    """Take back the current round, if none of it is played.

    Undoing round 1 reopens entry, and undoing the first round of a later stage reopens its cut.
    """
    return await _once(call, id, lambda edit: lifecycle.undo(edit, body.round, body.reason))


async def _once(call: Call, id: str, work: Callable[[TournamentEdit], None]) -> Json:
    """As `_changed`, for a change that must not be repeated when its request is."""

    def answer(edit: TournamentEdit) -> Json:
        work(edit)
        return views.tournament(edit.conn, edit.tournament)

    await change_once(call, id, answer)
    return await state(call, id)


@routes.post(f"{TOURNAMENT}/pause", "organise", shown.Tournament, errors=[Conflict])
async def pause_tournament(call: Call, id: str, body: Remark) -> Json:
    """Hold back new rounds, new matches and no-show forfeits. Matches in play go on."""
    return await _changed(call, id, lambda edit: lifecycle.pause(edit, body.reason))


@routes.post(f"{TOURNAMENT}/resume", "organise", shown.Tournament, errors=[Conflict])
async def resume_tournament(call: Call, id: str, body: Remark) -> Json:
    """Go on after a pause. Grace periods begin afresh."""
    return await _changed(call, id, lambda edit: lifecycle.resume(edit, body.reason))


@routes.post(f"{TOURNAMENT}/cancel", "organise", shown.Tournament, errors=[Conflict])
async def cancel_tournament(call: Call, id: str, body: Remark) -> Json:
    """End a tournament for good, and stop its matches. The reason becomes its `note`."""
    return await _changed(call, id, lambda edit: lifecycle.cancel(edit, body.reason))


_ORGANISER = f"{TOURNAMENT}/organisers/{{account}}"


@routes.put(_ORGANISER, "organise", shown.Tournament, errors=[Conflict, NotFound])
async def add_organiser(call: Call, id: str, account: str) -> Json:
    """As the creator, let another account do all that you can, except choose organisers."""
    return await _changed(call, id, lambda edit: people.add_organiser(edit, account, call.caller))


@routes.delete(_ORGANISER, "organise", shown.Tournament, errors=[Conflict])
async def remove_organiser(call: Call, id: str, account: str) -> Json:
    """Remove a co-organiser, or step down as one."""

    def remove(edit: TournamentEdit) -> Json:
        people.remove_organiser(edit, account, call.caller)
        return views.tournament(edit.conn, edit.tournament)

    return await change(call, id, remove)


@routes.get(f"{TOURNAMENT}/audit", "organise", AuditLog)
async def read_audit_log(call: Call, id: str, query: Numbered) -> Json:
    """Read who entered or changed what, and why."""
    found = await for_organisers(
        call, id, lambda conn: queries.audit_log(conn, id, query.cursor, query.limit + 1)
    )
    lines, following = paged(found, query.limit, lambda line: str(line["seq"]))
    return {"audit": lines, "next": following}

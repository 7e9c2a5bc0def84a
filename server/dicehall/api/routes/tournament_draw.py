"""Who is paired with whom: the cut between stages, keeping apart, swapping and pausing."""

from pydantic import Field

from dicehall.api.call import Call
from dicehall.api.models import tournament_rounds as shown
from dicehall.api.models.tournaments import Entry
from dicehall.api.routing import Routes
from dicehall.api.tournament_calls import (
    TOURNAMENT,
    change,
    change_many,
    change_once,
    for_organisers,
)
from dicehall.errors import Conflict
from dicehall.tournaments import access, cuts, draw, pausing, views
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import entries_in, find_entry, find_tournament
from dicehall.tournaments.requests import Apart, Qualifiers, Replacement, Swap
from dicehall.tournaments.views import Json
from dicehall.wire import Query

routes = Routes("Tournament rounds")

_PAUSE = f"{TOURNAMENT}/entries/{{entry}}/pause"


class CutWanted(Query):
    stage: int | None = Field(default=None, ge=1, le=100)
    """The stage that it leads to. Without it the next, or else the last."""


async def _cut(call: Call, id: str, number: int | None) -> Json:
    snapshot = await call.hall.tournaments.view(id, call.viewer)
    stage = cuts.stage_after_cut(snapshot.tournament, number)
    return await call.hall.core.work.compute(
        lambda: views.cut(cuts.current(snapshot, stage), stage, snapshot)
    )


@routes.get(f"{TOURNAMENT}/cut", "public", shown.Cut)
async def get_cut(call: Call, id: str, query: CutWanted) -> Json:
    """Read who goes on to a later stage, or who would as things stand."""
    return await _cut(call, id, query.stage)


@routes.put(f"{TOURNAMENT}/cut", "organise", shown.Cut, errors=[Conflict])
async def choose_cut(call: Call, id: str, body: Qualifiers) -> Json:
    """Choose who goes on, while the cut waits. `advance` then makes it."""
    await change_many(call, id, lambda edit: cuts.choose(edit, body.entries, body.reason))
    return await _cut(call, id, None)


@routes.post(f"{TOURNAMENT}/cut/replace", "organise", shown.Cut, creates=True, errors=[Conflict])
async def replace_qualifier(call: Call, id: str, body: Replacement) -> Json:
    """Give another entry the place of a qualifier who has not played in the current stage."""
    number = await for_organisers(call, id, lambda conn: find_tournament(conn, id).stage_number)
    reserves = (await _cut(call, id, number))["reserves"] if number > 1 else []
    by = body.by or next((reserve["entry_id"] for reserve in reserves), None)

    def replace(edit: TournamentEdit) -> Json:
        cuts.replace_qualifier(edit, body.entry, by, body.reason)
        return {}

    await change_once(call, id, replace)
    return await _cut(call, id, number)


@routes.get(f"{TOURNAMENT}/apart", "organise", shown.KeptApart)
async def get_apart(call: Call, id: str) -> Json:
    """Read which entries are not to meet."""
    groups = await for_organisers(call, id, lambda conn: draw.kept_apart(conn, id))
    return {"groups": groups, "warnings": []}


@routes.put(f"{TOURNAMENT}/apart", "organise", shown.KeptApart, errors=[Conflict])
async def keep_apart(call: Call, id: str, body: Apart) -> Json:
    """Keep the entries of each group from meeting, in the rounds that are still to be paired."""
    warnings = await change_many(call, id, lambda edit: draw.keep_apart(edit, body.groups))
    return {"groups": body.groups, "warnings": warnings}


@routes.post(f"{TOURNAMENT}/swap", "organise", shown.Swapped, creates=True, errors=[Conflict])
async def swap_entries(call: Call, id: str, body: Swap) -> Json:
    """Have two entries change places in the current round, if neither has begun to play.

    In a knockout or a round robin they change places in the whole draw.
    """

    def swap(edit: TournamentEdit) -> Json:
        changed, warnings = draw.swap(edit, body.entries[0], body.entries[1], body.reason)
        people = entries_in(edit.conn, *changed)
        listed = [views.pairing(fixture, edit.tournament, people) for fixture in changed]
        return {"pairings": listed, "warnings": warnings}

    return await change_once(call, id, swap)


async def _set_paused(call: Call, id: str, entry_id: str, paused: bool) -> Json:
    def work(edit: TournamentEdit) -> Json:
        entry = find_entry(edit.conn, id, entry_id)
        access.check_speaks_for(edit.conn, entry, call.caller)
        return views.entry(pausing.set_paused(edit, entry, paused))

    return await change(call, id, work, organisers_only=False)


@routes.put(_PAUSE, "read", Entry, errors=[Conflict])
async def pause_entry(call: Call, id: str, entry: str) -> Json:
    """Take a break from an arena, after any match that is in play (scope `play` or `organise`)."""
    return await _set_paused(call, id, entry, True)


@routes.delete(_PAUSE, "read", Entry, errors=[Conflict])
async def resume_entry(call: Call, id: str, entry: str) -> Json:
    """Be paired again in an arena (scope `play` or `organise`)."""
    return await _set_paused(call, id, entry, False)

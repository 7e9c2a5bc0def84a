"""A tournament's entries: making them, and what happens to them."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Any

from sqlalchemy import Connection

from dicehall.api.call import Call
from dicehall.api.issued_entries import all_issued
from dicehall.api.models import tournaments as shown
from dicehall.api.routing import Routes
from dicehall.api.tournament_calls import (
    CSV,
    TOURNAMENT,
    ListWanted,
    as_csv,
    change,
    for_organisers,
    issued,
    locked,
    page,
    state,
)
from dicehall.errors import Conflict, InvalidRequest, NameTaken
from dicehall.pairing.model import MAX_ROUNDS
from dicehall.tournaments import access, entering, entry_lists, exports, leaving, seeding, views
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import Entry, find_entry
from dicehall.tournaments.requests import (
    ByeRequest,
    EntryChanges,
    Grounds,
    NewBots,
    NewEntry,
    Remark,
    Seeding,
)
from dicehall.tournaments.views import Json

routes = Routes("Tournament entries")

ENTRIES = f"{TOURNAMENT}/entries"
ENTRY = f"{ENTRIES}/{{entry}}"


@routes.get(ENTRIES, "public", shown.Entries, media=CSV)
async def list_entries(call: Call, id: str, query: ListWanted) -> Any:
    """List the entries."""
    snapshot = await call.hall.tournaments.view(id, call.viewer)
    if query.format == "csv":
        return await as_csv(call, "entries", exports.entries(snapshot), query)
    return page("entries", list(snapshot.entries.values()), query, views.entry)


@routes.post(
    ENTRIES, "read", shown.IssuedEntry, status=201, creates=True, errors=[Conflict, NameTaken]
)
async def add_entry(call: Call, id: str, body: NewEntry) -> Any:
    """Enter yourself (scope `play`), or add a person by name or a computer (`organise`).

    If you withdrew, this brings your entry back, as long as late entry is open.
    """
    for_another = bool(body.name or body.bot)

    def add(edit: TournamentEdit) -> Json:
        new = entering.add(edit, body) if for_another else entering.enter(edit, call.caller)
        return issued(call, new)

    async with _turn_if(call, moves_others=body.seed is not None):
        return await call.create(locked(call, id, add, organisers_only=for_another))


def _turn_if(call: Call, *, moves_others: bool) -> AbstractAsyncContextManager[object]:
    """A seed near the top renumbers the whole field."""
    return call.core.work.bulk.turn() if moves_others else nullcontext()


@routes.post(
    f"{ENTRIES}/bots", "organise", shown.IssuedEntries, status=201, creates=True, errors=[Conflict]
)
async def add_bots(call: Call, id: str, body: NewBots) -> Any:
    """Add many computer players."""
    taken = await for_organisers(call, id, lambda conn: entering.name_keys(conn, id))
    bots = await call.core.work.compute(
        lambda: entering.new_bots(id, body.level, body.count, taken)
    )

    def add(edit: TournamentEdit) -> Json:
        return {"entries": all_issued(call, entering.add_bots(edit, bots))}

    async with call.core.work.bulk.turn():
        return await call.create(locked(call, id, add))


@routes.put(
    f"{TOURNAMENT}/seeding",
    "organise",
    shown.Tournament,
    max_body=entry_lists.MAX_BYTES,
    errors=[Conflict],
)
async def seed_by_hand(call: Call, id: str, body: Seeding) -> Json:
    """Set the top seeds, before the start. The others follow in the order that they had.

    Seeding by rating or by lot is applied to them now, and `seeding` becomes `manual`.
    """
    async with call.core.work.bulk.turn():
        await call.db.write(locked(call, id, lambda edit: seeding.by_hand(edit, body.entries)))
    return await state(call, id)


@routes.get(ENTRY, "public", shown.Entry)
async def get_entry(call: Call, id: str, entry: str) -> Json:
    """Read an entry."""

    def read(conn: Connection) -> Json:
        call.hall.tournaments.find(conn, id, call.viewer)
        return views.entry(find_entry(conn, id, entry))

    return await call.db.read(read)


async def _as_organiser(
    call: Call, id: str, entry: str, work: Callable[[TournamentEdit, Entry], Entry]
) -> Json:
    return views.entry(
        await change(call, id, lambda edit: work(edit, find_entry(edit.conn, id, entry)))
    )


async def _for_entry(
    call: Call, id: str, entry: str, work: Callable[[TournamentEdit, Entry, bool], Entry]
) -> Json:
    """Do `work` for the entry's player or an organiser, telling it whether it is the latter."""

    def checked(edit: TournamentEdit) -> Entry:
        found = find_entry(edit.conn, id, entry)
        return work(edit, found, access.check_speaks_for(edit.conn, found, call.caller))

    return views.entry(await change(call, id, checked, organisers_only=False))


@routes.patch(ENTRY, "organise", shown.Entry, errors=[Conflict, NameTaken])
async def change_entry(call: Call, id: str, entry: str, body: EntryChanges) -> Json:
    """Change an entry's name, rating or seed. A name can be mended even after the end."""
    async with _turn_if(call, moves_others=body.seed is not None):
        return await call.db.write(
            locked(
                call,
                id,
                lambda edit: views.entry(
                    entering.change(edit, find_entry(edit.conn, id, entry), body)
                ),
            )
        )


@routes.delete(ENTRY, "read", errors=[Conflict])
async def withdraw_entry(call: Call, id: str, entry: str) -> None:
    """Withdraw your entry (scope `play`) or any (`organise`). Before the start it is removed."""
    await _for_entry(call, id, entry, lambda edit, e, _: leaving.withdraw(edit, e))


@routes.post(f"{ENTRY}/disqualify", "organise", shown.Entry, errors=[Conflict])
async def disqualify_entry(call: Call, id: str, entry: str, body: Grounds) -> Json:
    """Withdraw an entry and rank it last. Its opponents keep their results."""
    return await _as_organiser(
        call, id, entry, lambda edit, e: leaving.disqualify(edit, e, body.reason)
    )


@routes.post(f"{ENTRY}/reinstate", "organise", shown.Entry, errors=[Conflict])
async def reinstate_entry(call: Call, id: str, entry: str, body: Remark) -> Json:
    """Bring back an entry that left. Its forfeits stand until they are corrected."""
    return await _as_organiser(
        call, id, entry, lambda edit, e: leaving.reinstate(edit, e, body.reason)
    )


@routes.put(f"{ENTRY}/check-in", "read", shown.Entry, errors=[Conflict])
async def check_in(call: Call, id: str, entry: str) -> Json:
    """Check in (scope `play` or `organise`). After the start it counts as a late entry."""
    return await _for_entry(
        call, id, entry, lambda edit, e, by_organiser: leaving.check_in(edit, e, True, by_organiser)
    )


@routes.delete(f"{ENTRY}/check-in", "read", shown.Entry, errors=[Conflict])
async def check_out(call: Call, id: str, entry: str) -> Json:
    """Take a check-in back, before the start (scope `play` or `organise`)."""
    return await _for_entry(
        call,
        id,
        entry,
        lambda edit, e, by_organiser: leaving.check_in(edit, e, False, by_organiser),
    )


@routes.put(f"{ENTRY}/byes/{{round}}", "read", shown.Entry, errors=[Conflict])
async def request_bye(call: Call, id: str, entry: str, round: str, body: ByeRequest) -> Json:
    """Sit out a round that is not yet paired (scope `play` or `organise`)."""
    return await _set_bye(call, id, entry, round, body.points)


@routes.delete(f"{ENTRY}/byes/{{round}}", "read", shown.Entry, errors=[Conflict])
async def cancel_bye(call: Call, id: str, entry: str, round: str) -> Json:
    """Take back the request for a bye (scope `play` or `organise`)."""
    return await _set_bye(call, id, entry, round, None)


async def _set_bye(call: Call, id: str, entry: str, round: str, points: float | None) -> Json:
    if not (round.isdecimal() and 1 <= int(round) <= MAX_ROUNDS):
        raise InvalidRequest(f"The round is a number from 1 to {MAX_ROUNDS}.")
    return await _for_entry(
        call,
        id,
        entry,
        lambda edit, e, by_organiser: entering.set_bye(edit, e, int(round), points, by_organiser),
    )

"""Ways into a tournament: claim links and invitations."""

from typing import Any

from sqlalchemy import Connection

from dicehall.api.call import Call, paged
from dicehall.api.issued_entries import all_issued
from dicehall.api.models import tournaments as shown
from dicehall.api.routing import Routes
from dicehall.api.tournament_calls import TOURNAMENT, change, for_organisers, issued, locked
from dicehall.errors import Conflict, NotFound
from dicehall.tournaments import claims, people, queries, views
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import find_entry, find_tournament
from dicehall.tournaments.requests import ClaimCode
from dicehall.tournaments.views import Json
from dicehall.wire import Empty, Page

routes = Routes("Tournament entries")


@routes.post(
    f"{TOURNAMENT}/entries/{{entry}}/claim-link",
    "organise",
    shown.IssuedEntry,
    creates=True,
    errors=[Conflict],
)
async def reissue_claim_link(call: Call, id: str, entry: str, body: Empty) -> Any:
    """Make a new claim link. The old one dies, and whoever used it loses the entry."""

    def reissue(edit: TournamentEdit) -> Json:
        return issued(call, claims.reissue(edit, find_entry(edit.conn, id, entry)))

    return await call.create(locked(call, id, reissue))


@routes.post(
    f"{TOURNAMENT}/claim-links", "organise", shown.IssuedEntries, creates=True, errors=[Conflict]
)
async def reissue_claim_links(call: Call, id: str, body: Empty) -> Any:
    """Make new claim links for all the entries that nobody has claimed."""
    await for_organisers(call, id, lambda _: None)
    everyone = (await call.hall.tournaments.view(id, call.viewer)).entries.values()
    ready = await call.core.work.compute(lambda: claims.for_unclaimed(everyone))
    shown = await call.core.work.compute(lambda: all_issued(call, ready))

    def reissue(edit: TournamentEdit) -> Json:
        stored = claims.reissue_unclaimed(edit, ready)
        return {"entries": shown if stored == ready else all_issued(call, stored)}

    async with call.core.work.bulk.turn():
        return await call.create(locked(call, id, reissue))


@routes.post("/v1/claims/preview", "public", shown.Claim, errors=[NotFound])
async def preview_claim(call: Call, body: ClaimCode) -> Json:
    """See what a claim link stands for. The code travels in the body to stay out of logs."""

    def read(conn: Connection) -> Json:
        entry = claims.find(conn, body.code)
        tournament = find_tournament(conn, entry.tournament_id)
        return {"tournament": views.tournament(conn, tournament), "entry": views.entry(entry)}

    return await call.db.read(read)


@routes.post("/v1/claims", "play", shown.Claim, errors=[NotFound, Conflict])
async def claim_entry(call: Call, body: ClaimCode) -> Json:
    """Play as an entry that was added by name. The latest account to use its link has it."""

    def claim(conn: Connection) -> Json:
        id = claims.find(conn, body.code).tournament_id
        with call.hall.tournaments.edit(conn, id, call.caller, invalidates_pairing=False) as edit:
            entry = claims.claim(edit, body.code, call.account.id)
        return {
            "tournament": views.tournament(conn, edit.tournament),
            "entry": views.entry(entry),
        }

    return await call.db.write(claim)


@routes.get(f"{TOURNAMENT}/invitations", "organise", shown.Invitations)
async def list_tournament_invitations(call: Call, id: str, query: Page) -> Json:
    """List the invited accounts."""
    found = await for_organisers(
        call, id, lambda conn: queries.invited(conn, id, query.cursor, query.limit + 1)
    )
    accounts, following = paged(found, query.limit, lambda person: person["account_id"])
    return {"accounts": accounts, "next": following}


@routes.put(f"{TOURNAMENT}/invitations/{{account}}", "organise", errors=[Conflict])
async def invite_to_tournament(call: Call, id: str, account: str) -> None:
    """Invite an account. It gets a notice, and accepts by entering."""
    await change(call, id, lambda edit: people.invite(edit, account, call.caller))


@routes.delete(f"{TOURNAMENT}/invitations/{{account}}", "organise")
async def uninvite_from_tournament(call: Call, id: str, account: str) -> None:
    """Take an invitation back. An entry that was made with it stays."""
    await change(call, id, lambda edit: people.uninvite(edit, account))

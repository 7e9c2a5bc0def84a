"""Results as the players report them."""

from collections.abc import Callable

from dicehall.api.call import Call
from dicehall.api.models.tournament_rounds import Pairing
from dicehall.api.routing import Routes
from dicehall.api.tournament_calls import TOURNAMENT, change
from dicehall.errors import Conflict
from dicehall.tournaments import reports, views
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import Fixture, entries_in
from dicehall.tournaments.requests import NewResult
from dicehall.tournaments.views import Json

routes = Routes("Tournament rounds")

REPORT = f"{TOURNAMENT}/pairings/{{pairing}}/report"


@routes.put(REPORT, "play", Pairing, errors=[Conflict])
async def report_result(call: Call, id: str, pairing: str, body: NewResult) -> Json:
    """Report your pairing's result. It stands once another of its players reports the same.

    It needs real dice, and `reporting` set to `players`. If reports differ, the organisers are
    told, and the result that they enter is final.
    """
    return await _as_player(call, id, lambda edit: reports.report(edit, call.caller, pairing, body))


@routes.delete(REPORT, "play", Pairing, errors=[Conflict])
async def take_back_report(call: Call, id: str, pairing: str) -> Json:
    """Take back your report, while the pairing has no result."""
    return await _as_player(call, id, lambda edit: reports.take_back(edit, call.caller, pairing))


async def _as_player(call: Call, id: str, work: Callable[[TournamentEdit], Fixture]) -> Json:
    def shown(edit: TournamentEdit) -> Json:
        fixture = work(edit)
        return views.pairing(fixture, edit.tournament, entries_in(edit.conn, fixture))

    return await change(call, id, shown, organisers_only=False)

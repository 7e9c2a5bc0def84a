"""Deals: the same dice for everyone."""

from typing import Any

from pydantic import Field
from sqlalchemy import Connection

from dicehall.api.call import Call, paged
from dicehall.api.models import deals as shown
from dicehall.api.models.matches import State
from dicehall.api.routing import Routes
from dicehall.deals import records, results, views
from dicehall.deals.records import Deal
from dicehall.errors import Conflict, NotFound
from dicehall.game_fields import GameId
from dicehall.games import GAMES
from dicehall.games.base import Json
from dicehall.matches.options import parse_options
from dicehall.storage.tables.deals import deals
from dicehall.wire import Empty, Id, Page, Query, Request

routes = Routes("Deals")

DEAL = "/v1/deals/{id}"
LEADERS = 5
DEALS_A_PAGE = 20


class NewDeal(Request):
    """A deal to make."""

    game: GameId
    """The game to play."""
    options: dict[str, Any] | None = None
    """The game's options, as `GET /v1/games` describes them. Farkle needs `turns`."""
    closes_in_seconds: int = Field(default=7 * 86_400, ge=1, le=90 * 86_400)
    """How long it stays open, unless you close it sooner."""


class ResultsWanted(Page):
    cursor: str | None = Field(default=None, pattern=r"^[0-9]{1,6}$")
    """The `next` of the page before."""


class AttemptsToCompare(Query):
    first: Id
    """The match of one attempt."""
    second: Id
    """The match of another."""


@routes.post("/v1/deals", "play", shown.Deal, status=201, creates=True, errors=[Conflict])
async def create_deal(call: Call, body: NewDeal) -> Any:
    """Make a deal. Whoever has its id can play it once, at any time until it closes."""
    game, account_id = GAMES[body.game], call.account.id
    options = parse_options(game, body.options)

    def create(conn: Connection) -> Json:
        deal = call.hall.deals.create(conn, account_id, game, options, body.closes_in_seconds)
        return views.deal(conn, deal, account_id)

    return await call.create(create)


@routes.get("/v1/deals/daily", "public", shown.DailyDeals)
async def list_daily_deals(call: Call) -> Json:
    """List today's deals. Each closes at midnight, UTC."""
    today = await call.hall.deals.daily()

    def show(conn: Connection, deal: Deal) -> Json:
        leaders = results.page(conn, deal.id, 0, LEADERS)
        return {**views.deal(conn, deal, call.viewer), "leaders": leaders}

    return {"deals": await call.db.read(lambda conn: [show(conn, deal) for deal in today])}


@routes.get("/v1/me/deals", "read", shown.Deals)
async def list_my_deals(call: Call, query: Page) -> Json:
    """List the deals that you have made or played, outside tournaments."""

    def read(conn: Connection) -> Json:
        found = records.concerning(conn, call.account.id, query.cursor, DEALS_A_PAGE + 1)
        return _listed(conn, call, found, query)

    return await call.db.read(read)


@routes.get("/v1/tournaments/{id}/deals", "public", shown.Deals)
async def list_tournament_deals(call: Call, id: str, query: Page) -> Json:
    """List the deals of a tournament's `duplicate` rounds. Each closes when its round is over."""

    def read(conn: Connection) -> Json:
        call.hall.tournaments.find(conn, id, call.viewer)
        older = [] if query.cursor is None else [deals.c.id < query.cursor]
        found = records.newest(conn, deals.c.tournament_id == id, *older, limit=DEALS_A_PAGE + 1)
        return _listed(conn, call, found, query)

    return await call.db.read(read)


@routes.get(DEAL, "public", shown.Deal)
async def get_deal(call: Call, id: str) -> Json:
    """Read a deal."""
    return await _shown(call, await _visible(call, id))


@routes.post(f"{DEAL}/attempts", "play", State, errors=[Conflict])
async def attempt_deal(call: Call, id: str, body: Empty) -> Json:
    """Start your one solo match on these dice. Asking again gives the same match."""
    match = await call.hall.deals.attempt(await _visible(call, id), call.account.id)
    return call.hall.matches.state(match)


@routes.post(f"{DEAL}/close", "play", shown.Deal)
async def close_deal(call: Call, id: str, body: Empty) -> Json:
    """Close a deal that you made. Unfinished attempts are abandoned, and the secret is shown."""
    deal = await call.hall.deals.close(await _visible(call, id), call.account.id)
    return await _shown(call, deal)


@routes.get(f"{DEAL}/results", "public", shown.DealResults)
async def list_deal_results(call: Call, id: str, query: ResultsWanted) -> Json:
    """Read the table of the attempts that have finished."""
    await _visible(call, id)
    start, limit = int(query.cursor or 0), query.limit
    found = await call.db.read(lambda conn: results.page(conn, id, start, limit + 1))
    listed, following = paged(found, limit, lambda _: str(start + limit))
    return {"results": listed, "next": following}


@routes.get(f"{DEAL}/comparison", "public", shown.Comparison, errors=[Conflict])
async def compare_attempts(call: Call, id: str, query: AttemptsToCompare) -> Json:
    """Set two attempts side by side, turn by turn, once the deal has closed."""
    deal = await _visible(call, id)
    return await call.hall.deals.compare(deal, query.first, query.second, call.viewer)


async def _visible(call: Call, deal_id: str) -> Deal:
    """A tournament's deal is as private as the tournament."""
    deal = await call.hall.deals.current(deal_id)
    if (tournament := deal.tournament_id) is not None:
        try:
            await call.db.read(
                lambda conn: call.hall.tournaments.find(conn, tournament, call.viewer)
            )
        except NotFound:
            raise records.no_such_deal() from None
    return deal


async def _shown(call: Call, deal: Deal) -> Json:
    return await call.db.read(lambda conn: views.deal(conn, deal, call.viewer))


def _listed(conn: Connection, call: Call, found: list[Deal], query: Page) -> Json:
    listed, following = paged(found, min(query.limit, DEALS_A_PAGE), lambda deal: deal.id)
    return {"deals": [views.deal(conn, deal, call.viewer) for deal in listed], "next": following}

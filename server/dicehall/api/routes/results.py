"""The hall's public results."""

from dicehall import results
from dicehall.api.call import Call, paged
from dicehall.api.models.notices import PublicResult
from dicehall.api.routing import Routes
from dicehall.game_fields import GameId
from dicehall.games.base import Json
from dicehall.wire import Answer, Page

routes = Routes("Being told")


class ResultsWanted(Page):
    game: GameId | None = None
    """Only matches of this game."""


class PublicResults(Answer):
    """A page of public results."""

    results: list[PublicResult]
    """The last to finish comes first."""
    next: str | None
    """The `cursor` for the next page; null on the last."""


@routes.get("/v1/results", "public", PublicResults)
async def list_results(call: Call, query: ResultsWanted) -> Json:
    """List the public matches that have finished, with those of public tournaments.

    Solo matches, and those of banned players, are left out. The topic `results` pushes new ones.
    """
    found = await call.db.read(
        lambda conn: results.page(conn, query.game, query.cursor, query.limit + 1)
    )
    shown, following = paged(found, query.limit, lambda result: result["match"])
    return {"results": shown, "next": following}

"""The lobby and the queue."""

from typing import Any, Literal

from dicehall.api.call import Call, paged
from dicehall.api.models.accounts import Account
from dicehall.api.models.matches import GameId
from dicehall.api.models.online import QueueEntry, Summary
from dicehall.api.routing import Routes
from dicehall.games import GAMES
from dicehall.games.base import Json
from dicehall.lobby import listing
from dicehall.matches.options import parse_options
from dicehall.wire import Answer, Page, Request

routes = Routes("Finding a game")


class LobbyWanted(Page):
    status: Literal["waiting", "playing"] = "waiting"
    """The matches with an open seat, or those to watch."""
    game: GameId | None = None
    """Only matches of this game."""


class Summaries(Answer):
    """A page of the lobby."""

    matches: list[Summary]
    """Newest first."""
    next: str | None
    """The `cursor` for the next page; null on the last."""


class OnlineBots(Answer):
    """A page of the bot accounts that are online."""

    accounts: list[Account]
    """Oldest first."""
    next: str | None
    """The `cursor` for the next page; null on the last."""


class NewQueueEntry(Request):
    """The match that you want. You meet only those who ask for the same."""

    game: GameId
    """The game to play."""
    options: dict[str, Any] | None = None
    """The game's options, as `GET /v1/games` describes them."""
    rated: bool = False
    """Only for registered accounts."""


@routes.get("/v1/lobby", "public", Summaries)
async def list_lobby(call: Call, query: LobbyWanted) -> Json:
    """List the public matches to join or watch. The socket's topic `lobby` pushes the changes."""
    found = await call.db.read(
        lambda conn: listing.page(
            conn, query.status, query.game, query.cursor, query.limit + 1, call.viewer
        )
    )
    matches, following = paged(found, query.limit, lambda match: match["id"])
    return {"matches": matches, "next": following}


@routes.get("/v1/lobby/bots", "public", OnlineBots)
async def list_online_bots(call: Call, query: Page) -> Json:
    """List the bot accounts that have a socket open and may play. Invite one to challenge it."""
    found = await call.hall.lobby.bots.page(call.viewer, query.cursor, query.limit + 1)
    bots, following = paged(found, query.limit, lambda bot: bot.id)
    return {"accounts": [bot.wire() for bot in bots], "next": following}


@routes.post("/v1/queue", "play", QueueEntry)
async def enter_queue(call: Call, body: NewQueueEntry) -> Json:
    """Ask for an opponent of about your rating, in place of any entry that is still waiting.

    The match is public, with 60 seconds a turn, and comes with the notice `match_ready`.
    While your last match from the queue is unfinished, the answer is that match, whatever you ask.
    """
    game = GAMES[body.game]
    options = parse_options(game, body.options)
    return (await call.hall.lobby.queue.enter(call.account, game, options, body.rated)).wire()


@routes.get("/v1/queue", "read", QueueEntry)
async def get_queue_entry(call: Call) -> Json:
    """See where you stand. An entry lapses after 30 seconds with neither this nor a socket."""
    queue = call.hall.lobby.queue
    return (await queue.look(call.account.id, may_play=call.caller.may("play"))).wire()


@routes.delete("/v1/queue", "play", QueueEntry)
async def leave_queue(call: Call) -> Json:
    """Stop waiting. If it is too late for that, the answer is `matched`."""
    return (await call.hall.lobby.queue.leave(call.account.id)).wire()

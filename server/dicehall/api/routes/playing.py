"""What a player is playing in public."""

from sqlalchemy import Connection, func, select

from dicehall.accounts.identity import find_account
from dicehall.api.call import Call
from dicehall.api.routing import Routes
from dicehall.games.base import Json
from dicehall.matches import history
from dicehall.storage.tables.matches import matches
from dicehall.wire import Answer

routes = Routes("Players")

_LATEST = 200


class Playing(Answer):
    """What a player is playing in public."""

    match: str | None
    """Their newest public match that is in play; null if there is none."""


@routes.get("/v1/accounts/{account_id}/playing", "public", Playing)
async def get_playing(call: Call, account_id: str) -> Json:
    """Find the public match that a player is in, in order to watch it."""

    def read(conn: Connection) -> str | None:
        find_account(conn, account_id)
        theirs = history.match_ids(conn, account_id, ["playing"], limit=_LATEST)
        public = matches.c.id.in_(theirs) & (matches.c.visibility == "public")
        newest: str | None = conn.scalar(select(func.max(matches.c.id)).where(public))
        return newest

    return {"match": await call.db.read(read)}

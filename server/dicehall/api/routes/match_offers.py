"""Cancelling a match before it starts, claiming it from an absent opponent, and its rematch."""

from dicehall import errors
from dicehall.api.call import Call
from dicehall.api.models.matches import State
from dicehall.api.models.rematch import Rematch
from dicehall.api.routing import Routes
from dicehall.games.base import Json
from dicehall.matches import claims, rematch
from dicehall.wire import Answer, Empty

routes = Routes("Matches")


class WinClaim(Answer):
    """What claiming the win would do now."""

    seats: list[int]
    """The seats that would forfeit. There are none if you cannot claim."""


@routes.post("/v1/matches/{id}/cancel", "play", State, errors=[errors.Conflict])
async def cancel_match(call: Call, id: str, body: Empty) -> Json:
    """Call off a match that you made, or give up your seat in it, unless it has started.

    It never resigns: a match that has started gives `conflict`.
    """
    return call.hall.matches.state(await call.hall.matches.cancel(call.account.id, id))


@routes.get("/v1/matches/{id}/claim", "read", WinClaim)
async def get_claim(call: Call, id: str) -> Json:
    """See whether you can claim the win."""
    matches = call.hall.matches
    match = await matches.view(id, call.account.id)
    present = matches.presence.of(match.setup)["present"]
    return {"seats": claims.claimable(match, call.account.id, present)}


@routes.post("/v1/matches/{id}/claim", "play", State, errors=[errors.Conflict, errors.MatchOver])
async def claim_win(call: Call, id: str, body: Empty) -> Json:
    """Make each opponent forfeit who is away and has timed out since their last move.

    The clock must be less than an hour a turn. If two or more seats remain, they play on.
    """
    matches = call.hall.matches
    await matches.presence.confirm((await matches.view(id, call.account.id)).setup)
    return matches.state(await matches.claim(call.account.id, id))


@routes.get("/v1/matches/{id}/rematch", "public", Rematch)
async def get_rematch(call: Call, id: str) -> Json:
    """Find a match's rematch. Its subscribers get the push `rematch` when this changes."""
    matches = call.hall.matches
    following, refusal = await rematch.standing(call.core, matches, call.viewer, id)
    return {"match": following and matches.state(following), "refusal": refusal}

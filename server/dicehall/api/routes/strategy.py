"""Odds, advice, and the analysis of matches."""

from dicehall.api.call import Call
from dicehall.api.models.strategy import Advice, Analysis, FarkleOdds, PokerDiceOdds
from dicehall.api.routing import Routes
from dicehall.errors import Conflict, Unavailable
from dicehall.games.base import Json
from dicehall.strategy.questions import FarkleQuestion, PokerQuestion

routes = Routes("Strategy")


@routes.get("/v1/games/poker_dice/odds", "public", PokerDiceOdds)
async def get_poker_dice_odds(call: Call) -> Json:
    """Read the odds of each box, and what a turn and a sheet are worth."""
    return await call.hall.coach.odds("poker_dice")


@routes.get("/v1/games/farkle/odds", "public", FarkleOdds)
async def get_farkle_odds(call: Call) -> Json:
    """Read the risk of a farkle, when to bank, and what each scoring table is worth."""
    return await call.hall.coach.odds("farkle")


@routes.post("/v1/games/poker_dice/advice", "public", Advice, errors=[Unavailable])
async def advise_poker_dice(call: Call, body: PokerQuestion) -> Json:
    """Rank every hold and box in a position. One that no game reaches is `invalid_request`."""
    await _count(call)
    return (await call.hall.coach.advise(body)).wire()


@routes.post("/v1/games/farkle/advice", "public", Advice, errors=[Unavailable])
async def advise_farkle(call: Call, body: FarkleQuestion) -> Json:
    """Rank every hold, rolled on or banked. A position that no game reaches is `invalid_request`.

    Objective `win` answers at once when only the `table` differs from the default options. Other
    options are `unavailable` until they have been solved.
    """
    await _count(call)
    return (await call.hall.coach.advise(body)).wire()


@routes.get("/v1/matches/{id}/analysis", "public", Analysis, errors=[Conflict, Unavailable])
async def get_analysis(call: Call, id: str) -> Json:
    """Tell luck from skill in a match that has ended.

    Two-seat Farkle with unusual options is `unavailable` until they have been solved.
    """
    await _count(call)
    match = await call.hall.matches.view(id, call.viewer)
    if not match.ended:
        raise Conflict("A match can be analysed once it has ended.")
    events = (await call.hall.matches.record(id, call.viewer))["events"]
    if not any(event["type"] == "started" for event in events):
        raise Conflict("This match never started, so there is nothing to analyse.")
    return await call.hall.coach.analyse(id, events)


async def _count(call: Call) -> None:
    await call.core.limits.hit("advice", call.viewer or call.address)

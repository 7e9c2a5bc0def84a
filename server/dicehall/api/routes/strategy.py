"""Odds, advice, and the analysis of matches."""

from typing import Any

from dicehall.api.call import Call
from dicehall.api.models.strategy import Advice, Analysis, MatchAdvice
from dicehall.api.routing import Routes, described
from dicehall.errors import Conflict, Forbidden, MatchOver, NotYourTurn, Unavailable
from dicehall.games.base import Game, Json
from dicehall.games.strategy import Question
from dicehall.matches.referee import check_not_over
from dicehall.strategy import NoStrategy, strategy_of
from dicehall.wire import Answer

routes = Routes("Strategy")


class NoAnswer(Answer):
    """It is never given: the game has no strategy."""


def game_routes(game: Game[Any, Any]) -> Routes:
    own, strategy = Routes(routes.tag), game.strategy()
    odds_path, odds_id = f"/v1/games/{game.id}/odds", f"get_{game.id}_odds"
    advice_path, advice_id = f"/v1/games/{game.id}/advice", f"advise_{game.id}"
    if strategy is None:
        for method, path, name in (("GET", odds_path, odds_id), ("POST", advice_path, advice_id)):

            @own.add(method, path, "public", NoAnswer, errors=[Conflict])
            @described(name, f"Always `conflict`, because {game.name} has no strategy.")
            async def refuse(call: Call) -> None:
                raise NoStrategy(game)

        return own

    @own.get(odds_path, "public", strategy.odds_model)
    @described(odds_id, strategy.odds_help)
    async def odds(call: Call) -> Json:
        return await call.hall.coach.odds(game)

    @own.post(advice_path, "public", Advice, errors=[Unavailable])
    @described(advice_id, strategy.advice_help, body=strategy.question)
    async def advise(call: Call, body: Question) -> Json:
        await _count(call)
        return (await call.hall.coach.advise(game, body)).wire()

    return own


@routes.get(
    "/v1/matches/{id}/advice",
    "read",
    MatchAdvice,
    errors=[MatchOver, NotYourTurn, Conflict, Unavailable],
)
async def get_match_advice(call: Call, id: str) -> Json:
    """Rank the choices of the seat to move, knowing the score.

    It is for practice in your own match: it is `forbidden` where another person has a seat, and in
    a tournament or a deal. While the match's options are being solved it is `unavailable`, with
    `progress`.
    """
    await _count(call)
    match = await call.hall.matches.view(id, call.viewer)
    setup = match.setup
    seat = setup.people.get(call.account.id)
    if seat is None:
        raise Forbidden("You have no seat in this match.")
    if setup.deal_id is not None:
        raise Forbidden("There are no hints in a deal.")
    if setup.tournament_id is not None:
        raise Forbidden("There are no hints in a tournament.")
    if len(setup.computers) + 1 < len(setup.seats):
        raise Forbidden("There are no hints in a match with another person.")
    check_not_over(match)
    if match.turn != seat:
        raise NotYourTurn(f"It is the turn of seat {match.turn}.")
    return await call.hall.coach.hint(setup.game, match.play)


@routes.get("/v1/matches/{id}/analysis", "public", Analysis, errors=[Conflict, Unavailable])
async def get_analysis(call: Call, id: str) -> Json:
    """Tell luck from skill in a match that has ended.

    A match whose options need a solved table is `unavailable` until that is ready, with `progress`.
    A game with no strategy is `conflict`.
    """
    await _count(call)
    match = await call.hall.matches.view(id, call.viewer)
    strategy_of(match.setup.game)  # refuse now, rather than promise an analysis at the end
    if not match.ended:
        raise Conflict("A match can be analysed once it has ended.")
    if match.first_seat is None:
        raise Conflict("This match never started, so there is nothing to analyse.")
    return await call.hall.coach.analyse(id, lambda: call.hall.matches.reading.log(match))


async def _count(call: Call) -> None:
    await call.core.limits.hit("advice", call.viewer or call.address)

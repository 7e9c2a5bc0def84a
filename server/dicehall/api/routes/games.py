"""The games, and what dice score in them."""

from typing import Annotated, Any

from pydantic import Field

from dicehall.api.call import Call
from dicehall.api.models.matches import GameId
from dicehall.api.routing import Routes
from dicehall.games import GAMES, farkle, poker_dice
from dicehall.games.base import Json
from dicehall.wire import Answer, Request

routes = Routes("Games")

Die = Annotated[int, Field(ge=1, le=6)]


class SeatRange(Answer):
    """How many may play."""

    min: int
    """The fewest seats."""
    max: int
    """The most seats."""


class GameInfo(Answer):
    """A game that the server offers."""

    id: GameId
    """Use it as `game`."""
    name: str
    """Its name, for people."""
    seats: SeatRange
    """How many may play."""
    options: dict[str, Any]
    """Its options, as JSON Schema."""


class Games(Answer):
    """The games that the server offers."""

    games: list[GameInfo]
    """Every one."""


class PokerDiceRoll(Request):
    """Dice to score."""

    dice: list[Die] = Field(min_length=5, max_length=5, examples=[[2, 2, 5, 5, 5]])
    """Five faces."""


class BoxScores(Answer):
    """What five dice are worth."""

    scores: dict[str, int]
    """The points in each of the 13 boxes."""


class FarkleRoll(Request):
    """Dice to score."""

    dice: list[Die] = Field(min_length=1, max_length=6, examples=[[1, 5, 5, 2, 3, 4]])
    """One to six faces."""
    options: farkle.FarkleOptions | None = None
    """The house rules."""


class ScoringHold(Answer):
    """Dice that may be set aside."""

    hold: list[int]
    """Their positions."""
    points: int
    """What they score."""


class ScoringHolds(Answer):
    """What a roll offers."""

    holds: list[ScoringHold]
    """Every legal hold, best first; none for a farkle."""


@routes.get("/v1/games", "public", Games)
async def list_games(call: Call) -> Json:
    """List the games and their options."""
    return {
        "games": [
            {
                "id": game.id,
                "name": game.name,
                "seats": {"min": 1, "max": game.max_seats},
                "options": game.options.model_json_schema(),
            }
            for game in GAMES.values()
        ]
    }


@routes.post("/v1/games/poker_dice/score", "public", BoxScores)
async def score_poker_dice(call: Call, body: PokerDiceRoll) -> Json:
    """Score five dice in every box."""
    return {"scores": poker_dice.scores(tuple(body.dice))}


@routes.post("/v1/games/farkle/score", "public", ScoringHolds)
async def score_farkle(call: Call, body: FarkleRoll) -> Json:
    """List what may be set aside from a Farkle roll."""
    holds = farkle.holds(tuple(body.dice), body.options or farkle.FarkleOptions())
    return {"holds": [{"hold": hold, "points": points} for hold, points in holds]}

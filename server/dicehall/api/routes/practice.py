"""Practice at your own mistakes, and the trends in your play."""

import re
from typing import Annotated, Self

from pydantic import Field, model_validator

from dicehall.api.call import Call
from dicehall.api.models.actions import Bank, Roll, Score
from dicehall.api.models.practice import (
    PracticePositions,
    PracticeQuestion,
    PracticeVerdict,
    ReviewProgress,
    Trends,
)
from dicehall.api.routing import Routes
from dicehall.errors import Conflict, IllegalMove, NotFound, Unavailable
from dicehall.game_fields import GameId
from dicehall.games import GAMES
from dicehall.games.base import Action, Json
from dicehall.practice import positions, reviews
from dicehall.wire import Id, Query, Request

routes = Routes("Getting better")


class ReviewsWanted(Request):
    """Which matches to review. With neither field, your latest of every game."""

    game: GameId | None = None
    """Your latest matches of this game."""
    match: Id | None = None
    """This match alone, however old."""

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if self.game is not None and self.match is not None:
            raise ValueError("Give a game or a match, not both.")
        return self


class PositionsWanted(Query):
    game: GameId | None = None
    """Only positions of this game."""
    match: Id | None = None
    """The positions of this match, whether or not they are due."""
    limit: int = Field(default=10, ge=1, le=200)
    """How many to give at most."""


class PracticeAnswer(Request):
    """Your new choice."""

    action: Annotated[Roll | Score | Bank, Field(discriminator="type")]
    """One of the `legal` actions of the position's state."""


@routes.post("/v1/me/reviews", "play", ReviewProgress, errors=[NotFound, Conflict, Unavailable])
async def review_my_matches(call: Call, body: ReviewsWanted) -> Json:
    """Review a few more of your matches, for your trends and your practice.

    It takes the newest that have no review, among your latest 100 finished matches of each game.
    It is safe to send again. While a match's options are being solved it is `unavailable`, with
    `progress`.
    """
    await call.core.limits.hit("advice", call.account.id)
    if body.match is not None:
        return await call.hall.practice.review_match(call.account.id, body.match)
    return await call.hall.practice.review_latest(call.account.id, body.game)


@routes.get("/v1/me/trends/{game}", "read", Trends)
async def get_my_trends(call: Call, game: str) -> Json:
    """Read your totals, accuracy and luck over time, and the kinds of error that cost you most."""
    if game not in GAMES:
        raise NotFound(f"There is no such game. The games are: {', '.join(GAMES)}.")
    return await call.db.read(lambda conn: reviews.trends(conn, call.account.id, GAMES[game]))


@routes.get("/v1/me/practice", "read", PracticePositions)
async def list_practice_positions(call: Call, query: PositionsWanted) -> Json:
    """List the positions in which you lost most, from the matches that have been reviewed."""
    wanted = call.account.id, query.game, query.match, query.limit, call.core.now()
    return await call.db.read(lambda conn: positions.listed(conn, *wanted))


@routes.get("/v1/me/practice/{match_id}/{seq}", "read", PracticeQuestion)
async def get_practice_position(call: Call, match_id: str, seq: str) -> Json:
    """Read one of your positions, to choose in it again."""
    await call.core.limits.hit("advice", call.account.id)
    return await call.hall.practice.position(call.account.id, match_id, _number(seq))


@routes.post(
    "/v1/me/practice/{match_id}/{seq}", "play", PracticeVerdict, errors=[IllegalMove, Unavailable]
)
async def answer_practice_position(
    call: Call, match_id: str, seq: str, body: PracticeAnswer
) -> Json:
    """Choose again, and see every choice's value.

    A position that you miss comes back later. A right answer counts only while the position is
    due, so it is safe to send again.
    """
    await call.core.limits.hit("advice", call.account.id)
    action = Action.from_wire(body.action.model_dump())
    return await call.hall.practice.answer(call.account.id, match_id, _number(seq), action)


def _number(seq: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", seq):
        raise positions.no_such_position()
    return int(seq)

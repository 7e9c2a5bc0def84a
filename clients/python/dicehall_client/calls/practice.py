"""Practice at your own mistakes, and the trends in your play."""

from dicehall_client.calls import Calls
from dicehall_client.http import given
from dicehall_client.models.actions import Move, wire
from dicehall_client.models.practice import (
    PracticePositions,
    PracticeQuestion,
    PracticeVerdict,
    ReviewProgress,
    Trends,
)

_POSITION = "/v1/me/practice/{}/{}"


class PracticeCalls(Calls):
    async def review(self, *, game: str | None = None, match: str | None = None) -> ReviewProgress:
        """Review one match, or a few more of your latest. Repeat it while some are `waiting`."""
        body = given(game=game, match=match)
        return await self._http.call(ReviewProgress, "POST", "/v1/me/reviews", body=body)

    async def trends(self, game: str) -> Trends:
        """Your totals, accuracy and luck over time, and the kinds of error that cost you most."""
        return await self._http.call(Trends, "GET", "/v1/me/trends/{}", game)

    async def positions(
        self, *, game: str | None = None, match: str | None = None, limit: int | None = None
    ) -> PracticePositions:
        """The positions that are due, or all those of one match."""
        query = given(game=game, match=match, limit=limit)
        return await self._http.call(PracticePositions, "GET", "/v1/me/practice", query=query)

    async def position(self, match: str, seq: int) -> PracticeQuestion:
        """The match as it stood before that decision."""
        return await self._http.call(PracticeQuestion, "GET", _POSITION, match, seq)

    async def answer(self, match: str, seq: int, move: Move) -> PracticeVerdict:
        """Choose again, and get every choice's value."""
        body = {"action": wire(move)}
        return await self._http.call(PracticeVerdict, "POST", _POSITION, match, seq, body=body)

"""Rules, odds and advice. None of these calls needs a token."""

from collections.abc import Iterable, Mapping
from typing import Any

from dicehall_client.calls import Calls
from dicehall_client.http import given
from dicehall_client.models.base import Json
from dicehall_client.models.games import Advice, Game, Rules, ScoredHold


class GameCalls(Calls):
    async def all(self) -> list[Game]:
        answer = await self._http.json("GET", "/v1/games")
        return [Game.read(game) for game in answer["games"]]

    async def rules(self, game: str, options: Mapping[str, Any] | None = None) -> Rules:
        """Check a game's options, and get the rules and the scoring that result."""
        body = given(options=None if options is None else dict(options))
        return await self._http.call(Rules, "POST", "/v1/games/{}/rules", game, body=body)

    async def score(self, game: str, dice: Iterable[int], **fields: Any) -> Json:
        """What dice score in any game. The keywords are the request's other fields."""
        body = given(dice=list(dice), **fields)
        return await self._http.json("POST", "/v1/games/{}/score", game, body=body)

    async def score_poker_dice(self, dice: Iterable[int]) -> dict[str, int]:
        """What five dice would score in each box."""
        return dict((await self.score("poker_dice", dice))["scores"])

    async def score_farkle(
        self, dice: Iterable[int], options: Mapping[str, Any] | None = None
    ) -> list[ScoredHold]:
        """Every hold that a throw allows; none for a farkle."""
        answer = await self.score(
            "farkle", dice, options=None if options is None else dict(options)
        )
        return [ScoredHold.read(hold) for hold in answer["holds"]]

    async def odds(self, game: str) -> Json:
        """A game's tables of odds."""
        return await self._http.json("GET", "/v1/games/{}/odds", game)

    async def advice(self, game: str, objective: str, **position: Any) -> Advice:
        """Every choice in a position, best first. The keywords are the request's own fields."""
        body = given(objective=objective, **position)
        return await self._http.call(Advice, "POST", "/v1/games/{}/advice", game, body=body)

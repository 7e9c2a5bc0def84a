"""Deals, their tables and the comparison of attempts."""

from collections.abc import Mapping
from typing import Any

from dicehall_client.calls import Calls
from dicehall_client.http import given
from dicehall_client.models.base import Page
from dicehall_client.models.deals import Comparison, DailyDeal, Deal, DealResult
from dicehall_client.models.matches import State

_DEAL = "/v1/deals/{}"


class DealCalls(Calls):
    async def create(
        self,
        game: str,
        *,
        options: Mapping[str, Any] | None = None,
        closes_in_seconds: int | None = None,
    ) -> Deal:
        """Farkle needs the option `turns`."""
        body = given(game=game, options=options, closes_in_seconds=closes_in_seconds)
        return await self._http.call(Deal, "POST", "/v1/deals", body=body)

    async def daily(self) -> list[DailyDeal]:
        answer = await self._http.json("GET", "/v1/deals/daily")
        return [DailyDeal.read(deal) for deal in answer["deals"]]

    async def mine(self, *, limit: int | None = None, cursor: str | None = None) -> Page[Deal]:
        """Those that this account has made or played, outside tournaments."""
        return await self._http.pages(Deal, "deals", "/v1/me/deals", limit=limit, cursor=cursor)

    async def of_tournament(
        self, tournament: str, *, limit: int | None = None, cursor: str | None = None
    ) -> Page[Deal]:
        path = "/v1/tournaments/{}/deals"
        return await self._http.pages(Deal, "deals", path, tournament, limit=limit, cursor=cursor)

    async def get(self, deal: str) -> Deal:
        return await self._http.call(Deal, "GET", _DEAL, deal)

    async def attempt(self, deal: str) -> State:
        """This account's one match on the deal's dice, which is started if need be."""
        return await self._http.call(State, "POST", f"{_DEAL}/attempts", deal, body={})

    async def close_now(self, deal: str) -> Deal:
        """Close a deal that this account made. Unfinished attempts are abandoned."""
        return await self._http.call(Deal, "POST", f"{_DEAL}/close", deal, body={})

    async def results(
        self, deal: str, *, limit: int | None = None, cursor: str | None = None
    ) -> Page[DealResult]:
        path = f"{_DEAL}/results"
        return await self._http.pages(DealResult, "results", path, deal, limit=limit, cursor=cursor)

    async def compare(self, deal: str, first: str, second: str) -> Comparison:
        """Two attempts, by the ids of their matches, once the deal has closed."""
        query = {"first": first, "second": second}
        return await self._http.call(Comparison, "GET", f"{_DEAL}/comparison", deal, query=query)

"""What anyone may know of other players."""

from dicehall_client.calls import Calls
from dicehall_client.errors import NotFound
from dicehall_client.models.accounts import Account, Leader, Profile, RatingChange, Tally
from dicehall_client.models.base import Page
from dicehall_client.models.matches import State


class PlayerCalls(Calls):
    async def named(self, name: str) -> Account:
        """The account with this name, in any case. Raises `NotFound` if there is none."""
        answer = await self._http.json("GET", "/v1/accounts", query={"name": name})
        if not answer["accounts"]:
            raise NotFound(f"Nobody here is called {name!r}.")
        return Account.read(answer["accounts"][0])

    async def profile(self, account_id: str) -> Profile:
        return await self._http.call(Profile, "GET", "/v1/accounts/{}", account_id)

    async def playing(self, account_id: str) -> str | None:
        """The id of the newest public match that an account has in play, if it has one."""
        match: str | None = (await self._http.json("GET", "/v1/accounts/{}/playing", account_id))[
            "match"
        ]
        return match

    async def matches(
        self,
        account_id: str,
        game: str | None = None,
        *,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Page[State]:
        """An account's finished matches that are public or rated, newest first."""
        path, query = "/v1/accounts/{}/matches", {"game": game}
        return await self._http.pages(
            State, "matches", path, account_id, query=query, limit=limit, cursor=cursor
        )

    async def rating_history(
        self, account_id: str, game: str, *, limit: int | None = None, cursor: str | None = None
    ) -> Page[RatingChange]:
        """Newest first."""
        path = "/v1/accounts/{}/ratings/{}"
        return await self._http.pages(
            RatingChange, "history", path, account_id, game, limit=limit, cursor=cursor
        )

    async def versus(self, account_id: str, other_id: str) -> dict[str, Tally]:
        """The first account's record against the second, by game."""
        answer = await self._http.json("GET", "/v1/accounts/{}/versus/{}", account_id, other_id)
        games = answer["games"].items()
        return {game: Tally.read(tally) for game, tally in games if isinstance(tally, dict)}

    async def leaderboard(
        self, game: str, *, bots: bool = False, limit: int | None = None, cursor: str | None = None
    ) -> Page[Leader]:
        path, query = "/v1/leaderboards/{}", {"bots": bots}
        return await self._http.pages(
            Leader, "leaders", path, game, query=query, limit=limit, cursor=cursor
        )

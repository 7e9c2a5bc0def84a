"""One's own account."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from dicehall_client.calls import Calls, already_done
from dicehall_client.errors import NotFound, Unauthenticated
from dicehall_client.http import given
from dicehall_client.models.accounts import Account, ApiToken, RosterSlot, Stats
from dicehall_client.models.base import Json, Page
from dicehall_client.models.games import SavedRules
from dicehall_client.models.pushes import Notice


class AccountCalls(Calls):
    async def rename(self, name: str) -> Account:
        return await self._http.call(Account, "PATCH", "/v1/me", body={"name": name})

    async def declare_bot(self) -> Account:
        """Mark the account as a bot, for good."""
        return await self._http.call(Account, "PATCH", "/v1/me", body={"bot": True})

    async def change_password(self, old_password: str, password: str) -> None:
        """Change the password, which ends every other login."""
        body = {"old_password": old_password, "password": password}
        await self._http.request("PUT", "/v1/me/password", body=body)

    async def create_token(self, name: str, scopes: Iterable[str] = ("play",)) -> ApiToken:
        """A personal API token, with any of the scopes `read`, `play` and `organise`."""
        body = {"name": name, "scopes": list(scopes)}
        return await self._http.call(ApiToken, "POST", "/v1/me/tokens", body=body)

    async def tokens(self) -> list[ApiToken]:
        answer = await self._http.json("GET", "/v1/me/tokens")
        return [ApiToken.read(token) for token in answer["tokens"]]

    async def revoke_token(self, token_id: str) -> None:
        with already_done(NotFound):
            await self._http.request("DELETE", "/v1/me/tokens/{}", token_id)

    async def stats(self, since: datetime | None = None) -> Stats:
        """Statistics of the matches finished since a time, or of all."""
        query = {"since": since and since.astimezone().isoformat(timespec="milliseconds")}
        return await self._http.call(Stats, "GET", "/v1/me/stats", query=query)

    async def roster(self) -> list[RosterSlot]:
        answer = await self._http.json("GET", "/v1/me/roster")
        return [RosterSlot.read(slot) for slot in answer["slots"]]

    async def roster_slot(self, slot: int) -> RosterSlot:
        """One recorded game, with its turns."""
        return await self._http.call(RosterSlot, "GET", "/v1/me/roster/{}", slot)

    async def reset_roster_slot(self, slot: int) -> None:
        """Put the starter game back."""
        await self._http.request("DELETE", "/v1/me/roster/{}", slot)

    async def saved_rules(self) -> list[SavedRules]:
        answer = await self._http.json("GET", "/v1/me/rules")
        return [SavedRules.read(rules) for rules in answer["rules"]]

    async def save_rules(self, game: str, name: str, options: Mapping[str, Any]) -> SavedRules:
        """Keep a game's options under a name, in place of any that have it."""
        body = {"game": game, "name": name, "options": dict(options)}
        return await self._http.call(SavedRules, "PUT", "/v1/me/rules", body=body)

    async def delete_rules(self, rules_id: str) -> None:
        with already_done(NotFound):
            await self._http.request("DELETE", "/v1/me/rules/{}", rules_id)

    async def notices(self, after: int = 0) -> list[Notice]:
        """The stored notices after a `notice_id`, oldest first."""
        notices: list[Notice] = []
        cursor: int | None = after
        while cursor is not None:
            answer = await self._http.json("GET", "/v1/me/notices", query={"after": cursor})
            notices += map(Notice.read, answer["notices"])
            cursor = answer["next"]
        return notices

    async def blocked(
        self, *, limit: int | None = None, cursor: str | None = None
    ) -> Page[Account]:
        return await self._http.pages(
            Account, "accounts", "/v1/me/blocks", limit=limit, cursor=cursor
        )

    async def block(self, account_id: str) -> None:
        """Hide an account's chat, and refuse its invitations."""
        await self._http.request("PUT", "/v1/me/blocks/{}", account_id)

    async def unblock(self, account_id: str) -> None:
        await self._http.request("DELETE", "/v1/me/blocks/{}", account_id)

    async def export(self) -> Json:
        """Everything that the server holds about the account."""
        return await self._http.json("GET", "/v1/me/export")

    async def delete(self, password: str | None = None) -> None:
        """Delete the account, for good. A guest needs no password."""
        with already_done(Unauthenticated):
            await self._http.request("POST", "/v1/me/deletion", body=given(password=password))

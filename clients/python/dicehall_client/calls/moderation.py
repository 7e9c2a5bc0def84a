"""Reporting to a hall's moderators, and their work."""

from dicehall_client.calls import Calls, already_done
from dicehall_client.errors import NotFound
from dicehall_client.http import given
from dicehall_client.models.base import Page
from dicehall_client.models.moderation import (
    AbuseReport,
    AccountStanding,
    HallInvitation,
    IssuedHallInvitation,
    ModeratedAccount,
    ModeratorAct,
    ResetLink,
)

_ACCOUNT = "/v1/moderation/accounts/{}"
_INVITATIONS = "/v1/moderation/invitations"


class ModerationCalls(Calls):
    """All but `standing` and `report` need a moderator's login. A `reason` goes into the log."""

    async def standing(self) -> AccountStanding:
        return await self._http.call(AccountStanding, "GET", "/v1/me/standing")

    async def report(
        self, kind: str, subject: str, *, match: str | None = None, reason: str | None = None
    ) -> None:
        """Report a `chat` line (with its `match`), an account's `name`, or an `event`, by id."""
        body = given(kind=kind, subject=subject, match=match, reason=reason)
        await self._http.request("POST", "/v1/reports", body=body)

    async def reports(
        self, *, limit: int | None = None, cursor: str | None = None
    ) -> Page[AbuseReport]:
        path = "/v1/moderation/reports"
        return await self._http.pages(AbuseReport, "reports", path, limit=limit, cursor=cursor)

    async def dismiss(self, report_id: str) -> None:
        with already_done(NotFound):
            await self._http.request("DELETE", "/v1/moderation/reports/{}", report_id)

    async def delete_line(self, match: str, chat_id: str, reason: str | None = None) -> None:
        path = "/v1/moderation/matches/{}/chat/{}/removal"
        with already_done(NotFound):
            await self._http.request("POST", path, match, chat_id, body=given(reason=reason))

    async def remove_event(self, tournament: str, reason: str | None = None) -> None:
        path = "/v1/moderation/tournaments/{}/removal"
        await self._http.request("POST", path, tournament, body=given(reason=reason))

    async def account(self, account_id: str) -> ModeratedAccount:
        return await self._http.call(ModeratedAccount, "GET", _ACCOUNT, account_id)

    async def mute(
        self, account_id: str, seconds: int, reason: str | None = None
    ) -> ModeratedAccount:
        """0 seconds lifts the mute."""
        return await self._set("mute", account_id, seconds=seconds, reason=reason)

    async def rename(
        self, account_id: str, name: str | None = None, reason: str | None = None
    ) -> ModeratedAccount:
        """Without a name, the server makes one up."""
        return await self._set("name", account_id, name=name, reason=reason)

    async def ban(self, account_id: str, reason: str | None = None) -> ModeratedAccount:
        return await self._set("ban", account_id, banned=True, reason=reason)

    async def unban(self, account_id: str, reason: str | None = None) -> ModeratedAccount:
        return await self._set("ban", account_id, banned=False, reason=reason)

    async def reset_link(self, account_id: str, reason: str | None = None) -> ResetLink:
        path, body = f"{_ACCOUNT}/reset-link", given(reason=reason)
        return await self._http.call(ResetLink, "POST", path, account_id, body=body)

    async def strike(self, account_id: str, reason: str | None = None) -> None:
        """Undo what each of the account's rated matches did to its players' ratings."""
        body = given(reason=reason)
        await self._http.request("POST", f"{_ACCOUNT}/strike", account_id, body=body)

    async def log(
        self, *, limit: int | None = None, cursor: str | None = None
    ) -> Page[ModeratorAct]:
        path = "/v1/moderation/log"
        return await self._http.pages(ModeratorAct, "acts", path, limit=limit, cursor=cursor)

    async def invite(
        self, uses: int | None = None, days: int | None = None
    ) -> IssuedHallInvitation:
        """A link with which to register: by default, for one account within 14 days."""
        body = given(uses=uses, days=days)
        return await self._http.call(IssuedHallInvitation, "POST", _INVITATIONS, body=body)

    async def invitations(self) -> list[HallInvitation]:
        answer = await self._http.json("GET", _INVITATIONS)
        return [HallInvitation.read(invitation) for invitation in answer["invitations"]]

    async def revoke_invitation(self, invitation_id: str) -> None:
        with already_done(NotFound):
            await self._http.request("DELETE", _INVITATIONS + "/{}", invitation_id)

    async def _set(self, what: str, account_id: str, **fields: object) -> ModeratedAccount:
        path, body = f"{_ACCOUNT}/{what}", given(**fields)
        return await self._http.call(ModeratedAccount, "PUT", path, account_id, body=body)

"""Taking reports, and removing what was reported."""

import secrets

from sqlalchemy import Connection, select

from dicehall.accounts import Account, Accounts
from dicehall.accounts.identity import find_account
from dicehall.chat import Chat
from dicehall.core import Core
from dicehall.errors import InvalidRequest
from dicehall.moderation import reports, sanctions
from dicehall.moderation.log import Act
from dicehall.moderation.reports import Kind, Reported
from dicehall.storage.tables.tournaments import roles
from dicehall.tournaments import Tournaments, lifecycle

_REMOVED = "A moderator removed this event."


class Moderation:
    def __init__(
        self, core: Core, accounts: Accounts, chat: Chat, tournaments: Tournaments
    ) -> None:
        self._core = core
        self._accounts = accounts
        self._chat = chat
        self._tournaments = tournaments
        self.sanctions = sanctions.Sanctions(core, tournaments)

    async def look_up(self, viewer: str, kind: Kind, subject: str, match: str | None) -> Reported:
        """What is being reported, as it stands. `NotFound` unless the viewer may see it."""
        if kind == "chat":
            if match is None:
                raise InvalidRequest("match: a chat line is reported together with its match")
            line = await self._chat.find(match, subject, viewer)
            return Reported(kind, subject, line["account_id"], line["text"], match)

        def read(conn: Connection) -> Reported:
            if kind == "name":
                return Reported(kind, subject, subject, find_account(conn, subject).name)
            settings = self._tournaments.find(conn, subject, viewer).settings
            text = f"{settings.name}\n{settings.description}".strip()
            return Reported(kind, subject, _creator(conn, subject), text)

        return await self._core.db.read(read)

    def delete_line(self, act: Act, match_id: str, chat_id: str) -> None:
        line = self._chat.remove(act.conn, match_id, chat_id)
        reports.close(act.conn, chat_id)
        act.log("line_deleted", line["account_id"], match_id, line["text"])

    def rename(self, act: Act, account: Account, name: str | None) -> None:
        name = name or f"Player {secrets.token_hex(4).upper()}"
        if name != account.name:
            self._accounts.rename(act.conn, account.id, name)
            sanctions.impose(act.conn, account.id, "rename")
            reports.close(act.conn, account.id)
            act.log("renamed", account.id, detail=account.name)

    def remove_event(self, act: Act, tournament_id: str) -> None:
        """It is cancelled, so that it cannot be changed back, and only its people still see it."""
        with self._tournaments.edit(act.conn, tournament_id) as edit:
            tournament, name = edit.tournament, edit.settings.name
            if tournament.status in ("open", "running"):
                lifecycle.cancel(edit, _REMOVED)
            tournament.status, tournament.note = "cancelled", _REMOVED
            blank = {"name": "Removed event", "description": "", "visibility": "private"}
            tournament.settings = edit.settings.model_copy(update=blank)
        reports.close(act.conn, tournament_id)
        act.log("event_removed", _creator(act.conn, tournament_id), tournament_id, name)


def _creator(conn: Connection, tournament_id: str) -> str | None:
    created = (roles.c.tournament_id == tournament_id, roles.c.role == "creator")
    creator: str | None = conn.scalar(select(roles.c.account_id).where(*created))
    return creator

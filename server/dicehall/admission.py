"""The one check that every request and socket message passes before it is served.

It lists what outsiders may reach, so a new route, message or topic is hidden until it is listed.
Only a move on the socket does not come here, since it needs a seat.
"""

import re
from collections.abc import Mapping

from sqlalchemy import Connection, Select, select

from dicehall.accounts import Caller
from dicehall.core import Core
from dicehall.errors import Forbidden, Unauthenticated
from dicehall.storage.tables.matches import matches, seats
from dicehall.storage.tables.tournaments import entries

# The ways in, and what tells of the software alone.
_OPEN_OPERATIONS = {
    "create_guest",
    "register",
    "log_in",
    "reset_password",
    "preview_claim",
    "get_server",
    "check_health",
    "check_life",
    "get_openapi",
    "get_asyncapi",
    "get_reference",
    "list_games",
    "list_formats",
}
_OPEN_MESSAGES = {"hello", "ping", "unsubscribe", "unwatch"}

_GUEST_OPERATIONS = {"log_out", "claim_entry", "make_qr_code", "send_report"}
# Its own account, and the calculators of the games.
_GUEST_PATHS = re.compile(r"/v1/me(/.*)?|/v1/games/[^/]+/(rules|score|odds|advice)")


class Gate:
    def __init__(self, core: Core) -> None:
        self._db = core.db
        self._hidden = core.settings.members_only
        self.admits_guests = not (core.settings.no_guests or self._hidden)

    def confines(self, caller: Caller) -> bool:
        """Whether this is a guest who is here for its tournaments alone."""
        return caller.account.guest and (
            self._hidden or (caller.by_claim and not self.admits_guests)
        )

    def restricts(self, caller: Caller | None) -> bool:
        return self._hidden if caller is None else self.confines(caller)

    async def check_request(
        self, caller: Caller | None, name: str, path: str, ids: Mapping[str, str], *, reads: bool
    ) -> None:
        """For a caller that the gate restricts. `name` and `path` are the operation's."""
        if name in _OPEN_OPERATIONS:
            return
        if caller is None:
            raise _sign_in()
        if name in _GUEST_OPERATIONS or _GUEST_PATHS.fullmatch(path):
            return
        if reads and not self._hidden:
            return
        if path.startswith("/v1/tournaments/{id}"):
            await self._check_part(caller, tournament=ids["id"])
        elif path.startswith("/v1/matches/{id}") and name != "request_rematch":
            await self._check_part(caller, match=ids["id"])
        else:
            raise _confined()

    async def check_message(self, caller: Caller | None, kind: str, match: str, topic: str) -> None:
        """For a caller that the gate restricts."""
        if kind in _OPEN_MESSAGES or (kind in ("subscribe", "watch") and not self._hidden):
            return
        if caller is None:
            raise _sign_in()
        about, _, which = topic.partition(":")
        await self._check_part(caller, match, which if about == "tournament" else "")

    async def _check_part(self, caller: Caller, match: str = "", tournament: str = "") -> None:
        """Allow a tournament that the guest has an entry in, its matches, and the guest's own."""
        account_id = caller.account.id
        entered = select(entries.c.id).where(entries.c.account_id == account_id)
        ways: list[Select[str]] = [entered.where(entries.c.tournament_id == tournament)]
        if match:
            holder = select(matches.c.tournament_id).where(matches.c.id == match).scalar_subquery()
            seated = (seats.c.account_id == account_id, seats.c.kind == "person")
            ways = [
                entered.where(entries.c.tournament_id == holder),
                select(seats.c.match_id).where(seats.c.match_id == match, *seated),
            ]

        def has_part(conn: Connection) -> bool:
            return any(conn.scalar(way) for way in ways)

        if not ((match + tournament).isprintable() and await self._db.read(has_part)):
            raise _confined()


def _sign_in() -> Unauthenticated:
    return Unauthenticated("This hall is for its members. Sign in first.")


def _confined() -> Forbidden:
    return Forbidden("As a guest here, you can take part only in your own tournament.")

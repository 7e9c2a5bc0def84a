"""The bot accounts that are online, on any node. This lives only in memory and on the bus."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from dicehall.accounts import Account
from dicehall.accounts.identity import COLUMNS
from dicehall.bus import Message
from dicehall.core import Core
from dicehall.ids import new_id
from dicehall.matches.blocks import kept_apart
from dicehall.storage.tables.accounts import accounts
from dicehall.times import SECOND

_REPORTED_EVERY = 3 * SECOND
FORGOTTEN_AFTER = 5 * _REPORTED_EVERY
"""The bots of a node that has been silent for this long are no longer listed."""


class _Report(NamedTuple):
    bots: list[str]
    heard_at: int


class OnlineBots:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._node = new_id()
        self._here: set[str] = set()
        self._elsewhere: dict[str, _Report] = {}
        if core.bus.joins_nodes:
            core.bus.listen("bots", self._heard)
            core.jobs.every(_REPORTED_EVERY / SECOND, self._report)

    def note(self, account_id: str, *, online: bool) -> None:
        """Say whether this account is a bot with a socket on this node that may play."""
        if online:
            self._here.add(account_id)
        else:
            self._here.discard(account_id)

    async def page(self, viewer: str | None, after: str | None, limit: int) -> list[Account]:
        """Oldest account first, without those that a block keeps apart from the viewer."""
        online = self._here.union(*(report.bots for report in self._elsewhere.values()))

        def read(conn: Connection) -> list[Account]:
            shown = online - kept_apart(conn, [viewer] if viewer else [])
            ids = sorted(each for each in shown if each > (after or ""))[:limit]
            query = select(*COLUMNS).where(accounts.c.id.in_(ids), accounts.c.name.is_not(None))
            return [Account.of(row) for row in conn.execute(query.order_by(accounts.c.id))]

        return await self._core.db.read(read) if online else []

    async def _report(self) -> None:
        self._core.bus.tell_others("bots", {"node": self._node, "bots": list(self._here)})
        long_ago = self._core.now() - FORGOTTEN_AFTER
        self._elsewhere = {n: r for n, r in self._elsewhere.items() if r.heard_at > long_ago}

    def _heard(self, message: Message) -> None:
        self._elsewhere[message["node"]] = _Report(message["bots"], self._core.now())

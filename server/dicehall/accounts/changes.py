"""Tell every node when an account's name, tokens, blocks or standing change."""

from collections.abc import Awaitable, Callable

from sqlalchemy import Connection, case, func, select, update

from dicehall.bus import Message
from dicehall.core import Core
from dicehall.storage import after_commit
from dicehall.storage.tables.accounts import accounts
from dicehall.times import SECOND

# A transaction stamps its time before it commits, and the nodes' clocks differ a little.
_OVERLAP = 15 * SECOND


def mark_changed(conn: Connection, account_id: str, now: int) -> None:
    """Enough by itself, as from the command line: nodes look for this mark every second."""
    last = func.coalesce(accounts.c.changed_at, 0)
    stamp = case((last >= now, last + 1), else_=now)
    conn.execute(update(accounts).where(accounts.c.id == account_id).values(changed_at=stamp))


class Changes:
    def __init__(self, core: Core) -> None:
        self._core = core
        self.listeners: list[Callable[[str], Awaitable[object]]] = []
        """Each is called with the id of an account that changed, again if it fails."""
        self._checked_at = core.now()
        self._seen: set[tuple[str, int]] = set()
        self._job = core.jobs.every(1, self._check)
        core.bus.listen("account", self._hinted)

    def announce(self, conn: Connection, account_id: str) -> None:
        mark_changed(conn, account_id, self._core.now())
        after_commit(conn, lambda: self._core.bus.publish("account", {}))

    async def settle(self) -> None:
        """Return once this node has acted on every change committed so far."""
        await self._job.run()

    def _hinted(self, _: Message) -> None:
        self._job.wake()

    async def _check(self) -> None:
        now = self._core.now()
        query = select(accounts.c.id, accounts.c.changed_at).where(
            accounts.c.changed_at > self._checked_at - _OVERLAP
        )
        recent = await self._core.db.read(lambda conn: {(a, at) for a, at in conn.execute(query)})
        for account_id, _ in recent - self._seen:
            for listener in self.listeners:
                await listener(account_id)
        self._seen, self._checked_at = recent, now

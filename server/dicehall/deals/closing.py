"""Closing a deal. No secret is shown until no attempt can be started or played on.

Each step can be repeated, so any node finishes what a crash has left.
"""

import asyncio
from functools import partial
from weakref import WeakValueDictionary

from sqlalchemy import ColumnElement, Connection, case, select, update

from dicehall.core import Core
from dicehall.core.work import Requester
from dicehall.deals import records
from dicehall.matches import Matches, referee, sealing
from dicehall.matches.model import Change, Match
from dicehall.storage.tables.deals import deals

_DEALS_AT_ONCE = 50
_CLOSING = Requester("closing deals")


def stop_attempts(conn: Connection, now: int, *which: ColumnElement[bool]) -> None:
    """The first step: these deals take no more attempts. `Closing` soon does the rest."""
    closes_at = case((deals.c.closes_at < now, deals.c.closes_at), else_=now)
    still_open = update(deals).where(deals.c.status == "open", *which)
    conn.execute(still_open.values(status="closing", closes_at=closes_at))


class Closing:
    def __init__(self, core: Core, matches: Matches) -> None:
        self._core = core
        self._matches = matches
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._job = core.jobs.every(1, self._close_those_due)
        core.uptime.pull_back(deals.c.closes_at, deals.c.status == "closing")

    async def close(self, deal_id: str) -> None:
        db = self._core.db
        async with self._locks.setdefault(deal_id, asyncio.Lock()):
            deal = await db.read(lambda conn: records.find(conn, deal_id))
            if deal.status == "closed":
                return
            await db.write(
                lambda conn: stop_attempts(conn, self._core.now(), deals.c.id == deal_id)
            )
            while unfinished := await db.read(partial(sealing.in_play, deal_id=deal_id)):
                await asyncio.gather(
                    *(self._matches.log.change(match, self._expire) for match in unfinished)
                )
            more = True
            while more:
                async with self._core.work.bulk.turn(_CLOSING):
                    more = await db.write(partial(self._reveal_some, deal))

    def _expire(self, match: Match) -> Change | None:
        return None if match.ended else referee.abandon(match, "expired", self._core.now())

    def _reveal_some(self, deal: records.Deal, conn: Connection) -> bool:
        if sealing.unseal_some(conn, self._core, deal.id, deal.visibility):
            return True
        conn.execute(update(deals).where(deals.c.id == deal.id).values(status="closed"))
        return False

    async def _close_those_due(self) -> None:
        query = select(deals.c.id).where(
            deals.c.status.in_(("open", "closing")), deals.c.closes_at <= self._core.now()
        )
        due = await self._core.db.read(lambda conn: conn.scalars(query.limit(_DEALS_AT_ONCE)).all())
        for deal_id in due:
            await self.close(deal_id)
        if len(due) == _DEALS_AT_ONCE:
            self._job.wake()

"""Whether the bus can be trusted to have brought all the other nodes' hints.

The database says which nodes there are, since the bus cannot tell of one that it never hears.
"""

import time
from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection, delete, select

from dicehall.bus import Bus
from dicehall.storage import Database, upsert
from dicehall.storage.tables.service import nodes

LATE_SECONDS = 10.0
"""A commit may still land this long after its node has died, or has given up waiting for it."""


class Peers:
    def __init__(self, db: Database, bus: Bus, clock: Callable[[], float] = time.monotonic) -> None:
        self._db = db
        self._bus = bus
        self._now = clock
        self._looks = 0
        self._looked_at = clock()
        self._others: dict[str, tuple[int, float]] = {}
        """Each one's count of looks, and when this node first saw that count."""
        self._doubts = 0
        self._failures = 0
        self._unsure_until = 0.0

    async def start(self) -> None:
        """Be listed before making any change."""
        if self._bus.joins_nodes:
            await self._db.write(partial(self._report, {}))

    async def admit_failures(self) -> None:
        """A commit with no known outcome has sent no hint. Call this once a second."""
        if self._is_unsure():
            self._bus.admit_loss()

    async def all_heard(self) -> bool:
        """False if a hint may have been lost since this was last asked. Ask once a second."""
        now, unsure = self._now(), self._is_unsure()
        if not self._bus.joins_nodes:
            return not unsure
        self._looks += 1
        gone = {n: looks for n, (looks, at) in self._others.items() if at < now - LATE_SECONDS}
        listed = await self._db.write(partial(self._report, gone))
        now, before = self._now(), self._others
        self._others = {
            node: before[node] if node in before and before[node][0] == looks else (looks, now)
            for node, looks in listed.items()
        }
        # After a long pause, a node may have come and gone unseen.
        paused, self._looked_at = now - self._looked_at > LATE_SECONDS / 2, now
        doubted, self._doubts = self._doubts != self._bus.doubts, self._bus.doubts
        return not (unsure or paused or doubted) and all(map(self._bus.hears, {*before, *listed}))

    def hears_all(self) -> bool:
        """Whether every node that was listed at the last look is being heard just now."""
        return all(map(self._bus.hears, self._others))

    def _is_unsure(self) -> bool:
        if self._failures != self._db.failures:
            self._failures, self._unsure_until = self._db.failures, self._now() + LATE_SECONDS
        return self._now() < self._unsure_until

    def _report(self, gone: dict[str, int], conn: Connection) -> dict[str, int]:
        row = upsert(conn, nodes).values(id=self._bus.node, looks=self._looks)
        conn.execute(row.on_conflict_do_update(index_elements=["id"], set_={"looks": self._looks}))
        for node, looks in gone.items():
            still = select(nodes.c.id).where(nodes.c.id == node, nodes.c.looks == looks)
            # Two nodes that are back from an outage may each be removing the other.
            conn.execute(
                delete(nodes).where(nodes.c.id.in_(still.with_for_update(skip_locked=True)))
            )
        others = select(nodes.c.id, nodes.c.looks).where(nodes.c.id != self._bus.node)
        return {row.id: row.looks for row in conn.execute(others)}

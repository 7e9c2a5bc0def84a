"""The heartbeat that tells when the service was down, so that deadlines can be extended."""

from sqlalchemy import Connection, delete, insert, select, update

from dicehall.core.jobs import Jobs
from dicehall.ids import new_id
from dicehall.storage import Database, upsert
from dicehall.storage.tables.service import outages, service
from dicehall.times import DAY, Clock

BEAT = 400
LONGEST_GAP = 3 * BEAT
"""A longer silence from every node is an outage."""
_REMEMBERED = 90 * DAY


class Uptime:
    def __init__(self, db: Database, clock: Clock, jobs: Jobs) -> None:
        self._db = db
        self._now = clock
        self.outages: list[tuple[int, int]] = []
        self.known_until = 0
        """Every outage before this time is in `outages`. Nothing may fall due after it."""
        self.job = jobs.every(BEAT / 1000, self.beat)

    async def start(self) -> str:
        """Record the time that the service was down, and return its name."""

        def enrol(conn: Connection) -> str:
            row = {"id": 1, "name": new_id(), "beat_at": self._now()}
            conn.execute(upsert(conn, service).values(row).on_conflict_do_nothing())
            conn.execute(delete(outages).where(outages.c.ended_at < self._now() - _REMEMBERED))
            return str(conn.scalar(select(service.c.name)))

        name = await self._db.write(enrol)
        # A lone node knows that nobody served while it was away, however short that was.
        await self.beat(LONGEST_GAP if self._db.shared else 0)
        return name

    async def beat(self, longest_gap: int = LONGEST_GAP) -> None:
        seen = self.outages[-1][1] if self.outages else 0

        def record(conn: Connection) -> tuple[int, list[tuple[int, int]]]:
            last = conn.execute(select(service.c.beat_at).with_for_update()).scalar_one()
            now = max(last, self._now())
            if now - last > longest_gap:
                conn.execute(insert(outages).values(began_at=last, ended_at=now))
            conn.execute(update(service).values(beat_at=now))
            news = select(outages).where(outages.c.ended_at > seen).order_by(outages.c.ended_at)
            return now, [(row.began_at, row.ended_at) for row in conn.execute(news)]

        self.known_until, news = await self._db.write(record)
        self.outages = self.outages + [outage for outage in news if outage not in self.outages]

    def after(self, start: int, span: int) -> int:
        """The time at which the service will have been up for `span` since `start`."""
        end = start + span
        outages = self.outages
        if outages and outages[-1][1] > start:
            for began, ended in outages:
                if ended > start and began < end:
                    end += ended - max(began, start)
        return end

"""The heartbeat that tells when the service was down, so that deadlines can be extended."""

from typing import NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Update,
    bindparam,
    delete,
    func,
    select,
    update,
)

from dicehall.core.jobs import Jobs
from dicehall.ids import new_id
from dicehall.storage import Database, upsert
from dicehall.storage.tables.service import outages, outbox, service
from dicehall.times import DAY, SECOND, Clock

BEAT = 400
LONGEST_GAP = 3 * BEAT
"""A longer silence from every node is an outage."""
_SKEW = 5 * SECOND
"""A time further ahead than this was written by a clock that was wrong."""
_REMEMBERED = 90 * DAY

_SUMMARY = select(func.count(), func.max(outages.c.ended_at))


class Period(NamedTuple):
    """A row of `outages`. One that ends before it begins is the clock being set back."""

    began: int
    ended: int


class Uptime:
    def __init__(self, db: Database, clock: Clock, jobs: Jobs) -> None:
        self._db = db
        self._now = clock
        self._summary: tuple[object, ...] = ()
        self._last_beat = (0, 0)
        """The latest heartbeat of any node, and our own time when we first saw it."""
        self.outages: list[Period] = []
        self.setback: Period | None = None
        """The last time that the clock was set back."""
        self.known_until = 0
        """Every outage before this time is in `outages`. Nothing may fall due after it."""
        self.job = jobs.every(BEAT / 1000, self.beat)
        self._pull_backs: list[Update] = []
        self.pull_back(outbox.c.not_before)

    def pull_back(self, column: Column[int], *which: ColumnElement[bool]) -> None:
        """When the clock is set back, this column's future times become the present.

        Otherwise work that waits for one would stand still until the clock had caught up.
        """
        ahead = update(column.table).where(column > bindparam("now"), *which)
        self._pull_backs.append(ahead.values({column: bindparam("now")}))

    async def start(self) -> str:
        """Record the time that the service was down, and return its name."""

        def enrol(conn: Connection) -> str:
            row = {"id": 1, "name": new_id(), "beat_at": self._now()}
            conn.execute(upsert(conn, service).values(row).on_conflict_do_nothing())
            conn.execute(update(service).values(copied_to=None))
            conn.execute(delete(outages).where(outages.c.ended_at < self._now() - _REMEMBERED))
            return str(conn.scalar(select(service.c.name)))

        name = await self._db.write(enrol)
        # A lone node knows that nobody served while it was away, however short that was.
        await self.beat(LONGEST_GAP if self._db.shared else 0)
        return name

    async def beat(self, longest_gap: int = LONGEST_GAP) -> None:
        def record(conn: Connection) -> tuple[int, tuple[object, ...], list[Period] | None]:
            last = conn.execute(select(service.c.beat_at).with_for_update()).scalar_one()
            now = self._now()
            if self._was_set_back(last, now, longest_gap):
                _set_back(conn, last, now)
                for statement in self._pull_backs:
                    conn.execute(statement, {"now": now})
            elif now - last > longest_gap:
                _add(conn, Period(last, now))
            else:
                now = max(last, now)
            conn.execute(update(service).values(beat_at=now))
            if now != self._last_beat[0]:
                self._last_beat = now, min(now, self._now())
            summary = tuple(conn.execute(_SUMMARY).one())
            return now, summary, None if summary == self._summary else _periods(conn)

        self.known_until, self._summary, periods = await self._db.write(record)
        if periods is not None:
            self.outages = [each for each in periods if each.began < each.ended]
            self.setback = next((each for each in periods[::-1] if each.began > each.ended), None)

    def _was_set_back(self, last: int, now: int, longest_gap: int) -> bool:
        """Whether the last heartbeat is in the future, and no node is still living in that time."""
        seen, since = self._last_beat
        silent = not longest_gap or (last == seen and abs(now - since) > longest_gap)
        return last > now + _SKEW and silent

    def corrected(self, time: int) -> int:
        """What happened while the clock was fast counts as happening when it was set right."""
        if (setback := self.setback) is None:
            return time
        latest = max(self._now(), self.known_until)  # another node may be ahead at this moment
        return setback.ended if latest + _SKEW < time <= setback.began + _SKEW else time

    def after(self, start: int, span: int) -> int:
        """The time at which the service will have been up for `span` since `start`."""
        start = self.corrected(start)
        end = start + span
        outages = self.outages
        if outages and outages[-1][1] > start:
            for began, ended in outages:
                if ended > start and began < end:
                    end += ended - max(began, start)
        return end


def _periods(conn: Connection) -> list[Period]:
    rows = conn.execute(select(outages).order_by(outages.c.ended_at))
    return [Period(row.began_at, row.ended_at) for row in rows]


def _add(conn: Connection, period: Period) -> None:
    row = {"began_at": period.began, "ended_at": period.ended}
    conn.execute(upsert(conn, outages).values(row).on_conflict_do_nothing())


def _set_back(conn: Connection, last: int, now: int) -> None:
    """Forget the time that never passed. An outage that ran into it lasted only until now."""
    ahead = delete(outages).where(outages.c.ended_at >= now).returning(outages.c.began_at)
    if (began := min(conn.scalars(ahead), default=now)) < now - 1:
        _add(conn, Period(began, now - 1))
    _add(conn, Period(last, now))

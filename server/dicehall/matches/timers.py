"""The sweep that acts on matches whose time has come. Any node may do it; the log picks one."""

import asyncio
import logging

from sqlalchemy import bindparam, select, update

from dicehall.core import Core
from dicehall.core.uptime import LONGEST_GAP, Period
from dicehall.errors import Unavailable
from dicehall.matches import clocks, referee
from dicehall.matches.attendance import Attendance
from dicehall.matches.cache import MatchCache
from dicehall.matches.computers import Computers
from dicehall.matches.log import MatchLog
from dicehall.matches.model import Change, Match
from dicehall.storage.tables.matches import matches
from dicehall.times import SECOND

log = logging.getLogger(__name__)

_AT_ONCE = 100
_AFTER_A_FAULT = 60 * SECOND

_DUE = (
    select(matches.c.id)
    .where(matches.c.due_at <= bindparam("now"))
    .order_by(matches.c.due_at)
    .limit(_AT_ONCE)
)
# A change made since we looked may have brought `due_at` forward, and must not be undone.
_POSTPONE = update(matches).where(
    matches.c.id == bindparam("of_match"),
    matches.c.due_seq <= bindparam("seen_seq"),
    matches.c.revision <= bindparam("seen_revision"),
    matches.c.due_at.is_not(None),
)


class Timers:
    def __init__(
        self,
        core: Core,
        cache: MatchCache,
        log: MatchLog,
        computers: Computers,
        attendance: Attendance,
    ) -> None:
        self._core = core
        self._cache = cache
        self._log = log
        self._computers = computers
        self._attendance = attendance
        self._outages: list[Period] = []
        self._setback: Period | None = None
        self._job = core.jobs.every(0.2, self._sweep)

    def _now(self) -> int:
        """The present, unless an outage may be in progress that no heartbeat has recorded yet."""
        return min(self._core.now(), self._core.uptime.known_until + LONGEST_GAP)

    async def _sweep(self) -> None:
        await self._undo_postponements()
        self._push_extended_deadlines()
        now = self._now()
        ids = await self._core.db.read(lambda conn: conn.scalars(_DUE, {"now": now}).all())
        outcomes = await asyncio.gather(*map(self._act_on, sorted(ids)))
        if later := [row for row in outcomes if row is not None]:
            await self._core.db.write(lambda conn: conn.execute(_POSTPONE, later).close())
            if len(ids) == _AT_ONCE:
                self._job.wake()

    async def _act_on(self, match_id: str) -> dict[str, object] | None:
        try:
            match = self._computers.in_hand(match_id)
            match = match or (await self._log.change(match_id, self._overdue)).match
            if match.setup.grace_until is not None and self._is_due(match):
                match = await self._attendance.end_grace(match)
        except Unavailable:
            return None
        except Exception:
            log.exception("Match %s could not be attended to", match_id)
            return _postponed(match_id, 2**31 - 1, 2**31 - 1, self._now() + _AFTER_A_FAULT)
        due = clocks.due(match, self._core) or self._now()
        if match.computer_to_move:
            if due <= self._now():
                self._computers.play(match_id)
            due = self._now() + clocks.COMPUTER_OVERDUE
        return _postponed(match_id, match.seq, match.setup.revision, due)

    def _is_due(self, match: Match) -> bool:
        due = clocks.due(match, self._core)
        return due is not None and due <= self._now() and not match.computer_to_move

    def _overdue(self, match: Match) -> Change | None:
        if not self._is_due(match) or match.setup.grace_until is not None:
            return None
        if clocks.deadline(match, self._core) is None:
            return referee.expire(match, self._core.now())
        return referee.time_out(match, self._core.now())

    async def _undo_postponements(self) -> None:
        """After the clock is set back, look again at whatever was put off while it was fast."""
        setback, now = self._core.uptime.setback, self._core.now()
        if setback is not None and setback != self._setback and setback.began > now:
            later = update(matches).where(matches.c.due_at > now).values(due_at=now)
            await self._core.db.write(lambda conn: conn.execute(later).close())
            self._push_deadlines(changed_before=None)
        self._setback = setback

    def _push_extended_deadlines(self) -> None:
        outages = self._core.uptime.outages
        if outages is not self._outages and outages:
            self._push_deadlines(changed_before=outages[-1].ended)
        self._outages = outages

    def _push_deadlines(self, changed_before: int | None) -> None:
        for cached in self._cache.watched():
            moved = changed_before is None or cached.match.changed_at < changed_before
            if moved and clocks.deadline(cached.match, self._core) is not None:
                cached.audience.push(cached.match, [], b"[]")


def _postponed(match_id: str, seq: int, revision: int, due: int) -> dict[str, object]:
    return {"of_match": match_id, "seen_seq": seq, "seen_revision": revision, "due_at": due}

"""A tournament's match holds its clock until the players are at the table together."""

from functools import partial

from sqlalchemy import Connection, select, update

from dicehall.core import Core
from dicehall.matches import queries, referee
from dicehall.matches.cache import MatchCache
from dicehall.matches.log import MatchLog
from dicehall.matches.model import Change, Match
from dicehall.storage import after_commit
from dicehall.storage.tables.matches import matches, seats
from dicehall.times import SECOND

TOGETHER = 60 * SECOND
"""Players seen within this long of each other are there together. A look on Monday and another
on Tuesday does not start the clock."""
_NOTED_EVERY = TOGETHER // 4


class Attendance:
    def __init__(self, core: Core, cache: MatchCache, log: MatchLog) -> None:
        self._core = core
        self._cache = cache
        self._log = log
        self._noted: dict[tuple[str, str], int] = {}
        core.jobs.every(_NOTED_EVERY / SECOND, self._note_those_waiting)

    async def arrive(self, match: Match, account_id: str | None) -> Match:
        """Note that this account is at the table, and give the match as it then stands."""
        setup, now = match.setup, self._core.now()
        if setup.grace_until is None or match.ended or account_id not in setup.people:
            return match
        key = setup.id, str(account_id)
        if self._noted.get(key, 0) > now - _NOTED_EVERY:
            return match
        started = await self._core.db.write(partial(self._note, match, key[1], now))
        self._noted[key] = now
        return await self._cache.current(setup.id) if started else match

    async def end_grace(self, match: Match) -> Match:
        """Those who never came forfeit, and the clock starts for the rest."""
        match_id = match.setup.id
        arrivals = await self._core.db.read(lambda conn: _arrivals(conn, match_id))

        def forfeit(match: Match) -> Change | None:
            absent = [
                seat
                for seat, at in arrivals.items()
                if at is None and seat not in match.play.left and not match.streams.rolls[seat]
            ]
            if match.ended or match.setup.grace_until is None or not absent:
                return None
            return referee.no_shows(match, absent, self._core.now())

        if not (await self._log.change(match_id, forfeit)).match.ended:
            await self._core.db.write(lambda conn: self._start_clock(conn, match_id))
        return await self._cache.current(match_id)

    def reseat(self, conn: Connection, match_id: str, seat: int, account_id: str | None) -> None:
        """Give a person's seat in an unfinished match to another account, or to none."""
        if self._revise(conn, match_id):
            this = update(seats).where(seats.c.match_id == match_id, seats.c.seat == seat)
            conn.execute(this.values(account_id=account_id))

    def extend_grace(self, conn: Connection, match_id: str, until: int) -> None:
        """Move the time at which no-shows forfeit, if the clock is still waiting for them."""
        self._revise(conn, match_id, waiting=True, grace_until=until, due_at=self._core.now())

    def _note(self, match: Match, account_id: str, now: int, conn: Connection) -> bool:
        match_id = match.setup.id
        lock = select(matches.c.id).where(matches.c.id == match_id).with_for_update(key_share=True)
        conn.execute(lock).all()
        mine = update(seats).where(seats.c.match_id == match_id, seats.c.account_id == account_id)
        conn.execute(mine.values(arrived_at=now))
        expected = [at for n, at in _arrivals(conn, match_id).items() if n not in match.play.left]
        return all(at and at > now - TOGETHER for at in expected) and self._start_clock(
            conn, match_id
        )

    def _start_clock(self, conn: Connection, match_id: str) -> bool:
        now = self._core.now()
        return self._revise(
            conn, match_id, waiting=True, grace_until=None, clock_from=now, due_at=now
        )

    def _revise(
        self, conn: Connection, match_id: str, waiting: bool = False, **values: object
    ) -> bool:
        this = update(matches).where(matches.c.id == match_id, matches.c.status == "playing")
        if waiting:
            this = this.where(matches.c.grace_until.is_not(None))
        if not conn.execute(this.values(revision=matches.c.revision + 1, **values)).rowcount:
            return False
        after_commit(conn, lambda: self._core.bus.publish("match", {"match": match_id}))
        return True

    async def _note_those_waiting(self) -> None:
        self._noted.clear()
        for cached in self._cache.watched():
            if cached.match.setup.grace_until is not None:
                for account_id in {subscriber.account_id for subscriber in cached.audience}:
                    await self.arrive(cached.match, account_id)


def has_begun(conn: Connection, match_id: str) -> bool:
    """Whether a person has rolled; or, in a match with none, whether anything has."""
    match = queries.load(conn, match_id).match
    people = [n for n, seat in enumerate(match.setup.seats) if seat.kind == "person"]
    return any(match.streams.rolls[n] for n in people or range(len(match.setup.seats)))


def _arrivals(conn: Connection, match_id: str) -> dict[int, int | None]:
    query = select(seats.c.seat, seats.c.arrived_at).where(
        seats.c.match_id == match_id, seats.c.kind == "person"
    )
    return {row.seat: row.arrived_at for row in conn.execute(query.order_by(seats.c.seat))}

"""Holding a match's clock until the players are at the table together.

A tournament's match does so, and one whose last seat is taken while a player is away. With a slow
clock it is enough that each of them has come at some time.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection, select, update

from dicehall.core import Core
from dicehall.matches import channels, clocks, queries, referee
from dicehall.matches.cache import MatchCache
from dicehall.matches.log import MatchLog
from dicehall.matches.model import Change, Match
from dicehall.storage import after_commit
from dicehall.storage.tables.matches import matches, seats
from dicehall.times import SECOND

TOGETHER = 60 * SECOND
"""Players seen within this long of each other are there together. A look on Monday and another
on Tuesday does not start the clock."""
NEARBY = 15 * 60 * SECOND
"""When the grace ends, the clock starts only if all who came were seen this recently."""
AWAITED = 10 * 60 * SECOND
"""Outside a tournament, the clock waits this long for a player, or for a turn if that is longer."""
_NOTED_EVERY = TOGETHER // 4
_AT_ONCE = 500

Arrivals = dict[int, int | None]
"""When each person's seat was last seen at the table, if ever."""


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
        """Those who never came forfeit. The clock starts for the rest, unless they never met."""
        match_id = match.setup.id
        arrivals = await self._core.db.read(lambda conn: _arrivals(conn, match_id))

        def decide(match: Match) -> Change | None:
            now, until = self._core.now(), clocks.no_show_at(match, self._core)
            if match.ended or until is None or until > now:
                return None
            return _when_grace_ends(match, arrivals, now)

        match = (await self._log.change(match_id, decide)).match
        until = clocks.no_show_at(match, self._core)
        awaited = until is not None and until > self._core.now()
        if not match.ended and not (awaited and None in _expected(match, arrivals).values()):
            await self._core.db.write(lambda conn: self._start_clock(conn, match_id))
        return await self._cache.current(match_id)

    def reseat(self, conn: Connection, match_id: str, seat: int, account_id: str | None) -> None:
        """Give a person's seat in an unfinished match to another account, or to none."""
        if self._revise(conn, match_id):
            this = update(seats).where(seats.c.match_id == match_id, seats.c.seat == seat)
            conn.execute(this.values(account_id=account_id))

    def extend_graces(self, conn: Connection, match_ids: Sequence[str], until: int) -> None:
        """Move the time at which no-shows forfeit, where the clock is still waiting for them."""
        ids = sorted(match_ids)
        for start in range(0, len(ids), _AT_ONCE):
            waiting = select(matches.c.id).where(
                matches.c.id.in_(ids[start : start + _AT_ONCE]),
                matches.c.status == "playing",
                matches.c.grace_until.is_not(None),
            )
            locked = conn.scalars(waiting.order_by(matches.c.id).with_for_update(key_share=True))
            if found := locked.all():
                these = update(matches).where(matches.c.id.in_(found))
                values = {"grace_until": until, "due_at": self._core.now()}
                conn.execute(these.values(revision=matches.c.revision + 1, **values))
                after_commit(conn, partial(self._announce, found))

    def _announce(self, match_ids: Sequence[str]) -> None:
        for match_id in match_ids:
            channels.announce_revision(self._core.bus, match_id)

    def _note(self, match: Match, account_id: str, now: int, conn: Connection) -> bool:
        match_id = match.setup.id
        lock = select(matches.c.id).where(matches.c.id == match_id).with_for_update(key_share=True)
        conn.execute(lock).all()
        mine = update(seats).where(seats.c.match_id == match_id, seats.c.account_id == account_id)
        conn.execute(mine.values(arrived_at=now))
        since = now - TOGETHER if _must_meet(match) else 0
        expected = _expected(match, _arrivals(conn, match_id)).values()
        return all(at and at > since for at in expected) and self._start_clock(conn, match_id)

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
        after_commit(conn, partial(self._announce, [match_id]))
        return True

    async def _note_those_waiting(self) -> None:
        self._noted.clear()
        for cached in self._cache.watched():
            if cached.match.setup.grace_until is not None:
                for account_id in cached.audience.able_to_play():
                    await self.arrive(cached.match, account_id)


def hold_for_absent(joined: Change, is_there: Callable[[str], bool], now: int) -> Change:
    """If this change starts the match while a player is away, the clock waits for them."""
    match = joined.match
    setup = match.setup
    if match.status != "playing" or setup.turn_seconds is None or clocks.by_correspondence(match):
        return joined
    just_made = not setup.rated and setup.created_at > now - TOGETHER
    if just_made or all(map(is_there, setup.people)):
        return joined
    held = replace(setup, grace_until=now + max(AWAITED, setup.turn_seconds * SECOND))
    return Change(replace(match, setup=held), joined.events)


def _must_meet(match: Match) -> bool:
    if match.setup.tournament_id is None:
        return clocks.is_short(match)
    return not clocks.by_correspondence(match)


def has_begun(conn: Connection, match_id: str) -> bool:
    """Whether a person has rolled; or, in a match with none, whether anything has."""
    match = queries.load(conn, match_id).match
    people = [n for n, seat in enumerate(match.setup.seats) if seat.kind == "person"]
    return any(match.streams.rolls[n] for n in people or range(len(match.setup.seats)))


def _expected(match: Match, arrivals: Arrivals) -> Arrivals:
    """The people still in the match. One who has rolled has come, even if that went unnoted."""
    return {
        seat: at or (match.rolled_at if match.streams.rolls[seat] else None)
        for seat, at in arrivals.items()
        if seat not in match.play.left
    }


def _when_grace_ends(match: Match, arrivals: Arrivals, now: int) -> Change | None:
    expected = _expected(match, arrivals)
    if match.setup.tournament_id is None:
        under_way = all(match.streams.rolls[seat] for seat in expected)
        return None if under_way else referee.abandon(match, "expired", now)
    absent = [seat for seat, at in expected.items() if at is None]
    came = [at for at in expected.values() if at is not None]
    if clocks.by_correspondence(match):
        if came:  # a seat that has not had a turn yet has missed nothing
            absent = [seat for seat in absent if seat == match.turn]
    elif len(came) > 1 and min(came) <= now - NEARBY:
        return referee.never_met(match, absent, now)
    return referee.no_shows(match, absent, now) if absent else None


def _arrivals(conn: Connection, match_id: str) -> Arrivals:
    query = select(seats.c.seat, seats.c.arrived_at).where(
        seats.c.match_id == match_id, seats.c.kind == "person"
    )
    return {row.seat: row.arrived_at for row in conn.execute(query.order_by(seats.c.seat))}

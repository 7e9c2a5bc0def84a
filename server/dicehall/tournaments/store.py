"""Reading a whole tournament, and locking one for a change."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from sqlalchemy import Connection, bindparam, update

from dicehall.accounts import Caller
from dicehall.core import Core
from dicehall.core.work import Requester
from dicehall.notices import Notices
from dicehall.storage import after_commit
from dicehall.storage.tables.tournaments import tournaments
from dicehall.tournaments import dealing
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.play import TournamentMatches
from dicehall.tournaments.records import find_tournament
from dicehall.tournaments.snapshot import Changes, Snapshot

_SNAPSHOTS_KEPT = 32
# More rows than these are read, and decoded, in the queues for costly work.
_READ_AT_ONCE = 1000
_DECODED_AT_ONCE = 100
_STORE = update(tournaments).where(tournaments.c.id == bindparam("which"))


class Before(NamedTuple):
    """Where a tournament stood when an edit began."""

    status: str
    round: int


class TournamentStore:
    def __init__(self, core: Core, matches: TournamentMatches, notices: Notices) -> None:
        self._core = core
        self._matches = matches
        self._notices = notices
        self._latest: dict[str, Snapshot] = {}  # transactions read it too, in their threads
        self._listeners: list[Callable[[str], None]] = []
        self.in_transaction: list[Callable[[TournamentEdit, Before], object]] = []
        """Each is called as an edit ends, in its transaction, so it must be quick."""
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def on_change(self, listener: Callable[[str], None]) -> None:
        """Call `listener` with a tournament's id whenever this node has committed an edit."""
        self._listeners.append(listener)

    async def snapshot(self, tournament_id: str) -> Snapshot:
        """Readers take turns, so that each change is loaded once however many ask."""
        async with self._loading.setdefault(tournament_id, asyncio.Lock()):
            snapshot = await self._load(tournament_id, self._latest.get(tournament_id))
            self._latest.pop(tournament_id, None)
            self._latest[tournament_id] = snapshot
            if len(self._latest) > _SNAPSHOTS_KEPT:
                del self._latest[next(iter(self._latest))]
            return snapshot

    async def _load(self, tournament_id: str, earlier: Snapshot | None) -> Snapshot:
        db, work = self._core.db, self._core.work
        who = Requester(f"loading:{tournament_id}")

        def read(most: int | None, conn: Connection) -> Snapshot | Changes:
            tournament = find_tournament(conn, tournament_id)
            if earlier and earlier.tournament.version == tournament.version:
                return earlier
            return Changes.read(conn, tournament, earlier, most)

        found = await db.read(partial(read, _READ_AT_ONCE))
        if isinstance(found, Changes) and found.rows >= _READ_AT_ONCE:
            async with work.bulk.turn(who):
                found = await db.read(partial(read, None))
        if isinstance(found, Snapshot):
            return found
        if found.rows + len(found.kept) // 20 <= _DECODED_AT_ONCE:
            return found.applied()
        return await work.compute(found.applied, who)

    @contextmanager
    def edit(
        self,
        conn: Connection,
        tournament_id: str,
        caller: Caller | None = None,
        *,
        invalidates_pairing: bool = True,
    ) -> Iterator[TournamentEdit]:
        """Lock a tournament. On leaving, store it and mark it as due for the director."""
        tournament = find_tournament(conn, tournament_id, lock=True)
        before = Before(tournament.status, tournament.round)
        tournament.version += 1
        now = self._core.now()
        edit = TournamentEdit(
            conn,
            tournament,
            now,
            caller,
            self._matches,
            self._notices,
            invalidates_pairing,
            self._core.uptime,
            self._latest.get(tournament_id),
        )
        yield edit
        tournament.pairing_version += edit.invalidates_pairing
        tournament.due_at = 0
        row = tournament.row()
        conn.execute(_STORE, {"which": row.pop("id"), **row})
        dealing.close_finished(conn, tournament, now)
        for follower in self.in_transaction:
            follower(edit, before)
        for listener in self._listeners:
            after_commit(conn, partial(listener, tournament_id))

"""Reading a whole tournament, and locking one for a change."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from cachetools import LRUCache
from sqlalchemy import Connection, bindparam, update

from dicehall.accounts import Caller
from dicehall.core import Core
from dicehall.notices import Notices
from dicehall.storage import after_commit
from dicehall.storage.tables.tournaments import tournaments
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.play import TournamentMatches
from dicehall.tournaments.records import find_tournament
from dicehall.tournaments.snapshot import Snapshot

_SNAPSHOTS_KEPT = 32
_STORE = update(tournaments).where(tournaments.c.id == bindparam("which"))


class TournamentStore:
    def __init__(self, core: Core, matches: TournamentMatches, notices: Notices) -> None:
        self._core = core
        self._matches = matches
        self._notices = notices
        self._snapshots: LRUCache[str, Snapshot] = LRUCache(_SNAPSHOTS_KEPT)
        self._listeners: list[Callable[[str], None]] = []

    def on_change(self, listener: Callable[[str], None]) -> None:
        """Call `listener` with a tournament's id whenever this node has committed an edit."""
        self._listeners.append(listener)

    async def snapshot(self, tournament_id: str) -> Snapshot:
        earlier = self._snapshots.get(tournament_id)

        def load(conn: Connection) -> Snapshot:
            return Snapshot.load(conn, find_tournament(conn, tournament_id), earlier)

        self._snapshots[tournament_id] = snapshot = await self._core.db.read(load)
        return snapshot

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
        tournament.version += 1
        now = self._core.now()
        edit = TournamentEdit(
            conn, tournament, now, caller, self._matches, self._notices, invalidates_pairing
        )
        yield edit
        tournament.pairing_version += edit.invalidates_pairing
        tournament.due_at = 0
        row = tournament.row()
        conn.execute(_STORE, {"which": row.pop("id"), **row})
        for listener in self._listeners:
            after_commit(conn, partial(listener, tournament_id))

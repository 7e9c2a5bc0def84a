"""Starts tournaments, pairs their entries, makes their matches and tells their watchers.

Every change marks its tournament as due, in the same transaction. Any node may then take it up,
and several may at once: a step is stored only if nothing that it was worked out from has changed.
So a crash loses nothing, and nothing is done twice.
"""

import asyncio
import time
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from sqlalchemy import Connection, select, update

from dicehall.core import Core
from dicehall.pairing.model import Step
from dicehall.storage import after_commit
from dicehall.storage.tables.tournaments import pairings, tournaments
from dicehall.times import from_datetime
from dicehall.tournaments import lifecycle, rounds, views
from dicehall.tournaments.play import TournamentMatches
from dicehall.tournaments.records import Tournament, find_fixtures, find_tournament, in_play
from dicehall.tournaments.store import TournamentStore

_LEAST_REST = 0.05


def topic_of(tournament_id: str) -> str:
    return f"tournament:{tournament_id}"


class Progress(NamedTuple):
    """How far the director has got with a tournament."""

    version: int  # all that follows from this version is done
    due_at: int | None  # when to look again, if nothing changes before then


class Director:
    def __init__(self, core: Core, store: TournamentStore, matches: TournamentMatches) -> None:
        self._core = core
        self._store = store
        self._matches = matches
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._wanted: dict[str, bool] = {}
        store.on_change(self.wake)
        core.jobs.every(1, self._wake_those_due)

    def wake(self, tournament_id: str) -> None:
        """Update a tournament soon. Changes that come in quick succession are taken together."""
        if tournament_id not in self._wanted:
            self._core.jobs.spawn(self._update_while_wanted(tournament_id))
        self._wanted[tournament_id] = True

    async def catch_up(self, tournament_id: str) -> Progress:
        """Do all that follows from the entries, the results and the time."""
        db = self._core.db
        async with self._locks.setdefault(tournament_id, asyncio.Lock()):
            while True:
                tournament, may_step, ready = await db.read(partial(_look, tournament_id))
                await self._matches.carry_out_rulings(tournament_id)
                due_at = _start_time(tournament)
                if _time_to_start(tournament, self._core.now()):
                    await db.write(partial(self._start, tournament_id))
                    continue
                if may_step:
                    snapshot = await self._store.snapshot(tournament_id)
                    seen = snapshot.tournament
                    if not _under_way(seen):
                        continue
                    step = await asyncio.to_thread(snapshot.next_step, self._core.now())
                    if rounds.changes_anything(step, seen):
                        await db.write(partial(self._take, seen, step))
                        continue
                    due_at = step.wake_at
                while ready:
                    ready = await db.write(partial(self._launch, tournament_id))
                return Progress(tournament.version, due_at)

    async def _update_while_wanted(self, tournament_id: str) -> None:
        try:
            while self._wanted[tournament_id]:
                self._wanted[tournament_id] = False
                began = time.perf_counter()
                await self.update(tournament_id)
                # The larger the field, the longer the rest, so that play keeps most of the node.
                await asyncio.sleep(_LEAST_REST + min(3 * (time.perf_counter() - began), 1))
        finally:
            del self._wanted[tournament_id]

    async def _wake_those_due(self) -> None:
        """Find what a timer, a crash or another node has left due."""
        query = select(tournaments.c.id).where(tournaments.c.due_at <= self._core.now())
        due = await self._core.db.read(lambda conn: conn.scalars(query).all())
        for tournament_id in due:
            self.wake(tournament_id)

    async def update(self, tournament_id: str) -> None:
        """Catch up, tell the watchers, and note when the tournament is next due."""
        progress = await self.catch_up(tournament_id)
        topic, message = topic_of(tournament_id), None
        if self._core.bus.joins_nodes or self._core.topics.watched(topic):
            message = await self._message_for_watchers(tournament_id)
        await self._core.db.write(partial(self._record, tournament_id, progress, message))

    async def _message_for_watchers(self, tournament_id: str) -> views.Json | None:
        def untold(conn: Connection) -> tuple[int, views.Json]:
            tournament = find_tournament(conn, tournament_id)
            return tournament.pushed, views.tournament(conn, tournament)

        snapshot = await self._store.snapshot(tournament_id)
        told, state = await self._core.db.read(untold)
        if told >= snapshot.tournament.version:
            return None
        return await asyncio.to_thread(views.push, snapshot, state, told)

    def _record(
        self, tournament_id: str, progress: Progress, message: views.Json | None, conn: Connection
    ) -> None:
        tournament = find_tournament(conn, tournament_id, lock=True)
        told = message["version"] if message else progress.version
        values: views.Json = {"pushed": max(told, tournament.pushed)}
        if message and told > tournament.pushed:
            after_commit(conn, partial(self._core.topics.publish, topic_of(tournament_id), message))
        if tournament.version == progress.version:
            values["due_at"] = progress.due_at
        conn.execute(update(tournaments).where(tournaments.c.id == tournament_id), values)

    def _start(self, tournament_id: str, conn: Connection) -> None:
        with self._store.edit(conn, tournament_id) as edit:
            if _time_to_start(edit.tournament, edit.now):
                lifecycle.start_on_schedule(edit)

    def _take(self, seen: Tournament, step: Step, conn: Connection) -> None:
        if find_tournament(conn, seen.id, lock=True).pairing_version == seen.pairing_version:
            with self._store.edit(conn, seen.id) as edit:
                rounds.take(edit, step)

    def _launch(self, tournament_id: str, conn: Connection) -> bool:
        with self._store.edit(conn, tournament_id, invalidates_pairing=False) as edit:
            return rounds.launch(edit)


def _under_way(tournament: Tournament) -> bool:
    return tournament.status == "running" and not tournament.paused


def _start_time(tournament: Tournament) -> int | None:
    when = tournament.settings.starts_at
    return from_datetime(when) if when and tournament.status == "open" else None


def _time_to_start(tournament: Tournament, now: int) -> bool:
    when = _start_time(tournament)
    return when is not None and when <= now


def _look(tournament_id: str, conn: Connection) -> tuple[Tournament, bool, bool]:
    """The tournament, whether it may have a step to take, and whether it has matches to make."""
    tournament = find_tournament(conn, tournament_id)
    if not _under_way(tournament):
        return tournament, False, False
    ready = find_fixtures(conn, tournament_id, pairings.c.state == "ready", limit=1)
    waits = tournament.stage.format.waits_for_whole_round
    must_wait = waits and find_fixtures(conn, tournament_id, in_play(), limit=1)
    return tournament, not must_wait, bool(ready)

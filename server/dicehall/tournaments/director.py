"""Moves tournaments on: starts them, pairs their rounds, makes their matches, tells their watchers.

Every change marks its tournament as due, in the same transaction. Any node may then take it up,
and several may at once: a step is stored only if nothing that it was worked out from has changed.
So a crash loses nothing, and nothing is done twice.
"""

import asyncio
import time
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from sqlalchemy import Connection, select, update

from dicehall.core import Core
from dicehall.pairing.progress import Step, next_step
from dicehall.storage import after_commit
from dicehall.storage.tables.tournaments import pairings, tournaments
from dicehall.times import from_datetime
from dicehall.tournaments import lifecycle, rounds, views
from dicehall.tournaments.records import Tournament, find_fixtures, find_tournament, in_play

if TYPE_CHECKING:
    from dicehall.tournaments.service import Tournaments

_LEAST_REST = 0.05


def topic_of(tournament_id: str) -> str:
    return f"tournament:{tournament_id}"


class Director:
    def __init__(self, core: Core, service: "Tournaments") -> None:
        self._core = core
        self._service = service
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._wanted: dict[str, bool] = {}
        core.jobs.every(1, self._sweep)

    def wake(self, tournament_id: str) -> None:
        """Attend to a tournament soon. Changes that come thick and fast are taken together."""
        if tournament_id not in self._wanted:
            self._core.jobs.spawn(self._attend_while_wanted(tournament_id))
        self._wanted[tournament_id] = True

    async def steer(self, tournament_id: str) -> int:
        """Do all that follows from the results so far; return the version that it followed from."""
        db = self._core.db
        async with self._locks.setdefault(tournament_id, asyncio.Lock()):
            while True:
                tournament, may_step, ready = await db.read(partial(_look, tournament_id))
                await self._service.play.carry_out_rulings(tournament_id)
                if _time_to_start(tournament, self._core.now()):
                    await db.write(partial(self._start, tournament_id))
                    continue
                if may_step:
                    snapshot = await self._service.snapshot(tournament_id)
                    basis = snapshot.tournament
                    step = await asyncio.to_thread(next_step, snapshot.event, basis.through)
                    if _under_way(basis) and rounds.changes_anything(step, basis):
                        await db.write(partial(self._take, basis, step))
                        continue
                while ready:
                    ready = await db.write(partial(self._launch, tournament_id))
                return tournament.version

    async def _attend_while_wanted(self, tournament_id: str) -> None:
        try:
            while self._wanted[tournament_id]:
                self._wanted[tournament_id] = False
                began = time.perf_counter()
                await self._attend(tournament_id)
                # The larger the field, the longer the rest, so that play keeps most of the node.
                await asyncio.sleep(_LEAST_REST + min(3 * (time.perf_counter() - began), 1))
        finally:
            del self._wanted[tournament_id]

    async def _sweep(self) -> None:
        """Find what a timer, a crash or another node has left due."""
        query = select(tournaments.c.id).where(tournaments.c.due_at <= self._core.now())
        due = await self._core.db.read(lambda conn: conn.scalars(query).all())
        for tournament_id in due:
            self.wake(tournament_id)

    async def _attend(self, tournament_id: str) -> None:
        version = await self.steer(tournament_id)
        topic, message = topic_of(tournament_id), None
        if self._core.bus.joins_nodes or self._core.topics.watched(topic):
            message = await self._news(tournament_id)
        await self._core.db.write(partial(self._settle, tournament_id, version, message))

    async def _news(self, tournament_id: str) -> views.Json | None:
        def untold(conn: Connection) -> tuple[int, views.Json]:
            tournament = find_tournament(conn, tournament_id)
            return tournament.pushed, views.tournament(conn, tournament)

        snapshot = await self._service.snapshot(tournament_id)
        told, state = await self._core.db.read(untold)
        if told >= snapshot.tournament.version:
            return None
        return await asyncio.to_thread(views.push, snapshot, state, told)

    def _settle(
        self, tournament_id: str, steered: int, message: views.Json | None, conn: Connection
    ) -> None:
        tournament = find_tournament(conn, tournament_id, lock=True)
        told = message["version"] if message else steered
        values: views.Json = {"pushed": max(told, tournament.pushed)}
        if message and told > tournament.pushed:
            after_commit(conn, partial(self._core.topics.publish, topic_of(tournament_id), message))
        if tournament.version == steered:
            values["due_at"] = _start_time(tournament)
        conn.execute(update(tournaments).where(tournaments.c.id == tournament_id), values)

    def _start(self, tournament_id: str, conn: Connection) -> None:
        with self._service.docket(conn, tournament_id) as docket:
            if _time_to_start(docket.tournament, docket.now):
                lifecycle.start_on_schedule(docket)

    def _take(self, basis: Tournament, step: Step, conn: Connection) -> None:
        if find_tournament(conn, basis.id, lock=True).basis == basis.basis:
            with self._service.docket(conn, basis.id) as docket:
                rounds.take(docket, step)

    def _launch(self, tournament_id: str, conn: Connection) -> bool:
        with self._service.docket(conn, tournament_id, spoils=False) as docket:
            return rounds.launch(docket)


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
    round_is_open = find_fixtures(conn, tournament_id, in_play(), limit=1)
    return tournament, tournament.knockout or not round_is_open, bool(ready)

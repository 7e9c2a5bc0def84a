"""Starts tournaments, pairs their entries, makes their matches and tells their watchers.

Every change marks its tournament as due, in the same transaction. Any node may then take it up,
and several may at once: a step is stored only if nothing that it was worked out from has changed.
So a crash loses nothing, and nothing is done twice.
"""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from sqlalchemy import Connection, select, update

from dicehall.core import Core
from dicehall.core.work import Requester
from dicehall.pairing.cut import Cut
from dicehall.pairing.model import Step
from dicehall.storage import after_commit
from dicehall.storage.tables.tournaments import tournaments
from dicehall.times import SECOND, from_datetime
from dicehall.tournaments import (
    cuts,
    launching,
    lifecycle,
    round_dates,
    rounds,
    tallies,
    timer,
    views,
)
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.play import TournamentMatches
from dicehall.tournaments.records import Tournament, any_fixture, find_tournament, holding_up
from dicehall.tournaments.store import TournamentStore

_LEAST_REST = 0.05
_LOOK_FOR_DOWNTIME = 15 * SECOND
_FEW_ROWS = 64


def topic_of(tournament_id: str) -> str:
    return f"tournament:{tournament_id}"


class Progress(NamedTuple):
    """How far the director has got with a tournament."""

    version: int  # all that follows from this version is done
    due_at: int | None  # when to look again, if nothing changes before then


class _Look(NamedTuple):
    """What a tournament needs, as far as a few rows tell."""

    tournament: Tournament
    needs_snapshot: bool = False  # to find out whether it has a step to take
    has_step: bool = False  # of a continuous stage, which is worked out where it is stored
    has_matches_to_make: bool = False
    due_at: int | None = None


class Director:
    def __init__(self, core: Core, store: TournamentStore, matches: TournamentMatches) -> None:
        self._core = core
        self._store = store
        self._matches = matches
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._wanted: dict[str, bool] = {}
        store.on_change(self.wake)
        core.jobs.every(1, self._wake_those_due)
        core.uptime.pull_back(tournaments.c.due_at, tournaments.c.status != "open")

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
                look = await db.read(partial(self._look, tournament_id))
                tournament, due_at = look.tournament, look.due_at
                await self._matches.carry_out_rulings(tournament_id)
                if _time_to_start(tournament, self._core.now()):
                    await db.write(partial(self._start, tournament_id))
                    continue
                if look.has_step:
                    await db.write(partial(self._step_continuously, tournament_id))
                    continue
                if look.needs_snapshot:
                    changed, due_at = await self._step(tournament_id)
                    if changed:
                        continue
                if look.has_matches_to_make:
                    await self._make_matches(tournament_id)
                return Progress(tournament.version, due_at)

    def _look(self, tournament_id: str, conn: Connection) -> _Look:
        tournament, now = find_tournament(conn, tournament_id), self._core.now()
        if not _under_way(tournament):
            return _Look(tournament, due_at=_start_time(tournament))
        if tournament.between_stages:
            return _Look(tournament, needs_snapshot=True)
        format = tournament.stage.format
        look = _Look(
            tournament, has_matches_to_make=bool(launching.launchable(conn, tournament_id, 1))
        )
        if format.continuous:
            step = self._continuous_step(conn, tournament)
            was_down = timer.true_end(tournament, self._core.uptime) != timer.ends_at(tournament)
            return look._replace(
                has_step=was_down or rounds.changes_anything(step, tournament),
                due_at=step.wake_at and min(step.wake_at, now + _LOOK_FOR_DOWNTIME),
            )
        if (
            format.waits_for_whole_round
            and not round_dates.next_round_is_due(tournament, now)
            and any_fixture(conn, tournament_id, holding_up())
        ):
            ahead = round_dates.first_not_due(tournament, now)
            return look._replace(due_at=ahead[1] if ahead else None)
        return look._replace(needs_snapshot=True)

    def _continuous_step(self, conn: Connection, tournament: Tournament) -> Step:
        """Its time is up only once it is known that no outage is still to be added."""
        uptime = self._core.uptime
        ends_at = timer.true_end(tournament, uptime)
        assert ends_at is not None
        now = min(self._core.now(), uptime.known_until)
        return tallies.next_step(conn, tournament, ends_at, now)

    def _step_continuously(self, tournament_id: str, conn: Connection) -> None:
        with self._store.edit(conn, tournament_id) as edit:
            tournament = edit.tournament
            if _under_way(tournament) and edit.format.continuous and not tournament.between_stages:
                timer.give_back_downtime(tournament, self._core.uptime)
                step = self._continuous_step(conn, tournament)
                rounds.take(edit, rounds.draft_within(conn, tournament, step))

    async def _step(self, tournament_id: str) -> tuple[bool, int | None]:
        """Take a step if there is one. Says whether to look again now, and otherwise when."""
        snapshot = await self._store.snapshot(tournament_id)
        seen, who = snapshot.tournament, _requester(tournament_id)
        compute = self._core.work.compute
        if seen.between_stages and seen.next_stage and not seen.paused:
            proposed = await compute(partial(cuts.current, snapshot, seen.next_stage), who)
            return await self._cut(seen, proposed), None
        if not _under_way(seen) or seen.stage.format.continuous:
            return True, None
        now = self._core.now()
        draft = await compute(lambda: rounds.draft_from(snapshot, snapshot.next_step(now)), who)
        if not rounds.changes_anything(draft.step, seen):
            return False, draft.step.wake_at
        parts = [partial(rounds.add_rows, rows=rows) for rows in draft.ahead]
        parts.append(partial(rounds.take, draft=draft))
        for number, part in enumerate(parts):
            write = partial(self._if_unchanged, seen.id, seen.pairing_version + number, part)
            if not await self._write(seen.id, write, is_large=len(draft.rows) > _FEW_ROWS):
                break
        return True, None

    async def _cut(self, seen: Tournament, proposed: Cut) -> bool:
        goes_ahead = cuts.may_be_made(seen, proposed)
        if seen.waiting and not goes_ahead:
            return False
        work = partial(cuts.make, proposed=proposed) if goes_ahead else cuts.wait
        await self._core.db.write(partial(self._if_unchanged, seen.id, seen.pairing_version, work))
        return True

    async def _make_matches(self, tournament_id: str) -> None:
        launch, more = partial(self._launch, tournament_id), False
        while more := await self._write(tournament_id, launch, is_large=more):
            pass

    async def _write(
        self, tournament_id: str, work: Callable[[Connection], bool], *, is_large: bool
    ) -> bool:
        if not is_large:
            return await self._core.db.write(work)
        async with self._core.work.bulk.turn(_requester(tournament_id)):
            return await self._core.db.write(work)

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
        push = partial(views.push, snapshot, state, told)
        return await self._core.work.compute(push, Requester(f"standings:{tournament_id}"))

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

    def _if_unchanged(
        self,
        tournament_id: str,
        pairing_version: int,
        work: Callable[[TournamentEdit], None],
        conn: Connection,
    ) -> bool:
        if find_tournament(conn, tournament_id, lock=True).pairing_version != pairing_version:
            return False
        with self._store.edit(conn, tournament_id) as edit:
            work(edit)
        return True

    def _launch(self, tournament_id: str, conn: Connection) -> bool:
        with self._store.edit(conn, tournament_id, invalidates_pairing=False) as edit:
            return launching.launch(edit)


def _under_way(tournament: Tournament) -> bool:
    return tournament.status == "running" and not tournament.paused


def _start_time(tournament: Tournament) -> int | None:
    when = tournament.settings.starts_at
    return from_datetime(when) if when and tournament.status == "open" else None


def _time_to_start(tournament: Tournament, now: int) -> bool:
    when = _start_time(tournament)
    return when is not None and when <= now


def _requester(tournament_id: str) -> Requester:
    """What follows from a stored change is the server's own work, which is never refused."""
    return Requester(f"pairing:{tournament_id}")

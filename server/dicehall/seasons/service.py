"""The way in to seasons: one to read, or one locked for a change."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from cachetools import LRUCache
from sqlalchemy import Connection, func, insert, select, update

from dicehall.accounts import Caller
from dicehall.core import Core
from dicehall.errors import Conflict, Unavailable
from dicehall.ids import new_id
from dicehall.seasons import editing, records, table
from dicehall.seasons.editing import View
from dicehall.seasons.records import Event, Season
from dicehall.seasons.requests import MAX_SEASONS, SeasonSettings
from dicehall.seasons.roster import Roster
from dicehall.seasons.table import Placing
from dicehall.storage.database import Work
from dicehall.storage.tables.seasons import seasons
from dicehall.tournaments import Tournaments

_ROWS_KEPT = 100_000
_STORED_AT_ONCE = 2000
_ATTEMPTS = 50


class _Outdated(Exception):
    """The season has changed since it was read."""


class Seasons:
    """The table is never stored, so it follows every correction to an event."""

    def __init__(self, core: Core, tournaments: Tournaments) -> None:
        self._core = core
        self._tournaments = tournaments
        self._views: LRUCache[str, View] = LRUCache(_ROWS_KEPT, _size)
        self._placings: LRUCache[tuple[str, int], list[Placing]] = LRUCache(
            _ROWS_KEPT, lambda placed: len(placed) + 10
        )

    def create(self, conn: Connection, caller: Caller, settings: SeasonSettings) -> Season:
        own = select(func.count()).where(seasons.c.account_id == caller.account.id)
        if conn.execute(own).scalar_one() >= MAX_SEASONS:
            raise Conflict(f"An account organises at most {MAX_SEASONS} seasons. Delete one first.")
        season = Season(new_id(), caller.account.id, settings, 0, self._core.now())
        row = {"id": season.id, "account_id": season.account_id, "created_at": season.created_at}
        row |= {"settings": settings.model_dump_json(), "visibility": settings.visibility}
        conn.execute(insert(seasons), row | {"version": 0})
        return season

    async def view(self, season_id: str, viewer: str | None) -> View:
        def head(conn: Connection) -> tuple[Season, list[Event]]:
            return records.find_season(conn, season_id, viewer), records.find_events(
                conn, season_id
            )

        season, events = await self._core.db.read(head)
        known = self._views.get(season_id)
        if known and (known.season.version, known.events) == (season.version, events):
            return known
        placed = {event.id: await self._placed(event) for event in events if event.counts}
        async with self._core.work.bulk.turn():
            stored = await self._core.db.read(lambda conn: records.load(conn, season_id, events))

        def work_out() -> View:
            roster = Roster(stored)
            return View(season, events, roster, table.rank(season.settings, roster, placed))

        self._views[season_id] = view = await self._core.work.compute(work_out)
        return view

    async def _placed(self, event: Event) -> list[Placing]:
        if (placed := self._placings.get((event.id, event.version))) is None:
            snapshot = await self._tournaments.ranked(event.id)
            placed = await self._core.work.compute(partial(table.placings, snapshot))
            self._placings[event.id, snapshot.tournament.version] = placed
        return placed

    async def change(
        self,
        season_id: str,
        caller: Caller,
        work: Callable[[Connection, View], Any],
        *,
        commit: Callable[[Work[Any]], Awaitable[Any]] | None = None,
        or_member: str | None = None,
    ) -> Any:
        """Do `work` for the organiser, or for the account of the member `or_member`.

        The members are worked out before the lock is taken, and again if that proves out of date.
        """
        for _ in range(_ATTEMPTS):
            view = await self.view(season_id, caller.account.id)
            own = view.roster.accounts.get(or_member or "") == caller.account.id
            if not (own and caller.may("play")):
                editing.check_organiser(view.season, caller)
            try:
                async with self._core.work.bulk.turn():
                    if len(view.roster.unstored_links) > _STORED_AT_ONCE:
                        await self._core.db.write(partial(_locked, view, None))
                    else:
                        return await (commit or self._core.db.write)(partial(_locked, view, work))
            except _Outdated:
                continue
        raise Unavailable("The season is changing too fast. Try again.")


def _locked(view: View, work: Callable[[Connection, View], Any] | None, conn: Connection) -> Any:
    """Store who was found to be who, or a part of that if it is much, and then do any `work`."""
    season, roster = view.season, view.roster
    unchanged = update(seasons).filter_by(id=season.id, version=season.version)
    if not conn.execute(unchanged.values(version=season.version + 1)).rowcount:
        raise _Outdated
    part = dict(list(roster.unstored_links.items())[:_STORED_AT_ONCE])
    editing.store_members(conn, season.id, [m for m in roster.unstored_members if m.id in part])
    editing.store_links(conn, season.id, part)
    editing.drop_links(conn, roster.dead_links)
    return work and work(conn, view)


def _size(view: View) -> int:
    return min(_ROWS_KEPT, len(view.roster.links) + len(view.roster.members) + 100)

"""The one way in which a match changes: decide, commit, and only then show."""

from collections.abc import Callable
from functools import partial

import orjson
from sqlalchemy import Connection

from dicehall.core import Core
from dicehall.errors import Problem
from dicehall.matches.cache import Cache, Live
from dicehall.matches.ledger import Ledger, check_revision
from dicehall.matches.model import Change, Match
from dicehall.storage.database import Work
from dicehall.storage.writer import Overtaken

Decide = Callable[[Match], Change | None]
"""Pure, because it is asked again if another change gets in first. None means no change."""


class MatchLog:
    def __init__(self, core: Core, cache: Cache, ledger: Ledger) -> None:
        self._core = core
        self._cache = cache
        self._ledger = ledger
        self.observers: list[Callable[[Match], object]] = []
        """Called on the committing node when a match is made, or its seats or status change."""
        self.on_computer_turn: Callable[[str], object] = lambda _: None

    async def change(self, match_id: str, decide: Decide) -> Change:
        async with self._cache.live(match_id) as live:
            certain = not self._core.db.shared
            while True:
                if live.stale:
                    await live.refresh()
                    certain = True
                before = live.match
                try:
                    change = decide(before)
                except Problem:
                    if certain:
                        raise
                    change = None
                if change is not None and await self._commit(live, before, change):
                    self._show(live, before, change)
                    return change
                if change is None and certain:
                    return Change(before, [])
                # Another node got there first, or may have: refuse nothing on a stale copy.
                live.stale = True

    async def _commit(self, live: Live, before: Match, change: Change) -> bool:
        match, events = change
        row = (live.id, events[0]["seq"], match.changed_at, orjson.dumps(events).decode())
        also = self._ledger.entries(before, change)
        if before.setup.tournament_id is not None and _revisable(before):
            also = partial(_if_unrevised, before, also)
        try:
            await self._core.writer.append(row, also)
        except Overtaken:
            return False
        except BaseException:
            live.stale = True  # it may have been stored all the same
            raise
        return True

    def _show(self, live: Live, before: Match, change: Change) -> None:
        match, events = change
        live.advance(match, events)
        reseated = match.setup is not before.setup
        if self._core.bus.joins_nodes:
            hint = {
                "match": live.id,
                "at": match.changed_at,
                "events": None if reseated else events,
            }
            self._core.bus.tell_others("match", hint)
        if reseated or match.status != before.status:
            self.observe(match)
        if match.computer_to_move:
            self.on_computer_turn(live.id)

    def observe(self, match: Match) -> None:
        for observer in self.observers:
            observer(match)


def _revisable(match: Match) -> bool:
    """Whether something outside the log could still change who may do what."""
    setup = match.setup
    claimable = any(seat.kind == "person" and seat.label for seat in setup.seats)
    return claimable or setup.grace_until is not None


def _if_unrevised(match: Match, also: Work[None] | None, conn: Connection) -> None:
    check_revision(match.setup, conn)
    if also is not None:
        also(conn)

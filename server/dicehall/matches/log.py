"""The one way in which a match changes: decide, commit, and only then show."""

from collections.abc import Callable

import orjson

from dicehall.core import Core
from dicehall.errors import Problem
from dicehall.matches.cache import MatchCache
from dicehall.matches.cached import CachedMatch
from dicehall.matches.effects import MatchEffects
from dicehall.matches.length import within_limit
from dicehall.matches.model import Change, Match
from dicehall.storage.changes import Overtaken

Decide = Callable[[Match], Change | None]
"""Pure, because it is asked again if another change gets in first. None means no change."""


class MatchLog:
    def __init__(self, core: Core, cache: MatchCache, effects: MatchEffects) -> None:
        self._core = core
        self._cache = cache
        self._effects = effects
        self.on_computer_turn: Callable[[str], object] = lambda _: None

    async def change(self, match_id: str, decide: Decide) -> Change:
        async with self._cache.entry(match_id) as cached:
            certain = not self._core.db.shared
            while True:
                if cached.stale:
                    await cached.refresh()
                    certain = True
                before = cached.match
                try:
                    change = decide(before)
                except Problem:
                    if certain:
                        raise
                    change = None
                if change is not None:
                    change = within_limit(change)
                    if await self._commit(cached, before, change):
                        self._show(cached, before, change)
                        return change
                elif certain:
                    return Change(before, [])
                # Another node got there first, or may have: refuse nothing on a stale copy.
                cached.stale = True

    async def _commit(self, cached: CachedMatch, before: Match, change: Change) -> bool:
        match, events = change
        row = (cached.id, events[0]["seq"], match.changed_at, orjson.dumps(events).decode())
        try:
            await self._core.writer.append(row, self._effects.of(before, change))
        except Overtaken:
            return False
        except BaseException:
            cached.stale = True  # it may have been stored all the same
            raise
        return True

    def _show(self, cached: CachedMatch, before: Match, change: Change) -> None:
        match, events = change
        cached.advance(match, events)
        if self._core.bus.joins_nodes:
            self._cache.tell_others(before, change, orjson.dumps(events))
        if match.computer_to_move:
            self.on_computer_turn(cached.id)

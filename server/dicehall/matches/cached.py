"""One match in memory, and the right to change it."""

import asyncio
from typing import Protocol

from dicehall.core import Core
from dicehall.games.base import Json
from dicehall.matches import loading
from dicehall.matches.audience import Audience
from dicehall.matches.model import Match


class Holder(Protocol):
    """What a match needs from the cache that holds it."""

    core: Core
    presence_changed: set[str]

    def set_aside(self, cached: "CachedMatch") -> None: ...


class CachedMatch:
    """One match in memory. `async with` gives the sole right to advance it."""

    __slots__ = ("_cache", "_lock", "audience", "id", "known", "stale", "users")

    def __init__(self, cache: Holder, match_id: str) -> None:
        self._cache = cache
        self._lock = asyncio.Lock()
        self.id = match_id
        self.audience = Audience(cache.core)
        self.known: Match | None = None
        self.stale = True
        """The database may know more than `known` does."""
        self.users = 0

    @property
    def match(self) -> Match:
        assert self.known is not None
        return self.known

    async def __aenter__(self) -> "CachedMatch":
        self.users += 1
        try:
            await self._lock.acquire()
        except asyncio.CancelledError:
            self.users -= 1
            self.release()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._lock.release()
        self.users -= 1
        self.release()

    def is_behind(self, revision: int, last_change: int) -> bool:
        """Whether the database, which has these, may know more."""
        known = self.known
        if self.stale or known is None:
            return True
        return last_change > known.seq or revision > known.setup.revision

    def release(self) -> None:
        """Let the cache evict this match, unless someone is using or watching it."""
        if not self.users and not self.audience:
            self._cache.set_aside(self)

    def advance(self, match: Match, events: list[Json]) -> None:
        """Take a committed change, and push it."""
        before, self.known = self.known, match
        self.audience.push(match, events)
        if before is not None and before.setup is not match.setup and self.audience:
            self.audience.reseat(match)
            self._cache.presence_changed.add(self.id)

    async def refresh(self) -> None:
        known, self.stale = self.known, False
        try:
            match, news = await loading.load(self._cache.core, self.id, known)
        except BaseException:
            self.stale = True
            raise
        if known is None or news or match.setup != known.setup:
            self.advance(match, news)

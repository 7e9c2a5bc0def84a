"""One match in memory, and the right to change it."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from typing import Protocol

import orjson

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

    async def refreshed(self, cached: "CachedMatch") -> None: ...


class CachedMatch:
    """Only one user at a time may advance it: between `take` and `give_back`, or `async with`."""

    __slots__ = ("_cache", "_waiting", "audience", "id", "known", "stale", "users")

    def __init__(self, cache: Holder, match_id: str) -> None:
        self._cache = cache
        self._waiting: list[Callable[[], None]] = []
        self.id = match_id
        self.audience = Audience(cache.core)
        self.known: Match | None = None
        self.stale = True
        """The database may know more than `known` does."""
        self.users = 0
        """The one that has the match, and those that wait for it."""

    @property
    def match(self) -> Match:
        assert self.known is not None
        return self.known

    def take(self) -> bool:
        """Whether the caller has the match now. If not, it must call `when_free` at once."""
        self.users += 1
        return self.users == 1

    def when_free(self, proceed: Callable[[], None]) -> None:
        self._waiting.append(proceed)

    def give_back(self) -> None:
        self.users -= 1
        if self.users:
            # In an empty context, or the next user's work would count as this one's.
            asyncio.get_running_loop().call_soon(self._waiting.pop(0), context=Context())
        else:
            self.release()

    async def __aenter__(self) -> "CachedMatch":
        if not self.take():
            turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
            self.when_free(lambda: self.give_back() if turn.cancelled() else turn.set_result(None))
            try:
                await turn
            except asyncio.CancelledError:
                if not turn.cancelled():  # its turn came in the same instant
                    self.give_back()
                raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self.give_back()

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

    def advance(self, match: Match, events: list[Json], logged: bytes = b"") -> None:
        """Take a committed change, and push it. `logged` saves serialising the events again."""
        before, self.known = self.known, match
        self.audience.push(match, events, logged or orjson.dumps(events))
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
        await self._cache.refreshed(self)

"""The matches that a node holds in memory, and how they keep up with the database."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterable
from functools import partial

from dicehall import metrics
from dicehall.bus import Message
from dicehall.core import Core
from dicehall.games.base import Json
from dicehall.matches import queries
from dicehall.matches.audience import Audience
from dicehall.matches.model import Match

_CHECKED_AT_ONCE = 500


class Live:
    """One match in memory. `async with` gives the sole right to advance it."""

    __slots__ = ("_cache", "_lock", "audience", "id", "known", "stale", "users")

    def __init__(self, cache: "Cache", match_id: str) -> None:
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

    async def __aenter__(self) -> "Live":
        self.users += 1
        try:
            await self._lock.acquire()
        except asyncio.CancelledError:
            self.users -= 1
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._lock.release()
        self.users -= 1
        self.release()

    def release(self) -> None:
        """Leave the cache if there is nothing more to come and nobody to tell."""
        if not self.users and (self.known is None or self.known.ended) and not self.audience:
            self._cache.drop(self)

    def advance(self, match: Match, events: list[Json]) -> None:
        """Take a committed change, and push it."""
        before, self.known = self.known, match
        self.audience.push(match, events)
        if before is not None and before.setup is not match.setup and self.audience:
            self.audience.reseat(match)
            self._cache.changed_hands.add(self.id)

    async def refresh(self) -> None:
        known, self.stale = self.known, False
        try:
            match, news = await self._cache.core.db.read(
                lambda conn: queries.load(conn, self.id, known)
            )
        except BaseException:
            self.stale = True
            raise
        if known is None or news or match.setup != known.setup:
            self.advance(match, news)


class Cache:
    def __init__(self, core: Core) -> None:
        self.core = core
        self._lives: OrderedDict[str, Live] = OrderedDict()
        self.changed_hands: set[str] = set()
        """Matches whose audience or seats have changed, for `Presence` to look at."""
        core.bus.listen("match", self._hinted)
        core.jobs.every(1, self._check)

    def __len__(self) -> int:
        return len(self._lives)

    def live(self, match_id: str) -> Live:
        """The match's entry, for use in `async with`. A new one is stale, and knows nothing."""
        if (live := self._lives.get(match_id)) is None:
            live = self._lives[match_id] = Live(self, match_id)
        else:
            self._lives.move_to_end(match_id)
        return live

    def peek(self, match_id: str) -> Live | None:
        return self._lives.get(match_id)

    def watched(self) -> list[Live]:
        return [live for live in self._lives.values() if live.audience]

    def adopt(self, match: Match) -> None:
        """Hold a match that this node has just made."""
        if match.setup.id not in self._lives:
            live = self.live(match.setup.id)
            live.known, live.stale = match, False

    def drop(self, live: Live) -> None:
        if self._lives.get(live.id) is live:
            del self._lives[live.id]

    async def current(self, match_id: str) -> Match:
        """The match with every change that has been committed, on any node."""
        async with self.live(match_id) as live:
            if live.stale or self.core.db.shared:
                await live.refresh()
            return live.match

    async def reread(self, lives: Iterable[Live]) -> None:
        """Read again those that are watched. The others can wait until they are wanted."""
        lives = list(lives)
        for live in lives:
            live.stale = True
        for live in lives:
            if live.audience:
                async with live:
                    if live.stale:
                        await live.refresh()

    async def renamed(self, account_id: str) -> None:
        await self.reread(
            live
            for live in self._lives.values()
            if live.known is None or account_id in live.known.setup.named
        )

    def _hinted(self, hint: Message) -> None:
        """Another node's change, with its events if it was a plain move; or news of a revision."""
        if (live := self._lives.get(hint["match"])) is None:
            return
        events = hint.get("events")
        known = None if live.users or live.stale else live.known
        if events and known is not None and events[0]["seq"] == known.seq + 1:
            live.advance(known.after_all(events, hint["at"]), events)
            live.release()
        elif not events or live.known is None or events[-1]["seq"] > live.known.seq:
            live.stale = True
            self.core.jobs.spawn(self._catch_up(live))

    async def _catch_up(self, live: Live) -> None:
        async with live:
            if live.stale and live.audience:
                await live.refresh()

    async def _check(self) -> None:
        """Trim the cache, and find the changes whose hints were lost."""
        self._trim()
        metrics.MATCHES.set(len(self._lives))
        if not self.core.db.shared:
            await self.reread(live for live in self._lives.values() if live.stale and live.audience)
            return
        watched = self.watched()
        for start in range(0, len(watched), _CHECKED_AT_ONCE):
            lives = {live.id: live for live in watched[start : start + _CHECKED_AT_ONCE]}
            heads = await self.core.db.read(partial(queries.read_heads, match_ids=list(lives)))
            for match_id, revision, last_change in heads:
                live = lives[match_id]
                if (
                    live.stale
                    or last_change > live.match.seq
                    or revision > live.match.setup.revision
                ):
                    live.stale = True
                    self.core.jobs.spawn(self._catch_up(live))

    def _trim(self) -> None:
        excess = len(self._lives) - self.core.settings.cached_matches
        if excess > 0:
            idle = [live for live in self._lives.values() if not live.users and not live.audience]
            for live in idle[:excess]:
                self.drop(live)

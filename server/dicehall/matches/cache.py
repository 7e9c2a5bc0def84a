"""The matches that a node holds in memory, and how they keep up with the database."""

from collections.abc import Iterable, Sequence
from functools import partial

import orjson
from cachetools import FIFOCache

from dicehall import metrics
from dicehall.bus import Message
from dicehall.core import Core
from dicehall.errors import Unavailable
from dicehall.matches import channels, queries
from dicehall.matches.cached import CachedMatch
from dicehall.matches.following import Following
from dicehall.matches.model import Change, Match


class MatchCache:
    def __init__(self, core: Core) -> None:
        self.core = core
        self._in_use: dict[str, CachedMatch] = {}
        """Being changed, read or watched, so never evicted."""
        self._idle: FIFOCache[str, CachedMatch] = FIFOCache(core.settings.cached_matches)
        """A match leaves while it is in use, so the first to go is the least recently used."""
        self.presence_changed: set[str] = set()
        """Matches whose audience or seats have changed, for `Presence` to look at."""
        self._joins_nodes = core.bus.joins_nodes
        self._may_fall_behind = core.db.shared or self._joins_nodes
        """Even a lone node can, since PostgreSQL may finish a commit that the node has given up."""
        self.following = Following(core, self._fell_behind)
        core.bus.listen("match", self._hinted)
        core.jobs.every(1, self._check)

    def __len__(self) -> int:
        return len(self._in_use) + len(self._idle)

    def entry(self, match_id: str) -> CachedMatch:
        """The match's entry, to use at once in `async with`. A new one knows nothing yet."""
        if (cached := self._in_use.get(match_id)) is None:
            cached = self._idle.pop(match_id, None) or CachedMatch(self, match_id)
            self._in_use[match_id] = cached
        return cached

    def peek(self, match_id: str) -> CachedMatch | None:
        return self._in_use.get(match_id) or self._idle.get(match_id)

    def watched(self) -> list[CachedMatch]:
        return [cached for cached in self._in_use.values() if cached.audience]

    def adopt(self, match: Match) -> None:
        """Hold a match that this node has just made."""
        if self.peek(match.setup.id) is None:
            cached = self._idle[match.setup.id] = CachedMatch(self, match.setup.id)
            cached.known, cached.stale = match, False
            if self._joins_nodes:
                self.following.expect_use(cached.id)

    async def follow(self, cached: CachedMatch) -> None:
        """Hear a held match's moves until it is set aside. Read it after this, to miss none."""
        if self._may_fall_behind:
            await self.following.hear_moves(cached)

    async def refreshed(self, cached: CachedMatch) -> None:
        """A copy that has just been read is of use once it is known who is at its table."""
        if self._joins_nodes:
            await self.following.learn_presence(cached)

    def set_aside(self, cached: CachedMatch) -> None:
        """Keep a match that nobody is using only if there is more to come."""
        self._in_use.pop(cached.id, None)
        if cached.known is None or cached.known.ended:
            self._idle.pop(cached.id, None)
        else:
            self._idle[cached.id] = cached
        if self._may_fall_behind:
            self.following.set_aside(cached.id, kept=cached.id in self._idle)

    async def current(self, match_id: str) -> Match:
        """The match with every change that has been committed, on any node."""
        async with self.entry(match_id) as cached:
            if cached.stale or self.core.db.shared:
                await cached.refresh()
            return cached.match

    async def all_current(self, match_ids: Sequence[str]) -> list[Match]:
        """`current` for each, but one read finds those that are up to date as they are."""
        found: dict[str, Match] = {}
        if self.core.db.shared:
            heads = await self.core.db.read(partial(queries.read_heads, match_ids=match_ids))
            for match_id, revision, last_change in heads:
                cached = self.peek(match_id)
                if cached and not cached.is_behind(revision, last_change):
                    found[match_id] = cached.match
                elif self._joins_nodes:  # so that the other nodes are asked about all at once
                    self.following.expect_use(match_id)
        return [found.get(match_id) or await self.current(match_id) for match_id in match_ids]

    async def reread(self, entries: Iterable[CachedMatch]) -> None:
        """Read again those that are watched. The others can wait until they are wanted."""
        entries = list(entries)
        for cached in entries:
            cached.stale = True
        for cached in entries:
            if cached.audience:
                await self._catch_up(cached.id)

    async def renamed(self, account_id: str) -> None:
        await self.reread(
            cached
            for cached in (*self._in_use.values(), *self._idle.values())
            if cached.known is None or account_id in cached.known.setup.named
        )

    def tell_others(self, before: Match, change: Change, logged: bytes) -> None:
        """Pass on a committed change, whose events are `logged` as JSON, to the other nodes."""
        match = change.match
        events = orjson.Fragment(logged) if match.setup is before.setup else None
        hint = {"match": match.setup.id, "at": match.changed_at, "events": events}
        self.core.bus.tell_others("match", hint, channels.for_audience(match.setup.id))

    def _hinted(self, hint: Message) -> None:
        """Another node's change, with its events if it was a plain move; or news of a revision."""
        if (cached := self.peek(hint["match"])) is None:
            return
        events = hint.get("events")
        known = None if cached.users or cached.stale else cached.known
        if events and known is not None and events[0]["seq"] == known.seq + 1:
            cached.advance(known.after_all(events, hint["at"]), events)
            cached.release()
        elif not events or cached.known is None or events[-1]["seq"] > cached.known.seq:
            self._fell_behind(cached)

    def _fell_behind(self, cached: CachedMatch) -> None:
        cached.stale = True
        self.core.jobs.spawn(self._catch_up(cached.id))

    async def _catch_up(self, match_id: str) -> None:
        if (cached := self._in_use.get(match_id)) is not None:
            async with cached:
                if cached.stale and cached.audience:
                    try:
                        await cached.refresh()
                    except Unavailable:
                        self.following.checks.in_doubt = True
                        raise

    async def _check(self) -> None:
        metrics.MATCHES.set(len(self))
        if self._may_fall_behind:
            self.following.expire(self.peek)
            await self.following.checks.run()
        else:  # only a failed commit or read can have left one behind
            await self.reread(
                each for each in self._in_use.values() if each.stale and each.audience
            )

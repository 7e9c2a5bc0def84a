"""Which matches a node hears of from the other nodes, and for how long."""

import time
from collections.abc import Callable
from itertools import takewhile

from dicehall.core import Core
from dicehall.matches import channels
from dicehall.matches.cached import CachedMatch
from dicehall.matches.checks import Checks
from dicehall.matches.presence_elsewhere import PresenceElsewhere

FRESH_SECONDS = 60.0
"""A match that has no audience here goes stale after this long. Until then the node follows who
is at its table, which a move may need to know."""


class Following:
    def __init__(self, core: Core, behind: Callable[[CachedMatch], None]) -> None:
        self._bus = core.bus
        self._moves: dict[str, CachedMatch] = {}
        self._fresh_until: dict[str, float] = {}
        """For matches that are not in use, the soonest first."""
        self.elsewhere = PresenceElsewhere(core)
        self.checks = Checks(core, self._moves, behind)

    async def hear_moves(self, cached: CachedMatch) -> None:
        channel = channels.for_audience(cached.id)
        if cached.id not in self._moves:
            self._moves[cached.id] = cached
            self._bus.follow(channel)
        await self._bus.in_effect(channel)

    async def learn_presence(self, cached: CachedMatch) -> None:
        if not cached.match.ended or cached.id in self._moves:
            self.elsewhere.follow(cached.id)
            await self.elsewhere.known(cached.id)

    def expect_use(self, match_id: str) -> None:
        """Begin to learn who is at the table, without waiting."""
        self.elsewhere.follow(match_id)
        self._keep_fresh(match_id)

    def set_aside(self, match_id: str, *, kept: bool) -> None:
        if self._moves.pop(match_id, None) is not None:
            self._bus.unfollow(channels.for_audience(match_id))
        if kept and self._bus.joins_nodes:
            self._keep_fresh(match_id)
        else:
            self._fresh_until.pop(match_id, None)
            self.elsewhere.unfollow(match_id)

    def expire(self, peek: Callable[[str], CachedMatch | None]) -> None:
        """Stop following the tables whose time is up, unless they are in use again."""
        now = time.monotonic()
        for match_id in list(takewhile(lambda m: self._fresh_until[m] <= now, self._fresh_until)):
            del self._fresh_until[match_id]
            if (cached := peek(match_id)) is not None:
                if cached.users or cached.audience:
                    continue
                cached.stale = True
            self.elsewhere.unfollow(match_id)

    def _keep_fresh(self, match_id: str) -> None:
        if match_id not in self._fresh_until:
            self._fresh_until[match_id] = time.monotonic() + FRESH_SECONDS

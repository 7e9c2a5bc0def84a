"""Who is at each table. It lives only in memory and on the bus, and never moves `seq`."""

from collections.abc import Callable
from itertools import count

import orjson

from dicehall.bus import Message
from dicehall.core import Core
from dicehall.errors import Unavailable
from dicehall.games.base import Json
from dicehall.matches import channels
from dicehall.matches.cache import MatchCache
from dicehall.matches.model import Setup
from dicehall.matches.presence_elsewhere import Report

_TICK = 0.25


class Presence:
    def __init__(self, core: Core, cache: MatchCache) -> None:
        self._bus = core.bus
        self._peers = core.peers
        self._cache = cache
        self._elsewhere = cache.following.elsewhere
        self._versions = count(1)
        self.listeners: list[Callable[[set[str]], object]] = []
        """Each is given the matches that someone has come to or gone from, on any node."""
        core.bus.answer("presence", lambda question: self._report(question["match"]))
        core.jobs.every(_TICK, self._tick)

    async def read(self, setup: Setup) -> Json:
        """`of`, for any match. A node forgets one that has ended as soon as it has read it."""
        if not self._bus.joins_nodes:
            return self.of(setup)
        async with self._cache.entry(setup.id):
            self._elsewhere.follow(setup.id)
            await self._elsewhere.known(setup.id)
            return self.of(setup)

    async def confirm(self, setup: Setup) -> None:
        """Before an absence is held against anyone: ask every node, or raise `Unavailable`."""
        if self._bus.joins_nodes:
            async with self._cache.entry(setup.id):
                self._elsewhere.follow(setup.id)
                if not (await self._elsewhere.ask(setup.id) and self._peers.hears_all()):
                    raise Unavailable("The server cannot tell just now who is at the table.")

    def of(self, setup: Setup) -> Json:
        """For a match that this node pushes, or has just read and that has not ended."""
        reports = [self._here(setup.id), *self._elsewhere.reports(setup.id)]
        seated = {account_id for report in reports for account_id in report.seated}
        return {
            "present": [
                seat.kind in ("bot", "roster")
                or (seat.kind == "person" and seat.account_id in seated)
                for seat in setup.seats
            ],
            "spectators": sum(report.spectators for report in reports),
        }

    def is_at_table(self, match_id: str, account_id: str) -> bool:
        """It works on copies, so a transaction may ask from its own thread."""
        cached = self._cache.peek(match_id)
        for subscriber in cached.audience if cached else ():
            if subscriber.account_id == account_id and subscriber.may_play:
                return True
        return any(account_id in report.seated for report in self._elsewhere.reports(match_id))

    def _here(self, match_id: str) -> Report:
        cached = self._cache.peek(match_id)
        if cached is None or not cached.audience:
            return Report([], 0)
        people = cached.match.setup.people
        # An account counts once, however many sockets it has.
        viewers = {subscriber.account_id or subscriber for subscriber in cached.audience}
        players = cached.audience.able_to_play()
        seated = [account_id for account_id in people if account_id in players]
        return Report(seated, len(viewers) - len(seated))

    async def _tick(self) -> None:
        changed, self._cache.presence_changed = self._cache.presence_changed, set()
        if self._bus.joins_nodes:
            for match_id in changed:
                report = self._report(match_id)
                self._bus.tell_others("presence", report, channels.for_presence(match_id))
            self._elsewhere.tick()
            changed, self._elsewhere.changed = changed | self._elsewhere.changed, set()
        for listener in self.listeners:
            listener(changed)
        for match_id in changed:
            if (cached := self._cache.peek(match_id)) is not None and cached.audience:
                message = {"type": "presence", "match": match_id, **self.of(cached.match.setup)}
                cached.audience.announce(orjson.dumps(message))

    def _report(self, match_id: str) -> Message:
        seated, spectators, _ = self._here(match_id)
        report = seated, spectators, next(self._versions)
        return {"node": self._bus.node, "match": match_id, "report": report}

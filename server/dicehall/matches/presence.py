"""Who is at each table. It lives only in memory and on the bus, and never moves `seq`."""

import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import orjson

from dicehall.bus import Message
from dicehall.core import Core
from dicehall.games.base import Json
from dicehall.ids import new_id
from dicehall.matches.cache import MatchCache
from dicehall.matches.model import Setup

_TICK = 0.25
_REPEATED_EVERY = 20
"""Ticks. On every tick a node reports a share of its tables again, since the bus may lose news."""
_FORGOTTEN_AFTER = 3 * _REPEATED_EVERY * _TICK


class _Report(NamedTuple):
    """One node's view of one table."""

    seated: list[str]
    spectators: int
    heard_at: float = 0


class Presence:
    def __init__(self, core: Core, cache: MatchCache) -> None:
        self._bus = core.bus
        self._cache = cache
        self._node = new_id()
        self._elsewhere: dict[str, dict[str, _Report]] = {}
        self._to_push: set[str] = set()
        self._to_repeat: deque[list[str]] = deque()
        self.listeners: list[Callable[[set[str]], object]] = []
        """Each is given the matches that someone has come to or gone from, on this node."""
        core.bus.listen("presence", self._heard)
        core.jobs.every(_TICK, self._tick)

    def of(self, setup: Setup) -> Json:
        reports = [self._here(setup.id), *self._elsewhere.get(setup.id, {}).values()]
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
        reports = self._elsewhere.get(match_id, {}).copy()
        return any(account_id in report.seated for report in reports.values())

    def _here(self, match_id: str) -> _Report:
        cached = self._cache.peek(match_id)
        if cached is None or not cached.audience:
            return _Report([], 0)
        people = cached.match.setup.people
        # An account counts once, however many sockets it has.
        viewers = {subscriber.account_id or subscriber for subscriber in cached.audience}
        players = cached.audience.able_to_play()
        seated = [account_id for account_id in people if account_id in players]
        return _Report(seated, len(viewers) - len(seated))

    async def _tick(self) -> None:
        changed, self._cache.presence_changed = self._cache.presence_changed, set()
        for listener in self.listeners:
            listener(changed)
        if self._bus.joins_nodes:
            tables = {each: self._here(each)[:2] for each in (*changed, *self._next_share())}
            if tables:
                self._bus.tell_others("presence", {"node": self._node, "tables": tables})
        changed, self._to_push = changed | self._to_push, set()
        for match_id in changed:
            if (cached := self._cache.peek(match_id)) is not None and cached.audience:
                message = {"type": "presence", "match": match_id, **self.of(cached.match.setup)}
                cached.audience.announce(orjson.dumps(message))

    def _next_share(self) -> list[str]:
        if not self._to_repeat:
            self._forget_silent_nodes()
            watched = [cached.id for cached in self._cache.watched()]
            self._to_repeat.extend(watched[n::_REPEATED_EVERY] for n in range(_REPEATED_EVERY))
        return self._to_repeat.popleft()

    def _heard(self, message: Message) -> None:
        now = time.monotonic()
        for match_id, (seated, spectators) in message["tables"].items():
            self._note(match_id, message["node"], _Report(seated, spectators, now))

    def _forget_silent_nodes(self) -> None:
        long_ago = time.monotonic() - _FORGOTTEN_AFTER
        for match_id, reports in list(self._elsewhere.items()):
            for node in [node for node, report in reports.items() if report.heard_at < long_ago]:
                self._note(match_id, node, _Report([], 0))

    def _note(self, match_id: str, node: str, report: _Report) -> None:
        reports = self._elsewhere.setdefault(match_id, {})
        if reports.pop(node, _Report([], 0))[:2] != report[:2]:
            self._to_push.add(match_id)
        if report.seated or report.spectators:
            reports[node] = report
        elif not reports:
            del self._elsewhere[match_id]

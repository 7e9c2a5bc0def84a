"""The sockets that follow one match, and how an update reaches them."""

import asyncio
from collections.abc import Iterator
from typing import Protocol

from dicehall.core import Core
from dicehall.games.base import Json
from dicehall.matches import views
from dicehall.matches.model import Match

SERVED_AT_ONCE = 8
"""So many subscribers get each update at once, as the seats always do. The rest are a crowd."""
_SLICE = 24
_BETWEEN_SLICES = 0.002


class Subscriber(Protocol):
    @property
    def account_id(self) -> str | None: ...

    @property
    def may_play(self) -> bool:
        """Whether its token could make a move. One that can only read is never at the table."""

    @property
    def blocked(self) -> frozenset[str]:
        """The accounts whose chat this one does not want."""

    def send(self, payload: bytes) -> None:
        """Queue one JSON message. It never blocks and never raises."""


class Audience:
    __slots__ = ("_core", "_crowd", "_direct", "_overseers", "_setup_view")

    def __init__(self, core: Core) -> None:
        self._core = core
        self._direct: list[Subscriber] = []
        self._overseers: tuple[Subscriber, ...] = ()
        """Those let in without a seat, as organisers. Whoever let them in also removes them."""
        self._crowd: _Crowd | None = None
        self._setup_view: views.SetupView | None = None

    def __iter__(self) -> Iterator[Subscriber]:
        return iter([*self._direct, *(self._crowd.seen if self._crowd else ())])

    def __len__(self) -> int:
        return len(self._direct) + (len(self._crowd.seen) if self._crowd else 0)

    def __bool__(self) -> bool:
        return bool(self._direct or (self._crowd and self._crowd.seen))

    def able_to_play(self) -> set[str | None]:
        """The accounts that follow the match with a token that could make a move."""
        return {subscriber.account_id for subscriber in self if subscriber.may_play}

    def add(self, subscriber: Subscriber, match: Match) -> None:
        """`subscriber` has seen everything up to this state of the match."""
        if not match.setup.visible_to(subscriber.account_id):
            self._overseers += (subscriber,)
        if len(self._direct) < SERVED_AT_ONCE or subscriber.account_id in match.setup.people:
            self._direct.append(subscriber)
        else:
            self._crowd = self._crowd or _Crowd(self._core, match)
            self._crowd.seen[subscriber] = match.seq

    def remove(self, subscriber: Subscriber) -> None:
        self._overseers = tuple(each for each in self._overseers if each is not subscriber)
        if self._crowd is not None and subscriber in self._crowd.seen:
            del self._crowd.seen[subscriber]
        elif subscriber in self._direct:
            self._direct.remove(subscriber)

    def push(self, match: Match, events: list[Json]) -> None:
        if match.setup.visibility == "private":
            self._drop_outsiders(match, events)
        if self._direct:
            if self._setup_view is None or self._setup_view.setup is not match.setup:
                self._setup_view = views.SetupView.of(match.setup)
            payload = views.update(match, events, self._core, self._setup_view)
            for subscriber in self._direct:
                subscriber.send(payload)
        if self._crowd is not None:
            self._crowd.queue(match, events)

    def _drop_outsiders(self, match: Match, events: list[Json]) -> None:
        """Whoever has lost a seat sees no more. One who gives it up is still shown that."""
        leaver = events[-1]["account_id"] if events and events[-1]["type"] == "left" else None
        for subscriber in self:
            if self._is_outsider(subscriber, match) and subscriber.account_id != leaver:
                self.remove(subscriber)

    def _is_outsider(self, subscriber: Subscriber, match: Match) -> bool:
        return not (match.setup.visible_to(subscriber.account_id) or subscriber in self._overseers)

    def announce(self, payload: bytes) -> None:
        """Push something other than an update."""
        for subscriber in self._direct:
            subscriber.send(payload)
        if self._crowd is not None:
            self._crowd.announce(payload)

    def reseat(self, match: Match) -> None:
        """Seats changed hands: serve new players at once, and drop outsiders if it is private."""
        crowd, people = self._crowd, match.setup.people
        for subscriber in self:
            if self._is_outsider(subscriber, match):
                self.remove(subscriber)
            elif crowd and subscriber in crowd.seen and subscriber.account_id in people:
                subscriber.send(crowd.since(crowd.seen.pop(subscriber)))
                self._direct.append(subscriber)


class _Crowd:
    """A crowd is served a slice at a time, so that it delays no other match.

    Changes that arrive during one round of the crowd are joined into the next round's update.
    """

    def __init__(self, core: Core, match: Match) -> None:
        self._core = core
        self.seen: dict[Subscriber, int] = {}
        self._match = match
        self._events: list[Json] = []
        self._changed = False
        self._announcements: list[bytes] = []
        self._serving = False

    def queue(self, match: Match, events: list[Json]) -> None:
        self._match, self._changed = match, True
        self._events = self._events + events
        self._wake()

    def announce(self, payload: bytes) -> None:
        self._announcements.append(payload)
        self._wake()

    def since(self, seq: int) -> bytes:
        return views.update(self._match, [e for e in self._events if e["seq"] > seq], self._core)

    def _wake(self) -> None:
        if not self._serving:
            self._serving = True
            self._core.jobs.spawn(self._serve())

    async def _serve(self) -> None:
        try:
            while self._changed or self._announcements:
                await self._round()
        finally:
            self._serving = False

    async def _round(self) -> None:
        seq, members = self._match.seq, list(self.seen.items())
        updates = {seen: self.since(seen) for seen in set(self.seen.values()) if self._changed}
        announcements, self._announcements, self._changed = self._announcements, [], False
        for start in range(0, len(members), _SLICE):
            for subscriber, seen in members[start : start + _SLICE]:
                if self.seen.get(subscriber) == seen and updates:
                    self.seen[subscriber] = seq
                    subscriber.send(updates[seen])
                if subscriber in self.seen:
                    for payload in announcements:
                        subscriber.send(payload)
            await asyncio.sleep(_BETWEEN_SLICES)
        self._events = [event for event in self._events if event["seq"] > seq]

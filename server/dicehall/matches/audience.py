"""The sockets that follow one match, and how an update reaches them."""

import asyncio
from collections.abc import Iterator
from typing import Protocol

import orjson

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
        self._direct: dict[Subscriber, bool] = {}
        """Whether each wants the state with every update."""
        self._overseers: tuple[Subscriber, ...] = ()
        """Those let in without a seat, as organisers. Whoever let them in also removes them."""
        self._crowd: _Crowd | None = None
        self._setup_view: views.SetupView | None = None

    def __iter__(self) -> Iterator[Subscriber]:
        return iter([*self._direct, *self._crowd.seen] if self._crowd else [*self._direct])

    def __len__(self) -> int:
        return len(self._direct) + (len(self._crowd.seen) if self._crowd else 0)

    def able_to_play(self) -> set[str | None]:
        """The accounts that follow the match with a token that could make a move."""
        return {subscriber.account_id for subscriber in self if subscriber.may_play}

    def add(self, subscriber: Subscriber, match: Match, states: bool) -> None:
        """`subscriber` has seen everything up to this state of the match."""
        if not match.setup.visible_to(subscriber.account_id):
            self._overseers += (subscriber,)
        if len(self._direct) < SERVED_AT_ONCE or subscriber.account_id in match.setup.people:
            self._direct[subscriber] = states
        else:
            self._crowd = self._crowd or _Crowd(self._core, match)
            self._crowd.seen[subscriber] = match.seq, states

    def remove(self, subscriber: Subscriber) -> None:
        self._overseers = tuple(each for each in self._overseers if each is not subscriber)
        self._direct.pop(subscriber, None)
        if self._crowd is not None:
            self._crowd.seen.pop(subscriber, None)

    def push(self, match: Match, events: list[Json], logged: bytes) -> None:
        """`logged` is the events as JSON. Each form of the update is made once, if it is wanted."""
        if match.setup.visibility == "private":
            self._drop_outsiders(match, events)
        whole = short = b""
        for subscriber, states in self._direct.items():
            if states:
                if not whole:
                    if self._setup_view is None or self._setup_view.setup is not match.setup:
                        self._setup_view = views.SetupView.of(match.setup)
                    whole = views.update(match, logged, self._core, self._setup_view)
                subscriber.send(whole)
            elif events:
                short = short or views.events_alone(match, logged)
                subscriber.send(short)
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
                seq, states = crowd.seen.pop(subscriber)
                if update := crowd.since(seq, states):
                    subscriber.send(update)
                self._direct[subscriber] = states


class _Crowd:
    """A crowd is served a slice at a time, so that it delays no other match.

    Changes that arrive during one round of the crowd are joined into the next round's update.
    """

    def __init__(self, core: Core, match: Match) -> None:
        self._core = core
        self.seen: dict[Subscriber, tuple[int, bool]] = {}
        """The last `seq` that each has been sent, and whether it wants states."""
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

    def since(self, seq: int, states: bool) -> bytes:
        """Empty if there is nothing to tell."""
        events = [event for event in self._events if event["seq"] > seq]
        if states:
            return views.update(self._match, orjson.dumps(events), self._core)
        return views.events_alone(self._match, orjson.dumps(events)) if events else b""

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
        updates = {seen: self.since(*seen) for seen in set(self.seen.values()) if self._changed}
        announcements, self._announcements, self._changed = self._announcements, [], False
        for start in range(0, len(members), _SLICE):
            for subscriber, seen in members[start : start + _SLICE]:
                if self.seen.get(subscriber) == seen and updates.get(seen):
                    self.seen[subscriber] = seq, seen[1]
                    subscriber.send(updates[seen])
                if subscriber in self.seen:
                    for payload in announcements:
                        subscriber.send(payload)
            await asyncio.sleep(_BETWEEN_SLICES)
        self._events = [event for event in self._events if event["seq"] > seq]

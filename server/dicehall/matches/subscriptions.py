"""Following a match: catch up from the log, then join its audience with no gap and no overlap."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

import orjson

from dicehall.core import Core
from dicehall.core.work import Abandoned
from dicehall.errors import StaleSeq
from dicehall.games.base import Json
from dicehall.matches import queries, views
from dicehall.matches.audience import Subscriber
from dicehall.matches.cache import MatchCache
from dicehall.matches.model import Match
from dicehall.matches.oversight import Overseers

EVENTS_AN_UPDATE = 100


class Reader(Subscriber, Protocol):
    open: bool

    async def drained(self) -> None:
        """Return once the client has taken most of what was sent to it."""


class Subscriptions:
    def __init__(self, core: Core, cache: MatchCache) -> None:
        self._core = core
        self._cache = cache
        self._overseers = Overseers(core, self.remove)
        self._catch_ups = core.work.queue("catch-ups", 2)

    async def add(self, reader: Reader, match_id: str, after: int | None, states: bool) -> Match:
        """Replace any subscription that the reader has. A refusal leaves that one as it was.

        Without `states`, only the first update has one.
        """
        first = True

        def send(match: Match, events: list[Json]) -> None:
            nonlocal first
            if states or first:
                reader.send(views.update(match, orjson.dumps(events), self._core))
            elif events:
                reader.send(views.events_alone(match, orjson.dumps(events)))
            first = False

        while True:
            async with self._cache.entry(match_id) as cached:
                await self._cache.follow(cached)
                if cached.stale or self._core.db.shared:
                    await cached.refresh()
                match = cached.match
                await self._overseers.check(reader, match.setup)
                after = match.seq if after is None else after
                if after > match.seq:
                    raise StaleSeq(f"The match's log ends at seq {match.seq}, before {after}.")
                if match.seq - after <= EVENTS_AN_UPDATE:
                    # Nothing can advance the match while we hold it, so this meets the live feed.
                    events = await self._read(match, after)
                    self.remove(reader, match_id)
                    send(match, events)
                    cached.audience.add(reader, match, states)
                    self._overseers.add(reader, match.setup)
                    self._cache.presence_changed.add(match_id)
                    return match
            self.remove(reader, match_id)
            after = await self._replay(reader, match, after, send)

    def remove(self, reader: Subscriber, match_id: str) -> None:
        self._overseers.remove(reader, match_id)
        if (cached := self._cache.peek(match_id)) is not None:
            cached.audience.remove(reader)
            self._cache.presence_changed.add(match_id)
            cached.release()

    async def _read(self, match: Match, after: int) -> list[Json]:
        if after == match.seq:
            return []
        return await self._core.db.read(
            lambda conn: queries.read_events(conn, match.setup.id, after, match.seq - after)
        )

    async def _replay(
        self, reader: Reader, match: Match, after: int, send: Callable[[Match, list[Json]], None]
    ) -> int:
        """Send the older part of a long catch-up, without holding the match up."""
        # Each update has the state as of its last event, which only a replay can give.
        then, events = Match.blank(match.setup), list[Json]()
        while then.seq < match.seq:
            if not reader.open:
                raise Abandoned
            read = partial(queries.read_page, match_id=match.setup.id, after=then.seq)
            async with self._catch_ups.turn():
                for at, change in await self._core.db.read(partial(read, limit=EVENTS_AN_UPDATE)):
                    if then.seq == match.seq:
                        break
                    then = then.after_all(change, at)
                    events += [event for event in change if event["seq"] > after]
                    # The seats are known only as they are now, so no update ends before the start.
                    if len(events) >= EVENTS_AN_UPDATE and (
                        then.status != "waiting" or then.seq == match.seq
                    ):
                        send(then, events)
                        after, events = then.seq, []
            await reader.drained()
        return after

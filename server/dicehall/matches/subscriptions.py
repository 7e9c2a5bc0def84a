"""Following a match: catch up from the log, then join its audience with no gap and no overlap."""

from collections.abc import Iterator
from typing import Protocol

from dicehall.core import Core
from dicehall.errors import StaleSeq
from dicehall.games.base import Json
from dicehall.matches import queries, views
from dicehall.matches.audience import Subscriber
from dicehall.matches.cache import MatchCache
from dicehall.matches.model import Change, Match

EVENTS_AN_UPDATE = 100


class Reader(Subscriber, Protocol):
    async def drained(self) -> None:
        """Return once the client has taken most of what was sent to it."""


class Subscriptions:
    def __init__(self, core: Core, cache: MatchCache) -> None:
        self._core = core
        self._cache = cache

    async def add(self, reader: Reader, match_id: str, after: int | None) -> Match:
        """Replace any subscription that the reader has. A refusal leaves that one as it was."""
        while True:
            async with self._cache.entry(match_id) as cached:
                if cached.stale or self._core.db.shared:
                    await cached.refresh()
                match = cached.match
                match.setup.check_visible(reader.account_id)
                after = match.seq if after is None else after
                if after > match.seq:
                    raise StaleSeq(f"The match's log ends at seq {match.seq}, before {after}.")
                if match.seq - after <= EVENTS_AN_UPDATE:
                    # Nothing can advance the match while we hold it, so this meets the live feed.
                    events = await self._read(match, after)
                    self.remove(reader, match_id)
                    reader.send(views.update(match, events, self._core))
                    cached.audience.add(reader, match)
                    self._cache.presence_changed.add(match_id)
                    return match
            self.remove(reader, match_id)
            after = await self._replay(reader, match, after)

    def remove(self, reader: Subscriber, match_id: str) -> None:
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

    async def _replay(self, reader: Reader, match: Match, after: int) -> int:
        """Send the older part of a long catch-up, without holding the match up."""
        stored = await self._core.db.read(lambda conn: queries.read_changes(conn, match.setup.id))
        for then, events in _catch_up_updates(match, stored, after):
            reader.send(views.update(then, events, self._core))
            after = then.seq
            await reader.drained()
        return after


def _catch_up_updates(latest: Match, stored: list[queries.Stored], after: int) -> Iterator[Change]:
    """Whole changes, each with the state as of its last event."""
    match = Match.blank(latest.setup)
    events: list[Json] = []
    for at, change in stored:
        if change[0]["seq"] > latest.seq:
            return
        match = match.after_all(change, at)
        events += [event for event in change if event["seq"] > after]
        # The seats are known only as they are now, so an update never ends before the start.
        if len(events) >= EVENTS_AN_UPDATE and (
            match.status != "waiting" or match.seq == latest.seq
        ):
            yield Change(match, events)
            events = []

"""Reading logs and lists of matches. The long ones take turns."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial

import orjson

from dicehall.core import Core
from dicehall.games.base import Json
from dicehall.matches import history, queries, views
from dicehall.matches.cache import MatchCache
from dicehall.matches.model import Match

_PART = 1000
"""The most events that are read in one turn."""
_MANY_EVENTS = 200
_MANY_MATCHES = 20


class Reading:
    def __init__(self, core: Core, cache: MatchCache) -> None:
        self._core = core
        self._cache = cache
        self._long_reads = core.work.queue("long reads", 2)

    async def page(self, match: Match, after: int, limit: int) -> list[Json]:
        """Up to `limit` events after this `seq`."""
        read = partial(queries.read_events, match_id=match.setup.id, after=after, limit=limit)
        async with self._turn_if(min(limit, match.seq - after) > _MANY_EVENTS):
            return await self._core.db.read(read)

    async def log_text(self, match_id: str, last_seq: int) -> str:
        """The whole log as a JSON array, to be passed on as an `orjson.Fragment`."""
        parts = []
        for first in range(1, last_seq + 1, _PART):
            last = min(first + _PART - 1, last_seq)
            async with self._turn_if(last_seq > _MANY_EVENTS):
                read = partial(queries.read_text, match_id=match_id, first=first, last=last)
                parts.append(await self._core.db.read(read))
        return f"[{','.join(filter(None, parts))}]"

    async def log(self, match: Match) -> list[Json]:
        events: list[Json] = []
        while len(events) < match.seq:
            events += await self.page(match, len(events), min(_PART, match.seq - len(events)))
        return events

    async def record(self, match: Match) -> Json:
        """Ready to be written by `orjson`, which is all that can read its `events`."""
        text = await self.log_text(match.setup.id, match.seq)
        return {
            **views.record(match, await self.page(match, 0, 1)),
            "events": orjson.Fragment(text),
        }

    async def states(self, ids: Sequence[str]) -> list[Json]:
        """The state of each of these matches, in the same order."""
        many = len(ids) > _MANY_MATCHES
        async with self._turn_if(many):
            found = await self._core.db.read(partial(history.final_states, ids=ids))
        rest = [match_id for match_id in ids if match_id not in found]
        for start in range(0, len(rest), _MANY_MATCHES):
            async with self._turn_if(many):
                for match in await self._cache.all_current(rest[start : start + _MANY_MATCHES]):
                    found[match.setup.id] = views.state(match, self._core)
        return [found[match_id] for match_id in ids]

    def _turn_if(self, long: bool) -> AbstractAsyncContextManager[None]:
        return self._long_reads.turn() if long else nullcontext()

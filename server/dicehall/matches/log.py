"""The one way in which a match changes: decide, commit, and only then show."""

import asyncio
from collections.abc import Callable, Coroutine
from contextvars import Context
from functools import partial
from typing import Protocol

import orjson

from dicehall.core import Core
from dicehall.errors import Problem, Unavailable
from dicehall.futures import settle
from dicehall.matches.cache import MatchCache
from dicehall.matches.cached import CachedMatch
from dicehall.matches.effects import MatchEffects
from dicehall.matches.length import within_limit
from dicehall.matches.model import Change, Match
from dicehall.storage.changes import Overtaken

Decide = Callable[[Match], Change | None]


class Proposal(Protocol):
    """A change that someone wants. It gets one call of either `accept` or `refuse`."""

    def decide(self, match: Match, /) -> Change | None:
        """Pure, because it is asked again if another change gets in first. None is no change."""

    def accept(self, change: Change, logged: bytes, /) -> None:
        """The change is durable and has been pushed. `logged` is its events as JSON."""

    def refuse(self, error: Exception, /) -> None: ...


class MatchLog:
    def __init__(self, core: Core, cache: MatchCache, effects: MatchEffects) -> None:
        self._core = core
        self._cache = cache
        self._effects = effects
        self._alone = not core.db.shared
        self._tasks: set[asyncio.Task[None]] = set()
        self.on_computer_turn: Callable[[str], object] = lambda _: None

    def submit(self, match_id: str, proposal: Proposal) -> None:
        """Decide at once, unless the match is in use or must first be read."""
        cached = self._cache.entry(match_id)
        if cached.take():
            self._decide(cached, proposal, self._alone)
        else:
            cached.when_free(partial(self._decide, cached, proposal, self._alone))

    def change(self, match_id: str, decide: Decide) -> asyncio.Future[Change]:
        """`submit`, for a caller that awaits the outcome."""
        proposal = _Awaited(decide)
        self.submit(match_id, proposal)
        return proposal.outcome

    def spawn(self, step: Coroutine[None, None, None]) -> None:
        """Run a step that owes someone an answer. Unlike a job, it is never cancelled."""
        task = asyncio.create_task(step, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _decide(self, cached: CachedMatch, proposal: Proposal, certain: bool) -> None:
        """Unless it is `certain` that the cached match is the latest, nothing is refused on it."""
        before = cached.known
        if cached.stale or before is None:
            self._read_again(cached, proposal)
            return
        try:
            change = proposal.decide(before)
            if change is not None:
                self._queue(cached, proposal, before, within_limit(change))
        except Exception as error:  # noqa: BLE001 - it goes to whoever asked
            if certain or isinstance(error, Unavailable) or not isinstance(error, Problem):
                _refuse(cached, proposal, error)
            else:
                self._read_again(cached, proposal)
            return
        if change is None and certain:
            cached.give_back()
            proposal.accept(Change(before, []), b"[]")
        elif change is None:
            self._read_again(cached, proposal)

    def _queue(
        self, cached: CachedMatch, proposal: Proposal, before: Match, change: Change
    ) -> None:
        match, events = change.match, change.events
        logged = orjson.dumps(events)
        self._core.writer.append(
            (cached.id, events[0]["seq"], match.changed_at, logged.decode()),
            self._effects.of(before, change),
            partial(self._committed, cached, proposal, before, change, logged),
        )

    def _committed(
        self,
        cached: CachedMatch,
        proposal: Proposal,
        before: Match,
        change: Change,
        logged: bytes,
        error: Exception | None,
    ) -> None:
        """The writer calls this once the change is durable, or with the error that stopped it."""
        if error is None:
            try:
                cached.advance(change.match, change.events, logged)
                if self._core.bus.joins_nodes:
                    self._cache.tell_others(before, change, logged)
                if change.match.setup.computers and change.match.computer_to_move:
                    self.on_computer_turn(cached.id)
            except Exception as failure:  # noqa: BLE001 - the match must not stay taken
                error = failure
        if error is None:
            cached.give_back()
            proposal.accept(change, logged)
        elif isinstance(error, Overtaken):
            self._read_again(cached, proposal)
        else:
            cached.stale = True  # it may have been stored all the same
            _refuse(cached, proposal, error)

    def _read_again(self, cached: CachedMatch, proposal: Proposal) -> None:
        async def read() -> None:
            try:
                await cached.refresh()
            except Exception as error:  # noqa: BLE001 - it goes to whoever asked
                _refuse(cached, proposal, error)
            else:
                self._decide(cached, proposal, certain=True)

        self.spawn(read())


def _refuse(cached: CachedMatch, proposal: Proposal, error: Exception) -> None:
    cached.give_back()
    proposal.refuse(error)


class _Awaited:
    def __init__(self, decide: Decide) -> None:
        self._decide = decide
        self.outcome: asyncio.Future[Change] = asyncio.get_running_loop().create_future()

    def decide(self, match: Match) -> Change | None:
        return None if self.outcome.cancelled() else self._decide(match)

    def accept(self, change: Change, _: bytes) -> None:
        settle(self.outcome, change, None)

    def refuse(self, error: Exception) -> None:
        settle(self.outcome, None, error)

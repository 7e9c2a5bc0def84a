"""Keeps a bot in matches."""

import asyncio
import logging
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from dicehall_client.bots import Bot
from dicehall_client.client import Client
from dicehall_client.errors import Conflict, Forbidden, NotFound
from dicehall_client.feed import Feed
from dicehall_client.models.matches import State
from dicehall_client.models.pushes import Connection
from dicehall_client.models.tournaments import TournamentChange

log = logging.getLogger("dicehall_client.runner")

_SWEEP_SECONDS = 15


@dataclass(kw_only=True)
class Plan:
    """Which matches a bot looks for. It always plays those that it already has a seat in."""

    games: Collection[str] = ("poker_dice", "farkle")
    """The games that it knows. Invitations to others are declined."""
    accept_invitations: bool = True
    queue: str | None = None
    """A game to find opponents for in the queue."""
    rated: bool = False
    against: str | None = None
    """A built-in bot's level to start matches against, in each of `games` by turns."""
    options: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By game, the options of the matches that it queues for or starts."""
    tournaments: Collection[str] = ()
    """Tournaments to enter. Without `queue` or `against`, it stops once they have ended."""
    concurrency: int = 8
    """It looks for no more matches while it has this many."""
    matches: int | None = None
    """It stops once it has played this many."""


class Runner:
    """Plays many matches at once. It keeps nothing locally, so a restart loses nothing.

    If the bot raises or makes an illegal move, the runner takes no more matches, finishes the
    others, and raises that error. The match is left standing for the mended bot.
    """

    def __init__(
        self,
        client: Client,
        bot: Bot,
        plan: Plan | None = None,
        on_result: Callable[[State], None] | None = None,
    ) -> None:
        self._client = client
        self._bot = bot
        self._plan = plan or Plan()
        self._on_result = on_result
        self._playing: dict[str, asyncio.Task[State]] = {}
        self._tournaments: set[asyncio.Task[None]] = set()
        self._played = 0
        self._started = 0
        self._queued = False
        self._failure: BaseException | None = None

    async def run(self) -> int:
        """Play until the plan is fulfilled or the task is cancelled; return how many matches."""
        await self._client.me()
        try:
            async with self._client.live.notices() as hints:
                for tournament in self._plan.tournaments:
                    await self._enter(tournament)
                    self._tournaments.add(asyncio.create_task(self._wait_for_end(tournament)))
                while True:
                    self._collect()
                    if self._looking():
                        await self._sweep()
                    elif not self._playing:
                        break
                    await self._wait_for_news(hints)
        finally:
            await self._stop()
        if self._failure is not None:
            raise self._failure
        return self._played

    def _looking(self) -> bool:
        plan = self._plan
        if self._failure is not None or (plan.matches is not None and self._played >= plan.matches):
            return False
        return bool(self._tournaments or plan.queue or plan.against or not plan.tournaments)

    async def _enter(self, tournament_id: str) -> None:
        calls = self._client.tournaments
        # After a restart it has an entry already.
        entry = (await calls.my_part(tournament_id)).entry or await calls.enter(tournament_id)
        tournament = await calls.get(tournament_id)
        if tournament.check_in and not entry.checked_in and not tournament.over:
            await calls.check_in(tournament_id, entry.id)

    async def _wait_for_end(self, tournament: str) -> None:
        calls = self._client.tournaments
        async with calls.watch(tournament) as changes:
            async for change in changes:
                if isinstance(change, Connection) and (await calls.get(tournament)).over:
                    return
                if change.type == "tournament" and TournamentChange.read(dict(change)).state.over:
                    return

    def _still_wanted(self) -> int:
        if self._plan.matches is None:
            return self._plan.concurrency
        return self._plan.matches - self._played - len(self._playing)

    def _room(self) -> int:
        return min(self._plan.concurrency - len(self._playing), self._still_wanted())

    async def _sweep(self) -> None:
        """Notices are only hints, so every decision starts from the server's lists."""
        for state in await self._client.matches.mine("playing"):
            self._play(state.id)
        if self._plan.accept_invitations:
            for invitation in reversed(await self._client.matches.invitations()):
                with suppress(Conflict, Forbidden, NotFound):  # It was withdrawn meanwhile.
                    await self._answer(invitation)
        await self._update_queue()
        while self._plan.against is not None and self._room() > self._queued:
            games = list(self._plan.games)
            game = games[self._started % len(games)]
            state = await self._client.matches.create(
                game,
                [self._plan.against],
                options=self._plan.options.get(game),
                first_seat=self._started // len(games) % 2,
            )
            self._started += 1
            self._play(state.id)

    async def _answer(self, invitation: State) -> None:
        if invitation.game not in self._plan.games:
            await self._client.matches.decline(invitation.id)
        elif self._room() > 0:
            state = await self._client.matches.join(invitation.id)
            if state.status == "playing":
                self._play(state.id)

    async def _update_queue(self) -> None:
        game, queue = self._plan.queue, self._client.queue
        if game is None:
            return
        if self._queued:
            entry = await (queue.status() if self._room() > 0 else queue.leave())
            self._queued = entry.status == "waiting"
            if entry.match is not None and not (await self._client.matches.get(entry.match)).over:
                self._play(entry.match)
        while not self._queued and self._room() > 0:
            options = self._plan.options.get(game)
            entry = await queue.enter(game, options=options, rated=self._plan.rated)
            self._queued = entry.status == "waiting"
            if entry.match is None or entry.match in self._playing:
                break
            self._play(entry.match)

    def _play(self, match: str) -> None:
        if match not in self._playing:
            log.info("Playing match %s", match)
            self._playing[match] = asyncio.create_task(self._client.play(match, self._bot))

    def _collect(self) -> None:
        for watch in [watch for watch in self._tournaments if watch.done()]:
            self._tournaments.remove(watch)
            self._failure = self._failure or watch.exception()
        for match, task in list(self._playing.items()):
            if not task.done():
                continue
            del self._playing[match]
            if error := task.exception():
                log.warning("Match %s stopped: %r", match, error)
                self._failure = self._failure or error
            else:
                self._played += 1
                if self._on_result is not None:
                    self._on_result(task.result())

    async def _wait_for_news(self, hints: Feed) -> None:
        hint = asyncio.ensure_future(anext(hints))
        news: list[asyncio.Future[Any]] = [hint, *self._playing.values(), *self._tournaments]
        try:
            await asyncio.wait(news, timeout=_SWEEP_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            if hint.done():
                hint.result()
            while hints.backlog:
                await anext(hints)
        finally:
            hint.cancel()

    async def _stop(self) -> None:
        tasks: list[asyncio.Task[Any]] = [*self._playing.values(), *self._tournaments]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        if self._queued:
            # A courtesy: the entry lapses by itself if the server is out of reach.
            await asyncio.gather(
                asyncio.wait_for(self._client.queue.leave(), 3), return_exceptions=True
            )

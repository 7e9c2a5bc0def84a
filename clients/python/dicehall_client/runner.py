"""Keeps a bot in matches."""

import asyncio
import inspect
import logging
import time
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from dicehall_client.bots import Bot
from dicehall_client.challenges import Terms
from dicehall_client.client import Client
from dicehall_client.errors import Conflict, Forbidden, IllegalAction, InvalidRequest, NotFound
from dicehall_client.feed import Feed
from dicehall_client.models.accounts import Account
from dicehall_client.models.actions import Move
from dicehall_client.models.matches import State
from dicehall_client.models.pushes import Connection
from dicehall_client.models.tournaments import TournamentChange
from dicehall_client.programs import BotFailure, Program

log = logging.getLogger("dicehall_client.runner")

T = TypeVar("T")

BUILT_IN = ("casual", "greedy", "expert", "master", "roster", "open")
"""The opponents that are not accounts."""
MOST_IDLE = 80
"""Further idle matches do count, so that the account stays within a server's usual limits."""
MOST_IDLE_WITH_ONE = 20
"""So that one account cannot use up `MOST_IDLE`."""
MOST_FORFEITS_IN_A_ROW = 10

_SWEEP_SECONDS = 15


@dataclass(kw_only=True)
class Plan:
    """Which matches a bot looks for. It always plays those that it already has a seat in."""

    games: Collection[str] = ("poker_dice", "farkle")
    """The games that it knows. Invitations to others are declined."""
    accept_invitations: bool = True
    terms: Terms = field(default_factory=Terms)
    """Invitations that do not meet these are declined."""
    accept: Callable[[State], bool | Awaitable[bool]] | None = None
    """Has the last word on each invitation that meets the terms."""
    queue: str | None = None
    """A game to find opponents for in the queue."""
    rated: bool = False
    against: str | None = None
    """Whom to start matches against, in each of `games` by turns: a built-in bot's level, or the
    name of an account to challenge. After an `@` it is always a name."""
    turn_seconds: int | None = None
    """The clock of the matches that it starts."""
    options: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By game, the options of the matches that it queues for or starts."""
    tournaments: Collection[str] = ()
    """Tournaments to enter. Without `queue` or `against`, it stops once they have ended."""
    concurrency: int = 8
    """It looks for no more matches while it has this many that are not idle."""
    idle_seconds: float = 10
    """A match is idle once the bot has waited this long for its next move there."""
    matches: int | None = None
    """It stops once it has played this many."""


@dataclass
class _Seated:
    """A match in which the runner has a seat."""

    task: asyncio.Task[State]
    rivals: set[str]
    waiting_since: float | None
    """None while the bot thinks."""


class Runner:
    """Plays many matches at once. It keeps nothing locally, so a restart loses nothing.

    If the bot raises or makes an illegal move, the runner takes no more matches, plays the others
    until they are over or idle, and raises that error. The match is left standing for the mended
    bot. A `Program` forfeits the match instead, and the run goes on.

    It logs each match's link, and each invitation that it declines, at the level INFO.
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
        self._playing: dict[str, _Seated] = {}
        self._tournaments: set[asyncio.Task[None]] = set()
        self._played = 0
        self._started = 0
        self._queued = False
        self._failure: BaseException | None = None
        self._own_id = self._links = ""
        self._opponent: Account | str | None = None
        self._challenge: str | None = None
        self._kept_waiting: set[str] = set()
        self._forfeits_in_a_row = 0

    async def run(self) -> int:
        """Play until the plan is fulfilled or the task is cancelled; return how many matches."""
        self._own_id, self._links = (await self._client.me()).id, await self._client.link("")
        self._opponent = await self._find_opponent()
        try:
            async with self._client.live.notices() as hints:
                for tournament in self._plan.tournaments:
                    await self._enter(tournament)
                    self._tournaments.add(asyncio.create_task(self._wait_for_end(tournament)))
                while True:
                    self._collect()
                    swept_at = time.monotonic()
                    if self._looking():
                        await self._sweep()
                    if not self._looking() and not (
                        self._busy() if self._failure else self._playing
                    ):
                        break
                    await self._wait_for_news(hints, swept_at)
        finally:
            await self._stop()
        if self._failure is not None:
            raise self._failure
        return self._played

    async def _find_opponent(self) -> Account | str | None:
        name = self._plan.against
        if name is None or name in BUILT_IN:
            return name
        try:
            account = await self._client.players.named(name.removeprefix("@"))
        except NotFound as error:
            error.add_note("The built-in bots are casual, greedy, expert and master.")
            raise
        if account.id == self._own_id:
            raise InvalidRequest(f"{account.name} is the bot's own account: name another.")
        return account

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

    def _idle_in(self, seated: _Seated) -> float:
        """The seconds until a match is idle, if nothing happens in it."""
        since = seated.waiting_since
        return self._plan.idle_seconds - (0 if since is None else time.monotonic() - since)

    def _idle(self) -> list[_Seated]:
        return [seated for seated in self._playing.values() if self._idle_in(seated) <= 0]

    def _busy(self) -> int:
        return len(self._playing) - len(self._idle())

    def _room(self) -> int:
        counted = max(self._busy(), len(self._playing) - MOST_IDLE)
        room = self._plan.concurrency - counted
        if self._plan.matches is None:
            return room
        return min(room, self._plan.matches - self._played - len(self._playing))

    def _idles_too_much(self, accounts: set[str]) -> bool:
        return sum(bool(accounts & each.rivals) for each in self._idle()) >= MOST_IDLE_WITH_ONE

    def _rivals(self, state: State) -> set[str]:
        return {seat.account_id for seat in state.seats if seat.account_id} - {self._own_id}

    async def _sweep(self) -> None:
        """Notices are only hints, so every decision starts from the server's lists."""
        for state in await self._client.matches.mine("playing"):
            self._play(state)
            if state.id == self._challenge:
                self._challenge = None
        if self._plan.accept_invitations:
            invitations = await self._client.matches.invitations()
            self._kept_waiting &= {invitation.id for invitation in invitations}
            for invitation in reversed(invitations):
                with suppress(Conflict, Forbidden, NotFound):  # It was withdrawn meanwhile.
                    await self._answer(invitation)
        if self._failure is None:
            await self._update_queue()
            await self._start_matches()

    async def _start_matches(self) -> None:
        """An account is sent one challenge at a time."""
        plan, opponent = self._plan, self._opponent
        while opponent is not None and self._challenge is None and self._room() > self._queued:
            is_account = isinstance(opponent, Account)
            if isinstance(opponent, Account) and self._idles_too_much({opponent.id}):
                return
            games = list(plan.games)
            game = games[self._started % len(games)]
            state = await self._client.matches.create(
                game,
                [opponent],
                options=plan.options.get(game),
                first_seat=self._started // len(games) % 2,
                turn_seconds=plan.turn_seconds,
                rated=plan.rated and is_account,
            )
            self._started += 1
            self._challenge = state.id if is_account else None
            self._play(state)

    async def _answer(self, invitation: State) -> None:
        link = self._links + invitation.id
        try:
            refusal = await self._refusal(invitation)
        except Exception as error:  # noqa: BLE001
            log.warning("The answer to %s failed: %r", link, error)
            self._failure = self._failure or error
            return
        if refusal is not None:
            await self._client.matches.decline(invitation.id)
            log.info("Declined %s: %s.", link, refusal)
        elif self._room() > 0 and self._failure is None:
            state = await self._client.matches.join(invitation.id)
            if state.status == "playing":
                self._play(state)
        elif invitation.id not in self._kept_waiting:
            self._kept_waiting.add(invitation.id)
            log.info("The invitation to %s waits until there is room.", link)

    async def _refusal(self, invitation: State) -> str | None:
        plan = self._plan
        if invitation.game not in plan.games:
            return f"the bot does not play {invitation.game}"
        if self._idles_too_much(self._rivals(invitation)):
            return f"its players have left {MOST_IDLE_WITH_ONE} matches idle"
        if invitation.id in self._kept_waiting:
            return None
        if refusal := plan.terms.refusal(invitation, self._own_id):
            return refusal
        if plan.accept is not None and not await _settled(plan.accept(invitation)):
            return "the bot's `accept` said no"
        return None

    async def _update_queue(self) -> None:
        game, queue = self._plan.queue, self._client.queue
        if game is None:
            return
        if self._queued:
            entry = await (queue.status() if self._room() > 0 else queue.leave())
            self._queued = entry.status == "waiting"
            if entry.match and not (state := await self._client.matches.get(entry.match)).over:
                self._play(state)
        while not self._queued and self._room() > 0:
            options = self._plan.options.get(game)
            entry = await queue.enter(game, options=options, rated=self._plan.rated)
            self._queued = entry.status == "waiting"
            if entry.match is None or entry.match in self._playing:
                break
            self._play(await self._client.matches.get(entry.match))

    def _play(self, state: State) -> None:
        if state.id not in self._playing:
            doing = "Waiting for an answer at" if state.id == self._challenge else "Playing"
            log.info("%s %s", doing, self._links + state.id)
            task = asyncio.create_task(self._play_out(state.id))
            self._playing[state.id] = _Seated(task, self._rivals(state), time.monotonic())

    async def _play_out(self, match: str) -> State:
        try:
            state = await self._client.play(match, self._move)
        except (BotFailure, IllegalAction, InvalidRequest) as error:
            if not isinstance(self._bot, Program):
                raise
            return await self._forfeit(match, self._bot, error)
        self._forfeits_in_a_row = 0
        return state

    async def _move(self, state: State) -> Move:
        seated = self._playing[state.id]
        seated.waiting_since = None
        try:
            move: Move = await _settled(self._bot(state))
            return move
        finally:
            seated.waiting_since = time.monotonic()

    async def _forfeit(self, match: str, program: Program, error: Exception) -> State:
        cause = str(error)
        if not isinstance(error, BotFailure):
            program.distrust()
            cause = " ".join(["broke the rules.", cause, *getattr(error, "__notes__", [])])
        log.warning("Forfeited %s: %s %s", self._links + match, program.source, cause)
        self._forfeits_in_a_row += 1
        if self._forfeits_in_a_row >= MOST_FORFEITS_IN_A_ROW:
            self._failure = self._failure or BotFailure(
                f"forfeited {MOST_FORFEITS_IN_A_ROW} matches in a row."
            )
        with suppress(Conflict):  # It ended meanwhile.
            await self._client.matches.resign(match)
        return await self._client.play(match, self._move)  # Other seats may still be playing.

    def _collect(self) -> None:
        for watch in [watch for watch in self._tournaments if watch.done()]:
            self._tournaments.remove(watch)
            self._failure = self._failure or watch.exception()
        for match, seated in list(self._playing.items()):
            if not seated.task.done():
                continue
            del self._playing[match]
            was_challenge = match == self._challenge
            self._challenge = None if was_challenge else self._challenge
            if error := seated.task.exception():
                log.warning("Stopped playing %s: %r", self._links + match, error)
                self._failure = self._failure or error
            elif was_challenge and seated.task.result().status == "abandoned":
                refused = Conflict(f"{self._plan.against} did not accept the challenge.")
                self._failure = self._failure or refused
            else:
                self._played += 1
                if self._on_result is not None:
                    self._on_result(seated.task.result())

    async def _wait_for_news(self, hints: Feed, swept_at: float) -> None:
        hint = asyncio.ensure_future(anext(hints))
        news: list[asyncio.Future[Any]] = [hint, *self._tasks()]
        # A match that has fallen idle since the sweep began makes room, or lets a failed run end.
        ago = swept_at - time.monotonic()
        soon = [max(left, 0) for left in map(self._idle_in, self._playing.values()) if left > ago]
        timeout = min([_SWEEP_SECONDS, *soon])
        try:
            await asyncio.wait(news, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
            if hint.done():
                hint.result()
            while hints.backlog:
                await anext(hints)
        finally:
            hint.cancel()

    def _tasks(self) -> list[asyncio.Task[Any]]:
        return [*(seated.task for seated in self._playing.values()), *self._tournaments]

    async def _stop(self) -> None:
        tasks = self._tasks()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        # Courtesies: each of these lapses by itself if the server is out of reach.
        withdrawals: list[Awaitable[object]] = []
        if self._queued:
            withdrawals.append(self._client.queue.leave())
        if self._challenge is not None:
            withdrawals.append(self._client.matches.cancel(self._challenge))
        await asyncio.gather(
            *(asyncio.wait_for(each, 3) for each in withdrawals), return_exceptions=True
        )


async def _settled(answer: T | Awaitable[T]) -> T:
    return await answer if inspect.isawaitable(answer) else answer

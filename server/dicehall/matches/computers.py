"""Moves for bot and roster seats. They go through the same referee and log as a person's."""

from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import partial
from typing import Any

from dicehall import roster
from dicehall.core import Core
from dicehall.core.work import Requester, requester
from dicehall.games.base import Action, Dice, Game
from dicehall.matches import referee
from dicehall.matches.cache import MatchCache
from dicehall.matches.log import MatchLog
from dicehall.matches.model import Change, Match

Choose = Callable[[Game[Any, Any], Any, str], Awaitable[Action]]
"""A bot: given a game, its state and a level, the move. It is never shown the secret."""

_AT_ONCE = 2
"""Beyond this many at once, the computer's moves for one account take turns with others'."""


class Computers:
    def __init__(self, core: Core, cache: MatchCache, log: MatchLog, choose: Choose) -> None:
        self._core = core
        self._cache = cache
        self._log = log
        self._choose = choose
        self._playing: set[str] = set()
        self._moving: Counter[str] = Counter()
        self._turns = core.work.queue("computer turns", 4)
        log.on_computer_turn = self.play

    def play(self, match_id: str) -> None:
        """Move for the computer until it is a person's turn. If this fails, the sweep redoes it."""
        if match_id not in self._playing:
            self._playing.add(match_id)
            self._core.jobs.spawn(self._play(match_id))

    def in_hand(self, match_id: str) -> Match | None:
        """The match, if it only waits for a move that this node is about to make."""
        cached = self._cache.peek(match_id) if match_id in self._playing else None
        return cached.known if cached and cached.known and cached.known.computer_to_move else None

    async def _play(self, match_id: str) -> None:
        try:
            cached = self._cache.peek(match_id)
            match = (cached and cached.known) or await self._cache.current(match_id)
            while match.computer_to_move:
                match = await self._step(match)
        finally:
            self._playing.discard(match_id)

    async def _step(self, match: Match) -> Match:
        who = _on_behalf_of(match)
        requester.set(who)
        self._moving[who.key] += 1
        try:
            action, replayed = await self._next_move(match)
            decide = partial(self._move, match.seq, action, replayed)
            many = who.background or self._moving[who.key] > _AT_ONCE
            paced = many and self._core.work.others_are_playing("" if who.background else who.key)
            async with self._turns.turn() if paced else nullcontext():
                return (await self._log.change(match.setup.id, decide)).match
        finally:
            self._moving[who.key] -= 1
            if not self._moving[who.key]:
                del self._moving[who.key]

    async def _next_move(self, match: Match) -> tuple[Action, Dice | None]:
        setup = match.setup
        if setup.recording is not None:
            return roster.next_move(setup.recording, match.play)
        level = setup.seats[match.play.turn].level
        assert level is not None
        return await self._choose(setup.game, match.play, level), None

    def _move(self, seq: int, action: Action, replayed: Dice | None, match: Match) -> Change | None:
        if match.seq != seq:
            return None
        return referee.move(match, match.play.turn, action, self._core.now(), replayed=replayed)


def _on_behalf_of(match: Match) -> Requester:
    """A person who waits for the computer, or else the tournament or account that made it play."""
    setup = match.setup
    for account_id, seat in setup.people.items():
        if seat not in match.play.left:
            return Requester(account_id)
    return Requester(setup.tournament_id or next(iter(setup.named), setup.id), background=True)

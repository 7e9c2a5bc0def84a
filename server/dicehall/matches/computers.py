"""Moves for bot and roster seats. They go through the same referee and log as a person's."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from dicehall import roster
from dicehall.core import Core
from dicehall.games.base import Action, Dice, Game
from dicehall.matches import referee
from dicehall.matches.cache import MatchCache
from dicehall.matches.log import MatchLog
from dicehall.matches.model import Change, Match

Choose = Callable[[Game[Any, Any], Any, str], Awaitable[Action]]
"""A bot: given a game, its state and a level, the move. It is never shown the secret."""


class Computers:
    def __init__(self, core: Core, cache: MatchCache, log: MatchLog, choose: Choose) -> None:
        self._core = core
        self._cache = cache
        self._log = log
        self._choose = choose
        self._playing: set[str] = set()
        log.on_computer_turn = self.play

    def play(self, match_id: str) -> None:
        """Move for the computer until it is a person's turn. If this fails, the sweep redoes it."""
        if match_id not in self._playing:
            self._playing.add(match_id)
            self._core.jobs.spawn(self._play(match_id))

    async def _play(self, match_id: str) -> None:
        try:
            cached = self._cache.peek(match_id)
            match = (cached and cached.known) or await self._cache.current(match_id)
            while match.computer_to_move:
                action, replayed = await self._next_move(match)
                decide = partial(self._move, match.seq, action, replayed)
                match = (await self._log.change(match_id, decide)).match
        finally:
            self._playing.discard(match_id)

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

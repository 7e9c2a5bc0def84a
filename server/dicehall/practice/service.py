"""Reviews a player's matches when they ask, and sets them their mistakes again."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from dicehall.checkpoints import checkpoint
from dicehall.coach import Coach
from dicehall.core import Core
from dicehall.core.work import requester
from dicehall.errors import Conflict, Forbidden, IllegalMove, TryLater
from dicehall.games import GAMES
from dicehall.games.base import Action, IllegalAction, Json
from dicehall.games.replay import Step, action_of, steps
from dicehall.matches import Match, Matches, views
from dicehall.practice import positions, reviews
from dicehall.practice.findings import findings_of
from dicehall.strategy import strategy_of

REVIEWS_AT_ONCE = 3
"""The most matches that one request reviews."""


class _Revisited(NamedTuple):
    position: Json
    match: Match
    """As it stood before the move."""
    made: Action


class Practice:
    """It listens for nothing, so an account that never asks costs nothing."""

    def __init__(self, core: Core, matches: Matches, coach: Coach) -> None:
        self._core = core
        self._matches = matches
        self._coach = coach
        self._reviewing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def review_latest(self, account_id: str, game: str | None) -> Json:
        """Review a few more of the latest matches, after all other work that is waiting."""
        if game is not None:
            strategy_of(GAMES[game])
        games = [game] if game else [each.id for each in GAMES.values() if each.strategy()]
        requester.set(requester.get()._replace(background=True))
        async with self._one_at_a_time(account_id):
            waiting = await self._core.db.read(lambda c: reviews.waiting(c, account_id, games))
            done = 0
            try:
                for match_id in waiting[:REVIEWS_AT_ONCE]:
                    await self._review(account_id, await self._matches.view(match_id, account_id))
                    done += 1
            except TryLater:
                if not done:
                    raise
        return {"reviewed": done, "waiting": len(waiting) - done}

    async def review_match(self, account_id: str, match_id: str) -> Json:
        """Review one match that has ended, however old."""
        match = await self._matches.view(match_id, account_id)
        if account_id not in match.setup.people:
            raise Forbidden("You have no seat in this match.")
        strategy_of(match.setup.game)
        if not match.ended:
            raise Conflict("A match can be practised once it has ended.")
        async with self._one_at_a_time(account_id):
            known = await self._core.db.read(lambda c: reviews.exists(c, account_id, match_id))
            if not known:
                await self._review(account_id, match)
        return {"reviewed": int(not known), "waiting": 0}

    async def position(self, account_id: str, match_id: str, seq: int) -> Json:
        position, match, _ = await self._revisit(account_id, match_id, seq)
        return {"position": position, "state": views.state(match, self._core) | {"deadline": None}}

    async def answer(self, account_id: str, match_id: str, seq: int, action: Action) -> Json:
        _, match, made = await self._revisit(account_id, match_id, seq)
        game = match.setup.game
        try:
            game.check(match.play, action)
        except IllegalAction as error:
            raise IllegalMove(str(error)) from None
        verdict = await self._coach.assess(game, match.play, action)
        right, now = verdict["mark"] == "fine", self._core.now()
        position = await self._core.db.write(
            lambda conn: positions.note_answer(conn, account_id, match_id, seq, right, now)
        )
        return {**verdict, "right": right, "made": made.wire(), "position": position}

    def _one_at_a_time(self, account_id: str) -> asyncio.Lock:
        return self._reviewing.setdefault(account_id, asyncio.Lock())

    async def _review(self, account_id: str, match: Match) -> None:
        setup = match.setup
        seat = setup.people[account_id]
        review = await self._coach.review(await self._matches.reading.log(match), seat)
        found = findings_of(review, seat, strategy_of(setup.game).error_kinds)
        now = self._core.now()
        await self._core.db.write(
            lambda conn: reviews.store(conn, account_id, setup.id, setup.game.id, found, now)
        )

    async def _revisit(self, account_id: str, match_id: str, seq: int) -> _Revisited:
        row = await self._core.db.read(lambda conn: positions.find(conn, account_id, match_id, seq))
        match = await self._matches.view(match_id, account_id)
        events = await self._matches.reading.log(replace(match, seq=seq))
        step = await self._core.work.compute(partial(_last_step, events))
        made = action_of(step.event)
        assert made is not None
        before = replace(match, status="playing", seq=seq - 1, play=step.before, result=None)
        return _Revisited(positions.wire(row), before, made)


def export(conn: Connection, account_id: str) -> Json:
    return {
        "reviews": reviews.export(conn, account_id),
        "positions": positions.export(conn, account_id),
    }


def _last_step(events: Sequence[Json]) -> Step:
    for step in steps(events):
        checkpoint()
        last = step
    return last

"""The coach: the server's one door to the solvers."""

import asyncio
import os
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from dicehall.coach.solves import Solves
from dicehall.coach.turnstile import Turnstile
from dicehall.coach.warming import Warming
from dicehall.errors import Unavailable
from dicehall.games.base import Action, Game, Json
from dicehall.games.farkle import FARKLE, FarkleOptions
from dicehall.games.replay import steps
from dicehall.strategy import casual
from dicehall.strategy.choices import FIRST_ROLL, Advice
from dicehall.strategy.questions import FarkleQuestion, Question

_POKER_OBJECTIVES = {"greedy": "turn", "expert": "game", "master": "win"}
_ANALYSES_KEPT = 32
_ANALYSIS_PATIENCE = 8


class Coach:
    """Bots, advice and analysis each have a queue, so that none of them waits for another."""

    def __init__(self, cache_dir: Path | None = None, rng: Random | None = None) -> None:
        self._rng = rng or Random()
        self._warming = Warming()
        self._solves = Solves(cache_dir)
        self._moves = Turnstile()
        self._questions = Turnstile(most_waiting=256)
        self._reviews = Turnstile(most_waiting=64)
        self._analyses: OrderedDict[str, Json] = OrderedDict()

    async def start(self) -> None:
        """Nothing is loaded until it is first needed."""
        # The matrices are small, and NumPy's helper threads would only spin on the server's cores.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    async def close(self) -> None:
        await self._solves.close()

    async def choose(self, game: Game[Any, Any], state: Any, level: str) -> Action:
        """A legal move for the seat whose turn it is."""
        if not state.dice:
            return FIRST_ROLL
        if level == "casual":
            return (casual.farkle_move if game is FARKLE else casual.poker_move)(state, self._rng)
        table = None
        if game is FARKLE:
            await self._warming.farkle(state.options)
            if level == "master":
                with suppress(Unavailable):
                    table = await self._solves.table(state.options)
        else:
            await self._warming.poker(_POKER_OBJECTIVES[level])

        from dicehall.strategy.bots import choose

        async with self._moves.passage():
            return choose(state, level, self._rng, table)

    async def odds(self, game: str) -> Json:
        await self._warming.odds(game)

        from dicehall.strategy.odds import odds

        return odds(game)

    async def advise(self, question: Question) -> Advice:
        """Every choice, ranked. Raises `Unavailable` while the options are being solved."""
        table = None
        if isinstance(question, FarkleQuestion):
            await self._warming.farkle(question.rules)
            if question.objective == "win":
                table = await self._solves.table(question.rules)
        else:
            await self._warming.poker(question.objective)

        from dicehall.strategy.advice import advise

        async with self._questions.passage():
            return advise(question, table)

    async def analyse(self, match_id: str, events: Sequence[Json]) -> Json:
        """The analysis of an ended match's whole log. `Unavailable` if a solve takes long."""
        if match_id in self._analyses:
            return self._analyses[match_id]
        created = events[0]
        game, seats, table = created["game"], len(created["seats"]), None
        if game == FARKLE.id:
            options = FarkleOptions.model_validate(created["options"])
            await self._warming.farkle(options)
            if seats == 2:
                table = await self._solves.table(options, _ANALYSIS_PATIENCE)
        else:
            await self._warming.poker("win" if seats == 2 else "game")

        from dicehall.strategy.analysis import Analysis

        async with self._reviews.passage():
            # Both players of a match tend to ask at once.
            if match_id not in self._analyses:
                analysis = Analysis(game, seats, table)
                for step in steps(events):
                    analysis.enter(step)
                    await asyncio.sleep(0)
                self._analyses[match_id] = analysis.wire()
                if len(self._analyses) > _ANALYSES_KEPT:
                    self._analyses.popitem(last=False)
            return self._analyses[match_id]

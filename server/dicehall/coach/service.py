"""The coach, through which a server calls the strategy of every game."""

import asyncio
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from cachetools import LRUCache

from dicehall.coach.cpu_queue import CpuQueue
from dicehall.coach.solver_queue import SolverQueue
from dicehall.coach.warming import Warming
from dicehall.errors import Unavailable
from dicehall.games import GAMES
from dicehall.games.advice import Advice
from dicehall.games.base import Action, Game, Json
from dicehall.games.replay import steps
from dicehall.games.strategy import Needs, Question
from dicehall.strategy import strategy_of
from dicehall.strategy.analysis import Analysis, is_decision

_ANALYSES_KEPT = 32
_ANALYSIS_WAIT = 8


class Coach:
    """Bots, advice and analysis each have a queue, so that none of them waits for another.

    Every method raises `NoStrategy` for a game that has none.
    """

    def __init__(self, cache_dir: Path | None = None, rng: Random | None = None) -> None:
        self._rng = rng or Random()
        self._warming = Warming()
        self._solver = SolverQueue(cache_dir)
        self._moves = CpuQueue()
        self._questions = CpuQueue(most_waiting=256)
        self._reviews = CpuQueue(most_waiting=64)
        self._analyses: LRUCache[str, Json] = LRUCache(_ANALYSES_KEPT)

    async def start(self) -> None:
        """Nothing is loaded until it is first needed."""
        # The matrices are small, and NumPy's helper threads would only spin on the server's cores.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    async def close(self) -> None:
        await self._solver.close()

    async def choose(self, game: Game[Any, Any], state: Any, level: str) -> Action:
        """A legal move for the seat whose turn it is."""
        strategy = strategy_of(game)
        if move := strategy.simple_move(state, level, self._rng):
            return move
        table = None
        with suppress(Unavailable):
            table = await self._prepare(strategy.needs_to_play(state, level))
        async with self._moves.turn():
            return strategy.solved_move(state, level, table)

    async def odds(self, game: Game[Any, Any]) -> Json:
        strategy = strategy_of(game)
        await self._prepare(strategy.needs_for_odds())
        return strategy.odds()

    async def advise(self, game: Game[Any, Any], question: Question) -> Advice:
        """Every choice, ranked. Raises `Unavailable` while the options are being solved."""
        strategy = strategy_of(game)
        table = await self._prepare(strategy.needs_to_advise(question))
        async with self._questions.turn():
            return strategy.advise(question, table)

    async def hint(self, game: Game[Any, Any], state: Any) -> Json:
        """The choices of the seat to move, by the judgement that its review will use."""
        strategy = strategy_of(game)
        table = await self._prepare(strategy.needs_for_judgement(state))
        async with self._questions.turn():
            judge = strategy.hint_judge(state, table)
            return {"objective": judge.objective, **judge.advise(state).wire()}

    async def analyse(self, match_id: str, events: Sequence[Json]) -> Json:
        """The analysis of an ended match's whole log. `Unavailable` if a solve takes long."""
        if match_id in self._analyses:
            return self._analyses[match_id]
        created = events[0]
        game, seats = GAMES[created["game"]], len(created["seats"])
        strategy, options = strategy_of(game), game.options.model_validate(created["options"])
        table = await self._prepare(strategy.needs_to_judge(options, seats), _ANALYSIS_WAIT)
        async with self._reviews.turn():
            # Both players of a match tend to ask at once.
            if match_id not in self._analyses:
                analysis = Analysis(game.id, seats, strategy.judges(options, seats, table))
                for step in steps(events):
                    marker = None
                    if is_decision(step):
                        needs = strategy.needs_for_judgement(step.before)
                        marker = strategy.hint_judge(step.before, await self._prepare(needs))
                    analysis.enter(step, marker)
                    await asyncio.sleep(0)
                self._analyses[match_id] = analysis.wire()
            return self._analyses[match_id]

    async def _prepare(self, needs: Needs, wait: float = 0) -> object:
        """Run the warm-ups, and give the table if one is needed."""
        await self._warming.run(needs.warmups)
        return await self._solver.table(needs.table, wait) if needs.table else None

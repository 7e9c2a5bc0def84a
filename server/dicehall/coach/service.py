"""The coach, through which a server calls the strategy of every game."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from dicehall.coach.solver_queue import SolverQueue
from dicehall.coach.warming import Warming
from dicehall.core.work import SharedWork
from dicehall.errors import TryLater
from dicehall.games import GAMES
from dicehall.games.advice import Advice, Judge, Judges
from dicehall.games.base import Action, Game, Json, Options
from dicehall.games.replay import Step, steps
from dicehall.games.strategy import Needs, Question, Warmup
from dicehall.strategy import strategy_of
from dicehall.strategy.analysis import Analysis, Review, assess, is_decision

_DECISIONS_KEPT = 10_000
_ANALYSIS_WAIT = 2


class Coach:
    """Its work counts against the present requester. Bots have a queue of their own.

    Every method raises `NoStrategy` for a game that has none.
    """

    def __init__(
        self,
        cache_dir: Path | None = None,
        rng: Random | None = None,
        work: SharedWork | None = None,
    ) -> None:
        work = work or SharedWork()
        self._rng = rng or Random()
        self._warming = Warming(work)
        self._solver = SolverQueue(cache_dir)
        self._moves = work.queue("bots' moves")
        self._steps = work.steps
        self._analyses: LRUCache[str, Json] = LRUCache(_DECISIONS_KEPT, _size_of)
        self._analysing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def start(self) -> None:
        """Nothing is loaded until it is first needed."""
        # The matrices are small, and NumPy's helper threads would only spin on the server's cores.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    async def close(self) -> None:
        await self._solver.close()

    async def choose(self, game: Game[Any, Any], state: Any, level: str) -> Action:
        """A legal move for the seat whose turn it is. It never waits for a table to be solved."""
        strategy = strategy_of(game)
        if move := strategy.simple_move(state, level, self._rng):
            return move
        needs, table = strategy.needs_to_play(state, level), None
        await self._warming.run(needs.warmups)
        with suppress(TryLater):
            table = await self._prepare(needs)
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
        async with self._steps.turn():
            return strategy.advise(question, table)

    async def hint(self, game: Game[Any, Any], state: Any) -> Json:
        """The choices of the seat to move, by the judgement that its review will use."""
        strategy = strategy_of(game)
        table = await self._prepare(strategy.needs_for_judgement(state))
        async with self._steps.turn():
            judge = strategy.hint_judge(state, table)
            return {"objective": judge.objective, **judge.advise(state).wire()}

    async def solve_ahead(self, game: Game[Any, Any], options: Options, seats: int) -> None:
        """Begin on the table that a match's hints and review will need, if there is room."""
        async with self._steps.turn():
            recipe = strategy_of(game).needs_to_judge(options, seats).table
            if recipe is None or recipe.is_shipped:
                return
        with suppress(TryLater):
            await self._solver.table(recipe, ahead=True)

    async def analyse(self, match_id: str, log: Callable[[], Awaitable[Sequence[Json]]]) -> Json:
        """The analysis of an ended match, from its whole `log`.

        Raises `Unavailable` if a solve takes long.
        """
        # Both players of a match tend to ask at once.
        async with self._analysing.setdefault(match_id, asyncio.Lock()):
            if match_id not in self._analyses:
                self._analyses[match_id] = await self._analyse(await log())
            return self._analyses[match_id]

    async def review(self, events: Sequence[Json], seat: int) -> Review:
        """One seat's part of an analysis, for a fraction of the work. It is not cached."""
        review = Review((await self._judges(events[0])).moves)
        await self._follow(events[0], steps(events), review.enter, seat)
        return review

    async def assess(self, game: Game[Any, Any], state: Any, action: Action) -> Json:
        """A hint, and the mark that a review would give this legal move."""
        strategy = strategy_of(game)
        table = await self._prepare(strategy.needs_for_judgement(state), _ANALYSIS_WAIT)
        async with self._steps.turn():
            return assess(strategy.hint_judge(state, table), state, action)

    async def _analyse(self, events: Sequence[Json]) -> Json:
        created = events[0]
        analysis = Analysis(created["game"], len(created["seats"]), await self._judges(created))
        await self._follow(created, steps(events), analysis.enter)
        return analysis.wire()

    async def _judges(self, created: Json) -> Judges:
        game, seats = GAMES[created["game"]], len(created["seats"])
        strategy, options = strategy_of(game), game.options.model_validate(created["options"])
        table = await self._prepare(strategy.needs_to_judge(options, seats), _ANALYSIS_WAIT)
        return strategy.judges(options, seats, table)

    async def _follow(
        self,
        created: Json,
        played: Iterable[Step],
        enter: Callable[[Step, Judge[Any] | None], None],
        seat: int | None = None,
    ) -> None:
        """Enter every step, or one seat's, in a turn of its own."""
        strategy, table = strategy_of(GAMES[created["game"]]), None
        for step in played:
            wanted = seat is None or step.event.get("seat") == seat
            if decision := wanted and is_decision(step):
                needs = strategy.needs_for_judgement(step.before)
                table = await self._prepare(needs, _ANALYSIS_WAIT)
            async with self._steps.turn():
                if wanted:
                    enter(step, strategy.hint_judge(step.before, table) if decision else None)

    async def _prepare(self, needs: Needs, wait: float = 0) -> object:
        """Run the warm-ups, and give the table if one is needed."""
        await self._warming.run(needs.warmups)
        if needs.table is None:
            return None
        if needs.table.is_shipped:
            await self._warming.run([Warmup(getattr, (needs.table, "shipped"))])
            return needs.table.shipped
        return await self._solver.table(needs.table, wait)


def _size_of(analysis: Json) -> int:
    return min(100 + len(analysis["decisions"]), _DECISIONS_KEPT)

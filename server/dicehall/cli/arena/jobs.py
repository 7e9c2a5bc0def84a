"""Plays a run's games in one process or several, and hands them back in order."""

import atexit
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from multiprocessing.synchronize import Event

from dicehall.cli.arena.plan import Pair, Plan
from dicehall.cli.arena.referee import Played, Referee, referee_for

Games = Callable[[Pair, range], Generator[Played, None, None]]
"""Plays the games of a pair that have these numbers."""

_BATCH_SECONDS = 0.1
_MOST_IN_A_BATCH = 64


@contextmanager
def playing(plan: Plan, jobs: int) -> Iterator[Games]:
    # With several jobs too, a referee here refuses a bad bot and solves any table just once.
    with referee_for(plan) as referee:
        if jobs == 1:
            yield lambda pair, numbers: (referee.play(pair, number) for number in numbers)
            return
    context = multiprocessing.get_context("spawn")
    over = context.Event()
    with ProcessPoolExecutor(jobs, context, _Worker.begin, (over,)) as pool:
        try:
            yield partial(_in_parallel, pool, jobs, plan)
        finally:
            over.set()


def _in_parallel(
    pool: ProcessPoolExecutor, jobs: int, plan: Plan, pair: Pair, numbers: range
) -> Generator[Played, None, None]:
    batches: deque[Future[tuple[list[Played], float]]] = deque()
    size = 1
    try:
        while numbers or batches:
            while numbers and len(batches) < 4 * jobs:
                batches.append(pool.submit(_Worker.play, plan, pair, numbers[:size]))
                numbers = numbers[size:]
            games, seconds = batches.popleft().result()
            size = max(min(int(_BATCH_SECONDS * len(games) / seconds), _MOST_IN_A_BATCH), 1)
            yield from games
    finally:
        for batch in batches:
            batch.cancel()


class _Worker:
    """What a process of the pool keeps between batches."""

    over: Event
    bots = ExitStack()

    @classmethod
    def begin(cls, over: Event) -> None:
        cls.over = over
        signal.signal(signal.SIGINT, lambda *_: None)  # The parent decides when to stop.
        atexit.register(cls.bots.close)
        threading.Thread(target=cls._end_with_parent, daemon=True).start()

    @classmethod
    def play(cls, plan: Plan, pair: Pair, numbers: range) -> tuple[list[Played], float]:
        """The games, and the seconds that they took."""
        began = time.perf_counter()
        games = [cls._referee(plan).play(pair, each) for each in numbers if not cls.over.is_set()]
        return games, time.perf_counter() - began

    @classmethod
    @cache
    def _referee(cls, plan: Plan) -> Referee:
        return cls.bots.enter_context(referee_for(plan))

    @classmethod
    def _end_with_parent(cls) -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        cls.bots.close()
        os._exit(1)

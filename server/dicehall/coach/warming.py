"""Make the small tables on first use, in a thread, once for each process.

Nothing that needs NumPy is imported before then, so a server starts without it.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from importlib import import_module

from dicehall.games.farkle import FarkleOptions

_Job = tuple[object, ...]
_done: set[_Job] = set()


class Warming:
    def __init__(self) -> None:
        self._locks: dict[_Job, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def poker(self, objective: str) -> None:
        await self._once(_modules)
        if objective != "turn":
            await self._once(_poker_points)
        if objective == "win":
            await self._once(_poker_chances)

    async def farkle(self, options: FarkleOptions) -> None:
        await self._once(_modules)
        await self._once(_farkle_turns, options.model_copy(update={"target": 10_000}))

    async def odds(self, game: str) -> None:
        await self._once(_modules)
        if game == "poker_dice":
            await self.poker("win")
        await self._once(_odds, game)

    async def _once(self, work: Callable[..., object], *arguments: object) -> None:
        job = (work, *arguments)
        if job not in _done:
            async with self._locks[job]:
                if job not in _done:
                    await asyncio.to_thread(work, *arguments)
                    _done.add(job)


def _modules() -> None:
    for name in ("advice", "analysis", "bots", "odds"):
        import_module(f"dicehall.strategy.{name}")


def _poker_points() -> None:
    from dicehall.strategy.poker_dice.sheets import game_values

    game_values()


def _poker_chances() -> None:
    from dicehall.strategy.poker_dice.sheets import remaining_points

    remaining_points()


def _farkle_turns(options: FarkleOptions) -> None:
    from dicehall.strategy.farkle.chances import shipped_table
    from dicehall.strategy.farkle.endgame import chase_chances
    from dicehall.strategy.farkle.shipped import SHIPPED
    from dicehall.strategy.farkle.turn import for_turn

    for_turn(options, on_board=True)
    for_turn(options, on_board=False)
    chase_chances(options)
    if options in SHIPPED:
        shipped_table(options)


def _odds(game: str) -> None:
    from dicehall.strategy.odds import odds

    odds(game)

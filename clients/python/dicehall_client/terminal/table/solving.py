"""Waiting for advice or an analysis while the server solves unusual rules."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from dicehall_client import retry
from dicehall_client.errors import DicehallError, Unavailable, Unreachable

T = TypeVar("T")


async def once_solved(ask: Callable[[], Awaitable[T]], show: Callable[[str], None]) -> T:
    """Ask until there is an answer, and show the progress. Whoever tires of it cancels."""

    def report(error: DicehallError) -> None:
        if isinstance(error, Unavailable) and error.progress is not None:
            show(f"Solving the game under these rules: {error.progress:.0%} done.")

    with retry.observed(report):
        while True:
            try:
                return await ask()
            except (Unavailable, Unreachable) as error:
                await asyncio.sleep(error.retry_after or 1)

"""How far behind the event loop runs."""

import asyncio
import time

from dicehall import metrics

_INTERVAL = 0.1


async def watch_lag() -> None:
    """Whatever else was ready to run waited about as long as this timer does."""
    while True:
        due = time.perf_counter() + _INTERVAL
        await asyncio.sleep(_INTERVAL)
        metrics.LOOP_LAG.observe(max(0, time.perf_counter() - due))

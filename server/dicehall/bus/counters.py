"""The counts behind rate limits, kept on the bus's server or cluster."""

import asyncio
import math
import time
from contextlib import suppress
from typing import Any

from limits import RateLimitItem
from limits.aio.storage import RedisClusterStorage, RedisStorage
from limits.aio.strategies import FixedWindowRateLimiter
from limits.errors import StorageError
from redis.asyncio import BlockingConnectionPool
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import parse_url
from redis.exceptions import RedisClusterException

from dicehall.bus.layout import FAILURES, Layout

_TIMEOUT = 0.5
_CONNECTIONS = 8
_FAILURES = (StorageError, RedisClusterException, *FAILURES)


class Counters:
    def __init__(self, url: str, layout: Layout) -> None:
        self.servers = servers_of(layout)
        self._turns = asyncio.Semaphore(_CONNECTIONS)
        storage: RedisStorage
        options: dict[str, Any] = {"implementation": "redispy", "wrap_exceptions": True}
        if layout.cluster:
            options |= parse_url(url)
            options["ssl"] = options.pop("connection_class", None) is not None
            options["startup_nodes"] = [ClusterNode(*server) for server in self.servers]
            storage = RedisClusterStorage("async+redis+cluster://", **options)
            self._close = storage.bridge.storage.aclose  # type: ignore[attr-defined]
        else:
            pool: Any = BlockingConnectionPool.from_url(url, max_connections=_CONNECTIONS)
            storage = RedisStorage("async+redis://", connection_pool=pool, **options)
            self._close = pool.disconnect
        self._limiter = FixedWindowRateLimiter(storage)

    async def count(self, rate: RateLimitItem, key: tuple[str, ...], cost: int) -> int | None:
        with suppress(*_FAILURES):
            async with asyncio.timeout(_TIMEOUT), self._turns:
                if await self._limiter.hit(rate, *key, cost=cost):
                    return 0
                window = await self._limiter.get_window_stats(rate, *key)
                return max(1, math.ceil(window.reset_time - time.time()))
        return None

    async def close(self) -> None:
        with suppress(*_FAILURES):
            await self._close()


def servers_of(layout: Layout) -> set[tuple[str, int]]:
    """A cluster's servers. A lone server gives none."""
    return {address for _, _, address in layout.owners if address}

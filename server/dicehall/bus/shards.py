"""The servers of the bus, and which of them carries each channel. A lone server is one shard."""

import asyncio
import logging
import random
from collections.abc import Callable
from contextlib import suppress

from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS
from redis.crc import key_slot

from dicehall import metrics
from dicehall.bus.layout import FAILURES, Address, Connector, Layout
from dicehall.bus.shard import PAUSE, Shard

log = logging.getLogger(__name__)

_SURVEY_SECONDS = 5.0
"""A cluster is asked for its layout this often, and at once after any trouble."""
_FLUSH_SECONDS = 2.0


class Shards:
    def __init__(
        self, url: str, received: Callable[[bytes], None], rearranged: Callable[[], None]
    ) -> None:
        self.received = received
        self._rearranged = rearranged
        self._connector = Connector(url)
        self.layout: Layout | None = None
        self.healthy = False
        self.losses = 0
        """How often a message from this node may have been lost."""
        self.misses = 0
        """How often a message for this node may have been missed."""
        self._channels: set[bytes] = set()
        self._shards: dict[tuple[Address, bool], Shard] = {}
        self._by_slot: list[Shard | None] = []
        self._tasks: dict[Shard | None, asyncio.Task[None]] = {}
        self._trouble = asyncio.Event()
        self._tried = asyncio.Event()

    def __len__(self) -> int:
        return len(self._shards)

    def of(self, channel: bytes) -> Shard | None:
        return self._by_slot[key_slot(channel)] if self._by_slot else None

    def subscribe(self, channel: bytes) -> None:
        self._channels.add(channel)
        if shard := self.of(channel):
            shard.subscribe(channel)

    def unsubscribe(self, channel: bytes) -> None:
        self._channels.discard(channel)
        if shard := self.of(channel):
            shard.unsubscribe(channel)

    async def start(self) -> None:
        """Return once every shard is up, or one has failed."""
        self._tasks[None] = asyncio.create_task(self._keep_layout())
        await self._tried.wait()

    async def close(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_FLUSH_SECONDS):
                for shard in list(self._shards.values()):
                    await shard.flushed()
        await _end(self._tasks.pop(None, None))
        await _end(*self._tasks.values())

    def lost(self) -> None:
        self.losses += 1

    def missed(self) -> None:
        self.misses += 1

    def changed(self, trouble: Exception | None) -> None:
        healthy = bool(self._shards) and all(shard.up for shard in self._shards.values())
        first = not self._tried.is_set()
        if trouble is not None:
            self._trouble.set()
            if not healthy and (self.healthy or first):
                reason = str(trouble) or "no answer in time"
                log.warning("The bus is away, and play goes on without it: %s", reason)
        elif not healthy:
            return
        elif not self.healthy and not first:
            log.info("The bus is back")
        self.healthy = healthy
        metrics.BUS_AWAY.set(not healthy)
        self._tried.set()

    async def _keep_layout(self) -> None:
        while True:
            self._trouble.clear()
            try:
                layout = await self._survey()
            except FAILURES as error:
                self.changed(error)
            else:
                if layout != self.layout:
                    await self._arrange(layout)
                for shard in self._shards.values():
                    shard.renew()
            await asyncio.sleep(PAUSE)
            with suppress(TimeoutError):
                clustered = self.layout is not None and self.layout.cluster
                async with asyncio.timeout(_SURVEY_SECONDS if clustered else None):
                    await self._trouble.wait()

    async def _survey(self) -> Layout:
        """The operator's address comes last, so that the death of that server is survived too."""
        known = [address for (address, _), shard in self._shards.items() if address and shard.up]
        for address in random.sample(known, len(known)):
            with suppress(*FAILURES):
                return await self._connector.survey(address)
        return await self._connector.survey(None)

    async def _arrange(self, layout: Layout) -> None:
        self.layout, before, self._shards = layout, self._shards, {}
        self._by_slot = [None] * SLOTS
        for first, last, address in layout.owners:
            key = address, layout.sharded
            if (shard := self._shards.get(key) or before.pop(key, None)) is None:
                shard = Shard(self._connector, *key, self)
                self._tasks[shard] = asyncio.create_task(shard.run())
            self._shards[key] = shard
            self._by_slot[first : last + 1] = [shard] * (last + 1 - first)
        for shard in self._shards.values():
            for channel in [each for each in shard.wanted if self.of(each) is not shard]:
                shard.unsubscribe(channel)
        for channel in self._channels:
            if (owner := self.of(channel)) and channel not in owner.wanted:
                owner.subscribe(channel, late=True)
        self._rearranged()
        self.changed(None)
        await _end(*(self._tasks[shard] for shard in before.values()))
        for shard in before.values():
            del self._tasks[shard]


async def _end(*tasks: asyncio.Task[None] | None) -> None:
    # The client library can turn a cancellation into a time-out, so it may take several.
    while running := [task for task in tasks if task and task.cancel()]:
        await asyncio.wait(running, timeout=PAUSE)

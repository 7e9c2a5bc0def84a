"""The bus between nodes, over Redis or Valkey pub/sub."""

import asyncio
import logging
from contextlib import suppress

import orjson
from redis import RedisError
from redis.asyncio import Redis

from dicehall import metrics
from dicehall.bus.local import Bus, Message
from dicehall.ids import new_id

log = logging.getLogger(__name__)

_MAX_UNSENT = 20_000
_TIMEOUT = 2.0
_PAUSE = 0.25


class RedisBus(Bus):
    """Sends whatever is waiting as one message. While Redis is away, messages are dropped."""

    joins_nodes = True

    def __init__(self, url: str) -> None:
        super().__init__()
        self.healthy = False
        self._redis = Redis.from_url(url, socket_connect_timeout=_TIMEOUT, socket_timeout=_TIMEOUT)
        self._node = new_id().encode()
        self._unsent: list[tuple[str, Message]] = []
        self._wake = asyncio.Event()
        self._tried = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []
        self._channel = ""

    def tell_others(self, channel: str, message: Message) -> None:
        if len(self._unsent) < _MAX_UNSENT:
            self._unsent.append((channel, message))
            self._wake.set()

    async def start(self, service: str) -> None:
        self._channel = f"dicehall:{service}"
        self._tasks = [asyncio.create_task(self._send()), asyncio.create_task(self._receive())]
        await self._tried.wait()

    async def close(self) -> None:
        # The client library can turn a cancellation into a time-out, so it may take several.
        while running := [task for task in self._tasks if task.cancel()]:
            await asyncio.wait(running, timeout=_PAUSE)
        if self.healthy:
            await self._flush()
        with suppress(RedisError, OSError):
            await self._redis.aclose()

    async def _send(self) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            await self._flush()

    async def _flush(self) -> None:
        batch, self._unsent = self._unsent, []
        if batch:
            try:
                await self._redis.publish(self._channel, self._node + orjson.dumps(batch))
            except (RedisError, OSError):
                await asyncio.sleep(_PAUSE)

    async def _receive(self) -> None:
        while True:
            try:
                await self._listen()
            except (RedisError, OSError) as error:
                if self.healthy or not self._tried.is_set():
                    log.warning("The bus is away, and play goes on without it: %s", error)
                self.healthy = False
                metrics.BUS_AWAY.set(1)
                self._tried.set()
                await asyncio.sleep(_PAUSE)

    async def _listen(self) -> None:
        async with self._redis.pubsub() as subscription:
            await subscription.subscribe(self._channel)
            silences = 0
            while silences < 3:
                received = await subscription.get_message(timeout=_TIMEOUT)
                if received is None:
                    silences += 1
                    await subscription.ping()
                    continue
                silences = 0
                if not self.healthy and self._tried.is_set():
                    log.info("The bus is back")
                    metrics.BUS_AWAY.set(0)
                self.healthy = True
                self._tried.set()
                if received["type"] == "message" and not received["data"].startswith(self._node):
                    self._unpack(received["data"][len(self._node) :])
            raise TimeoutError("no answer to pings")

    def _unpack(self, data: bytes) -> None:
        try:
            batch = [(channel, message) for channel, message in orjson.loads(data)]
        except (ValueError, TypeError):
            log.warning("Ignored a message on the bus that no node sent")
            return
        for channel, message in batch:
            self._deliver(channel, message)

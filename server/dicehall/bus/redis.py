"""The bus between nodes, over the pub/sub of Valkey or Redis: one server, or a cluster."""

import asyncio
import logging
import time
from collections import Counter
from itertools import count
from typing import Any

import orjson
from limits import RateLimitItem

from dicehall import metrics
from dicehall.bus.beats import BEAT_SECONDS, Beats
from dicehall.bus.counters import Counters, servers_of
from dicehall.bus.local import EVERYONE, Answers, Bus, Message
from dicehall.bus.shard import Receivers, Shard
from dicehall.bus.shards import Shards

log = logging.getLogger(__name__)

_WAIT_SECONDS = 2.0
_SHORT_WAIT_SECONDS = 0.1
_IMPATIENT_SECONDS = 10.0
"""For this long after a wait has run out, waits are short, so that a fault holds up little."""
_BEAT_NAMES = 4096
"""So many names are tried for a channel on each shard. One with hardly any slots may get none."""


class _Question:
    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        self.receivers: Receivers = loop.create_future()
        self.settled: asyncio.Future[None] = loop.create_future()
        self.answers: list[Message | None] = []
        """None stands for this node's own."""
        self.receivers.add_done_callback(self.check)

    def check(self, _: object = None) -> None:
        waiting = self.receivers.done() and not self.settled.done()
        if waiting and len(self.answers) >= (self.receivers.result() or 0):
            self.settled.set_result(None)


class RedisBus(Bus):
    joins_nodes = True

    def __init__(self, url: str) -> None:
        super().__init__()
        self._url = url
        self._shards = Shards(url, self._received, self._choose_beat_channels)
        self._service = ""
        self._signature = self.node.encode()
        """It begins each message, so that a node knows its own without parsing them."""
        self._followed: Counter[str] = Counter()
        self._beats = Beats()
        self._beat_channels: list[str] = []
        self._beating: asyncio.Task[None] | None = None
        self._questions: dict[int, _Question] = {}
        self._question_numbers = count()
        self._impatient_until = 0.0
        self._counters: Counters | None = None
        self.listen("beat", lambda m: self._beats.note(m["node"], m["channel"], m["number"]))
        self.listen("question", self._questioned)
        self.listen("answer", lambda m: self._answered(m["number"], m["answer"]))

    @property
    def healthy(self) -> bool:
        return self._shards.healthy

    @property
    def doubts(self) -> int:
        return self._shards.misses + self._beats.gaps

    def tell_others(self, kind: str, message: Message, channel: str = EVERYONE) -> None:
        self._send(channel, self._signature + orjson.dumps((kind, message)))

    async def ask(self, kind: str, question: Message, channel: str) -> Answers:
        number = next(self._question_numbers)
        asked = self._questions[number] = _Question()
        message = {"node": self.node, "number": number, "kind": kind, "question": question}
        try:
            # Unsigned, because the server counts this node too if it follows the channel.
            unsigned = b"-" * len(self._signature)
            self._send(channel, unsigned + orjson.dumps(("question", message)), asked.receivers)
            complete = await self._wait_for(asked.settled) and asked.receivers.result() is not None
        finally:
            del self._questions[number]
        return Answers([each for each in asked.answers if each is not None], complete)

    def follow(self, channel: str) -> None:
        self._followed[channel] += 1
        if self._followed[channel] == 1 and self._service:
            self._shards.subscribe(self._name(channel))

    def unfollow(self, channel: str) -> None:
        self._followed[channel] -= 1
        if not self._followed[channel]:
            del self._followed[channel]
            self._shards.unsubscribe(self._name(channel))

    async def in_effect(self, channel: str) -> None:
        name = self._name(channel)
        shard = self._shards.of(name)
        confirmation = shard.confirmation(name) if shard else None
        if confirmation is not None and not await self._wait_for(confirmation):
            confirmation.add_done_callback(lambda _: self._shards.missed())

    def hears(self, node: str) -> bool:
        return self.healthy and self._beats.hears(node, self._beat_channels)

    def knows(self, node: str) -> bool:
        return self._beats.knows(node)

    def admit_loss(self) -> None:
        self._shards.lost()

    async def count(self, rate: RateLimitItem, name: str, who: str, cost: int) -> int | None:
        layout, old = self._shards.layout, self._counters
        if layout is None or not self.healthy:
            return None
        if self._counters is None or self._counters.servers != servers_of(layout):
            self._counters = Counters(self._url, layout)
            if old is not None:
                await old.close()
        return await self._counters.count(rate, (self._service, name, who), cost)

    async def start(self, service: str) -> None:
        self._service = service
        for channel in self._followed:
            self._shards.subscribe(self._name(channel))
        self.follow(EVERYONE)
        self.follow(_inbox(self.node))
        await self._shards.start()
        self._beating = asyncio.create_task(self._beat())

    async def close(self) -> None:
        if self._beating is not None:
            self._beating.cancel()
            await asyncio.wait([self._beating])
        await self._shards.close()
        if self._counters is not None:
            await self._counters.close()

    def _name(self, channel: str) -> bytes:
        return f"dicehall:{self._service}:{channel}".encode()

    def _send(self, channel: str, data: bytes, receivers: Receivers | None = None) -> None:
        name = self._name(channel)
        if (shard := self._shards.of(name)) is not None:
            shard.publish(name, data, receivers)
        else:
            self._shards.lost()
            if receivers is not None:
                receivers.set_result(None)

    def _received(self, data: bytes) -> None:
        if data.startswith(self._signature):
            return
        metrics.BUS_MESSAGES.inc()
        try:
            kind, message = orjson.loads(data[len(self._signature) :])
            self._deliver(kind, message)
        except (ValueError, TypeError):
            log.warning("Ignored a message on the bus that no node sent")

    def _questioned(self, message: Message) -> None:
        if message["node"] == self.node:
            self._answered(message["number"], None)
        else:
            answer = self._answerers[message["kind"]](message["question"])
            reply = {"number": message["number"], "answer": answer}
            self.tell_others("answer", reply, _inbox(message["node"]))

    def _answered(self, number: int, answer: Message | None) -> None:
        if (asked := self._questions.get(number)) is not None:
            asked.answers.append(answer)
            asked.check()

    async def _wait_for(self, future: asyncio.Future[Any]) -> bool:
        impatient = time.monotonic() < self._impatient_until
        # In steps, so that a pause of this node uses up only one of them.
        for _ in range(1 if impatient else round(_WAIT_SECONDS / _SHORT_WAIT_SECONDS)):
            await asyncio.wait([future], timeout=_SHORT_WAIT_SECONDS)
            if future.done():
                return True
        if not impatient:
            self._impatient_until = time.monotonic() + _IMPATIENT_SECONDS
        return False

    def _choose_beat_channels(self) -> None:
        """For each shard, the first name that falls to it. Every node finds the same."""
        chosen: dict[Shard, str] = {}
        for channel in (f"beats:{number}" for number in range(_BEAT_NAMES)):
            if (shard := self._shards.of(self._name(channel))) is not None:
                chosen.setdefault(shard, channel)
            if len(chosen) == len(self._shards):
                break
        before, self._beat_channels = self._beat_channels, list(chosen.values())
        for channel in self._beat_channels:
            self.follow(channel)
        for channel in before:
            self.unfollow(channel)

    async def _beat(self) -> None:
        """Each loss skips a number, so that the others see a gap even if no beat was lost."""
        for beats in count():
            number = beats + self._shards.losses
            for channel in self._beat_channels:
                beat = {"node": self.node, "channel": channel, "number": number}
                self.tell_others("beat", beat, channel)
            self._beats.forget_silent()
            await asyncio.sleep(BEAT_SECONDS)


def _inbox(node: str) -> str:
    return f"node:{node}"

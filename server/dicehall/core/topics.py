"""Pushes to every socket, on any node, that follows a topic."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from typing import Protocol

import orjson

from dicehall.bus import Bus, Message
from dicehall.core.jobs import Jobs
from dicehall.errors import NotFound

AccessCheck = Callable[[str, str | None], Awaitable[object]]
"""Given what follows a topic's colon and an account's id, raises unless it may be watched."""
Readers = Callable[[str, set[str | None]], Awaitable[set[str | None]]]
"""Given what follows a topic's colon and some accounts' ids, gives those that may see it now."""

_MOST_WAITING = 100
"""So many pushes on one topic may wait for their readers to be checked. Older ones are lost."""


def channel_of(topic: str) -> str:
    """A node follows a topic's channel on the bus while it has a socket that follows the topic."""
    return f"topic:{topic}"


class Listener(Protocol):
    @property
    def account_id(self) -> str | None: ...

    def send(self, payload: bytes) -> None:
        """Queue one JSON message. It never blocks and never raises."""


class Topics:
    def __init__(self, bus: Bus, jobs: Jobs) -> None:
        self._bus = bus
        self._jobs = jobs
        self._readers: dict[str, Readers] = {}
        self._waiting: dict[str, deque[bytes]] = {}
        self._checks: dict[str, AccessCheck] = {}
        self._listeners: dict[str, list[Listener]] = {}
        bus.listen("topic", self._deliver)

    def offer(self, kind: str, check: AccessCheck, readers: Readers | None = None) -> None:
        """Let clients watch the topic `kind`, or topics of the form `kind:ID`.

        If the right to watch can be lost, give `readers`, which is asked before every push.
        """
        self._checks[kind] = check
        if readers is not None:
            self._readers[kind] = readers

    async def admit(self, topic: str, account_id: str | None) -> None:
        kind, _, which = topic.partition(":")
        if kind not in self._checks:
            raise NotFound(f"There is no such topic. The kinds are: {', '.join(self._checks)}.")
        await self._checks[kind](which, account_id)
        await self.expect(topic)

    async def expect(self, topic: str) -> None:
        """Wait until other nodes' pushes arrive here. Then call `add`, before any other await."""
        if self._bus.joins_nodes:
            channel = channel_of(topic)
            self._bus.follow(channel)
            try:
                await self._bus.in_effect(channel)
            finally:
                asyncio.get_running_loop().call_soon(self._bus.unfollow, channel)

    def add(self, topic: str, listener: Listener) -> None:
        if topic not in self._listeners:
            self._bus.follow(channel_of(topic))
        self._listeners.setdefault(topic, []).append(listener)

    def remove(self, topic: str, listener: Listener) -> None:
        self._listeners[topic].remove(listener)
        if not self._listeners[topic]:
            del self._listeners[topic]
            self._bus.unfollow(channel_of(topic))

    def watched(self, topic: str) -> bool:
        """Whether a socket on this node follows the topic."""
        return topic in self._listeners

    def publish(self, topic: str, message: Message) -> None:
        """Push to the topic's sockets on every node."""
        self._bus.publish("topic", {"topic": topic, "message": message}, channel_of(topic))

    def push_here(self, topic: str, message: Message) -> None:
        """Push to the topic's sockets on this node alone."""
        if not (listeners := self._listeners.get(topic)):
            return
        payload = orjson.dumps(message)
        if topic.partition(":")[0] not in self._readers:
            for listener in tuple(listeners):
                listener.send(payload)
        elif topic in self._waiting:
            self._waiting[topic].append(payload)
        else:
            self._waiting[topic] = deque([payload], _MOST_WAITING)
            self._jobs.spawn(self._push_to_readers(topic))

    def push_each(self, topic: str, message: Message, instead: Mapping[str, Message]) -> None:
        """Push on this node, with other words for some accounts. The topic has no `readers`."""
        payload = orjson.dumps(message)
        for listener in tuple(self._listeners.get(topic, ())):
            own = instead.get(listener.account_id or "")
            listener.send(payload if own is None else orjson.dumps(own))

    async def _push_to_readers(self, topic: str) -> None:
        """Each push waits for a check that began after it was made. If that fails, it is lost."""
        kind, _, which = topic.partition(":")
        waiting = self._waiting[topic]
        try:
            while payloads := list(waiting):
                waiting.clear()
                watching = {listener.account_id for listener in self._listeners.get(topic, ())}
                allowed = await self._readers[kind](which, watching)
                for listener in tuple(self._listeners.get(topic, ())):
                    if listener.account_id in allowed:
                        for payload in payloads:
                            listener.send(payload)
        finally:
            del self._waiting[topic]

    def _deliver(self, hint: Message) -> None:
        self.push_here(hint["topic"], hint["message"])

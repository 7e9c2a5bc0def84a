"""Pushes to every socket, on any node, that follows a topic."""

from collections.abc import Awaitable, Callable
from typing import Protocol

import orjson

from dicehall.bus import Bus, Message
from dicehall.errors import NotFound

AccessCheck = Callable[[str, str | None], Awaitable[object]]
"""Given what follows a topic's colon and an account's id, raises unless it may be watched."""


class Listener(Protocol):
    def send(self, payload: bytes) -> None:
        """Queue one JSON message. It never blocks and never raises."""


class Topics:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._checks: dict[str, AccessCheck] = {}
        self._listeners: dict[str, list[Listener]] = {}
        bus.listen("topic", self._deliver)

    def offer(self, kind: str, check: AccessCheck) -> None:
        """Let clients watch the topic `kind`, or topics of the form `kind:ID`."""
        self._checks[kind] = check

    async def admit(self, topic: str, account_id: str | None) -> None:
        kind, _, which = topic.partition(":")
        if kind not in self._checks:
            raise NotFound(f"There is no such topic. The kinds are: {', '.join(self._checks)}.")
        await self._checks[kind](which, account_id)

    def add(self, topic: str, listener: Listener) -> None:
        self._listeners.setdefault(topic, []).append(listener)

    def remove(self, topic: str, listener: Listener) -> None:
        self._listeners[topic].remove(listener)
        if not self._listeners[topic]:
            del self._listeners[topic]

    def watched(self, topic: str) -> bool:
        """Whether a socket on this node follows the topic."""
        return topic in self._listeners

    def publish(self, topic: str, message: Message) -> None:
        """Push to the topic's sockets on every node."""
        self._bus.publish("topic", {"topic": topic, "message": message})

    def push_here(self, topic: str, message: Message) -> None:
        """Push to the topic's sockets on this node alone."""
        if listeners := self._listeners.get(topic):
            payload = orjson.dumps(message)
            for listener in tuple(listeners):
                listener.send(payload)

    def _deliver(self, hint: Message) -> None:
        self.push_here(hint["topic"], hint["message"])

"""The bus of a single node."""

import logging
from collections.abc import Callable
from typing import Any

Message = dict[str, Any]

log = logging.getLogger(__name__)


class Bus:
    """Delivers to this node at once. Other nodes, if any, get a message at most once."""

    joins_nodes = False
    healthy = True

    def __init__(self) -> None:
        self._listeners: dict[str, list[Callable[[Message], object]]] = {}

    def listen(self, channel: str, listener: Callable[[Message], object]) -> None:
        self._listeners.setdefault(channel, []).append(listener)

    def publish(self, channel: str, message: Message) -> None:
        self._deliver(channel, message)
        self.tell_others(channel, message)

    def tell_others(self, channel: str, message: Message) -> None:
        """Publish to every node but this one."""

    async def start(self, service: str) -> None:
        """Join the other nodes of this service."""

    async def close(self) -> None:
        """Leave them."""

    def _deliver(self, channel: str, message: Message) -> None:
        for listener in self._listeners.get(channel, ()):
            try:
                listener(message)
            except Exception:
                log.exception("A listener on %s failed", channel)

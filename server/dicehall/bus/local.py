"""The bus of a single node."""

import logging
from collections.abc import Callable
from typing import Any, NamedTuple

from limits import RateLimitItem

from dicehall.ids import new_id

Message = dict[str, Any]

EVERYONE = "everyone"
"""The channel that every node follows. Nothing that grows with play may go there."""

log = logging.getLogger(__name__)


class Answers(NamedTuple):
    messages: list[Message]
    complete: bool
    """Whether every node that follows the channel has answered."""


class Bus:
    """Delivers to this node at once. Other nodes, if any, get a message at most once.

    A message's `channel` says which other nodes get it, and its `kind` says who listens there.
    """

    joins_nodes = False

    def __init__(self) -> None:
        self.node = new_id()
        self._listeners: dict[str, list[Callable[[Message], object]]] = {}
        self._answerers: dict[str, Callable[[Message], Message]] = {}

    @property
    def healthy(self) -> bool:
        return True

    @property
    def doubts(self) -> int:
        """Rises whenever this node may have missed a message."""
        return 0

    def listen(self, kind: str, listener: Callable[[Message], object]) -> None:
        self._listeners.setdefault(kind, []).append(listener)

    def answer(self, kind: str, answerer: Callable[[Message], Message]) -> None:
        """Say how this node answers `ask`."""
        self._answerers[kind] = answerer

    def publish(self, kind: str, message: Message, channel: str = EVERYONE) -> None:
        self._deliver(kind, message)
        self.tell_others(kind, message, channel)

    def tell_others(self, kind: str, message: Message, channel: str = EVERYONE) -> None:
        """Publish to every node but this one that follows the channel."""

    async def ask(self, kind: str, question: Message, channel: str) -> Answers:
        """What the other nodes that follow the channel answer. It waits only briefly."""
        return Answers([], complete=True)

    def follow(self, channel: str) -> None:
        """Hear the channel, until `unfollow` has been called as often as this."""

    def unfollow(self, channel: str) -> None:
        """Undo one `follow`."""

    async def in_effect(self, channel: str) -> None:
        """Wait briefly for `follow` to take effect. If it does so only later, `doubts` rises."""

    def hears(self, node: str) -> bool:
        """Whether that node's messages are arriving just now, by every way that they can take."""
        return False

    def knows(self, node: str) -> bool:
        """Whether that node has been heard lately, by any way."""
        return False

    def admit_loss(self) -> None:
        """Make the other nodes doubt: there is something that this one may not have told them."""

    async def count(self, rate: RateLimitItem, name: str, who: str, cost: int) -> int | None:
        """Count uses of a limit for all nodes. Gives the seconds until it has room, 0 if it had.

        None means that the node must count by itself.
        """
        return None

    async def start(self, service: str) -> None:
        """Join the other nodes of this service."""

    async def close(self) -> None:
        """Leave them."""

    def _deliver(self, kind: str, message: Message) -> None:
        for listener in self._listeners.get(kind, ()):
            try:
                listener(message)
            except Exception:
                log.exception("A listener on %s failed", kind)

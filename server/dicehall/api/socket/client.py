"""Who is at the other end of a socket, and what they follow."""

import asyncio

from dicehall import metrics
from dicehall.accounts import Caller
from dicehall.api.socket.link import Link
from dicehall.core.work import Requester, requester
from dicehall.hall import Hall

_NOBODY: frozenset[str] = frozenset()


class Client:
    """The part of a session that the handlers of its messages work on."""

    __slots__ = (
        "account_id",
        "address",
        "blocked",
        "caller",
        "catching_up",
        "drained",
        "hall",
        "link",
        "matches",
        "open",
        "send",
        "topics",
    )

    def __init__(self, hall: Hall, link: Link, address: str) -> None:
        self.hall = hall
        self.link = link
        self.address = address
        self.send = link.send
        self.drained = link.drained
        self.open = True
        self.caller: Caller | None = None
        self.account_id: str | None = None
        self.blocked = _NOBODY
        self.matches: list[str] = []
        self.topics: tuple[str, ...] = ()
        self.catching_up = asyncio.Lock()

    @property
    def may_play(self) -> bool:
        return self.caller is not None and self.caller.may("play")

    @property
    def requester(self) -> Requester:
        """Its work waits and is never refused, since a socket has only so many messages open."""
        return Requester(self.account_id or self.address)

    async def wait_for_allowance(self) -> None:
        """Count the present message as a request of this client's."""
        requester.set(self.requester)
        if self.hall.core.limits.enabled:
            await self.hall.core.work.allowance.take(self.requester)

    def drop_subscription(self, match_id: str) -> None:
        self.matches.remove(match_id)
        self.hall.matches.subscriptions.remove(self, match_id)
        metrics.SUBSCRIPTIONS.dec()

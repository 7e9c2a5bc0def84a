"""Who is at the other end of a socket, and what they follow."""

import asyncio

from dicehall import metrics
from dicehall.accounts import Caller
from dicehall.api.socket.link import Link
from dicehall.hall import Hall

_NOBODY: frozenset[str] = frozenset()


class Client:
    """The part of a session that the handlers of its messages work on."""

    __slots__ = (
        "account_id",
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

    def __init__(self, hall: Hall, link: Link) -> None:
        self.hall = hall
        self.link = link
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

    def drop_subscription(self, match_id: str) -> None:
        self.matches.remove(match_id)
        self.hall.matches.subscriptions.remove(self, match_id)
        metrics.SUBSCRIPTIONS.dec()

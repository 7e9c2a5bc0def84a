"""Whose share a piece of work counts against."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Any, NamedTuple

from dicehall.errors import InvalidRequest


class Abandoned(InvalidRequest):
    """The caller hung up, so the work was not finished."""

    def __init__(self) -> None:
        super().__init__("The connection was closed before the answer was ready.")


class Requester(NamedTuple):
    key: str
    """An account's id, an address, or the id of whatever the server works for by itself."""
    background: bool = False
    """Nobody is waiting for this work, so all other work goes first."""
    refusable: bool = False
    """Whether work beyond a share is refused. The server's own work waits instead."""
    hang_up: Callable[[], Awaitable[object]] | None = None
    """Returns once the caller has gone."""

    async def wait_for(self, outcome: asyncio.Future[Any]) -> None:
        """Wait until `outcome` is done, without ever cancelling it, or raise `Abandoned`."""
        if self.hang_up is None:
            await asyncio.wait([outcome])
            return
        gone = asyncio.ensure_future(self.hang_up())
        try:
            await asyncio.wait([outcome, gone], return_when=asyncio.FIRST_COMPLETED)
        finally:
            gone.cancel()
        if not outcome.done():
            raise Abandoned


_SERVER = Requester("server")

requester: ContextVar[Requester] = ContextVar("requester", default=_SERVER)
"""Whom the present task works for. Each request, socket message and computer turn sets it."""

"""Finding a match: the lobby and the queue."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from dicehall_client.calls import Calls
from dicehall_client.feed import Feed
from dicehall_client.http import given
from dicehall_client.models.accounts import Account
from dicehall_client.models.base import Page
from dicehall_client.models.matches import QueueEntry, Summary

_POLL_SECONDS = 10


class LobbyCalls(Calls):
    async def matches(
        self,
        status: str = "waiting",
        game: str | None = None,
        *,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Page[Summary]:
        """The public matches that are `waiting` for players, or `playing`."""
        query = {"status": status, "game": game}
        return await self._http.pages(
            Summary, "matches", "/v1/lobby", query=query, limit=limit, cursor=cursor
        )

    async def bots(self, *, limit: int | None = None, cursor: str | None = None) -> Page[Account]:
        """The bot accounts that are online. Invite one to challenge it."""
        return await self._http.pages(
            Account, "accounts", "/v1/lobby/bots", limit=limit, cursor=cursor
        )

    def watch(self) -> Feed:
        """A `LobbyChange` whenever a match enters the lobby, changes there, or leaves it."""
        return self._live.watch("lobby")


class QueueCalls(Calls):
    async def enter(
        self, game: str, *, options: Mapping[str, Any] | None = None, rated: bool | None = None
    ) -> QueueEntry:
        """Ask for an opponent, in place of any earlier request."""
        body = given(game=game, options=None if options is None else dict(options), rated=rated)
        return await self._http.call(QueueEntry, "POST", "/v1/queue", body=body)

    async def status(self) -> QueueEntry:
        return await self._http.call(QueueEntry, "GET", "/v1/queue")

    async def leave(self) -> QueueEntry:
        """Stop waiting. The answer is `matched` if it was too late for that."""
        return await self._http.call(QueueEntry, "DELETE", "/v1/queue")

    async def find(
        self, game: str, *, options: Mapping[str, Any] | None = None, rated: bool | None = None
    ) -> str:
        """Wait in the queue until there is a match, and return its id.

        While the last match from the queue is unfinished, this is that match, whatever its game.
        """
        async with self._live.notices() as hints:
            entry = await self.enter(game, options=options, rated=rated)
            while entry.match is None:
                with suppress(TimeoutError):
                    await asyncio.wait_for(anext(hints), _POLL_SECONDS)
                entry = await self.status()
                if entry.status == "idle":  # It lapsed while the link was down.
                    entry = await self.enter(game, options=options, rated=rated)
            return entry.match

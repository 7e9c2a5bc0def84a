"""Saying a line, and bringing it to those who may hear it on every node."""

import asyncio

import orjson
from sqlalchemy import Connection

from dicehall.accounts import Caller
from dicehall.bus import Message
from dicehall.chat import lines
from dicehall.core import Core
from dicehall.games.base import Json
from dicehall.matches import Matches, channels
from dicehall.storage import after_commit
from dicehall.storage.database import Work

_SLICE = 50


class Chat:
    def __init__(self, core: Core, matches: Matches) -> None:
        self._core = core
        self._matches = matches
        self._in_order = asyncio.Lock()
        core.bus.listen("chat", self._heard)

    async def say(self, caller: Caller, match_id: str, text: str) -> Json:
        return await self._core.db.write(await self.permit(caller, match_id, text))

    async def permit(self, caller: Caller, match_id: str, text: str) -> Work[Json]:
        """Check that the caller may speak here and now, and give the transaction that does it."""
        caller.require("play")
        match = await self._matches.view(match_id, caller.account.id)
        await self._core.limits.hit("chat", caller.account.id)

        def speak(conn: Connection) -> Json:
            line = lines.add(conn, match.setup, caller.account.id, text, self._core.now())
            self._announce(conn, line, match.ended or line["seat"] is not None)
            return line

        return speak

    async def read(
        self, match_id: str, viewer: str | None, after: str | None, limit: int
    ) -> list[Json]:
        match = await self._matches.view(match_id, viewer)
        everyone = match.ended or lines.is_spectator(match.setup, viewer)
        return await self._core.db.read(
            lambda conn: lines.at_table(
                conn, match_id, viewer, after, limit, with_spectators=everyone
            )
        )

    async def find(self, match_id: str, chat_id: str, viewer: str) -> Json:
        """One line, if the viewer may read it."""
        match = await self._matches.view(match_id, viewer)
        line = await self._core.db.read(lambda conn: lines.find(conn, match_id, chat_id))
        if line["seat"] is None and not (match.ended or lines.is_spectator(match.setup, viewer)):
            raise lines.no_such_line()
        return line

    def remove(self, conn: Connection, match_id: str, chat_id: str) -> Json:
        """Delete a line, and tell the table. Gives the line as it was."""
        line = lines.remove(conn, match_id, chat_id)
        self._announce(conn, {"type": "chat_removed", "match": match_id, "chat_id": chat_id}, True)
        return line

    def _announce(self, conn: Connection, line: Json, for_all: bool) -> None:
        channel = channels.for_audience(line["match"])
        hint = {"line": line, "for_all": for_all}
        after_commit(conn, lambda: self._core.bus.publish("chat", hint, channel))

    def _heard(self, hint: Message) -> None:
        if (cached := self._matches.cache.peek(hint["line"]["match"])) and cached.audience:
            self._core.jobs.spawn(self._push(hint["line"], hint["for_all"]))

    async def _push(self, line: Json, for_all: bool) -> None:
        payload = orjson.dumps({"type": "chat", **line})
        async with self._in_order:
            if (cached := self._matches.cache.peek(line["match"])) is None:
                return
            for count, subscriber in enumerate(cached.audience, 1):
                match, hearer = cached.match, subscriber.account_id
                may_hear = for_all or match.ended or lines.is_spectator(match.setup, hearer)
                if may_hear and line.get("account_id") not in subscriber.blocked:
                    subscriber.send(payload)
                if count % _SLICE == 0:  # a crowd must not hold up anyone's move
                    await asyncio.sleep(0)

"""The sockets that are open on this node, and whose they are."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import suppress
from contextvars import Context
from typing import Any

from sqlalchemy import Connection

from dicehall import metrics
from dicehall.accounts import Caller, blocks, tokens
from dicehall.api.socket.link import POLICY_VIOLATION, Link
from dicehall.api.socket.session import Session
from dicehall.hall import Hall
from dicehall.notices import topic_of

log = logging.getLogger(__name__)


class Sockets:
    def __init__(self, hall: Hall) -> None:
        self.hall = hall
        self.sessions: set[Session] = set()
        self.wrap_link: Callable[[Link], Link] = lambda link: link
        self._by_account: dict[str, list[Session]] = {}
        self._by_address: Counter[str] = Counter()
        self._tasks: set[asyncio.Task[None]] = set()
        self._soon: list[Callable[[], None]] = []
        self._context = Context()
        """An empty one, so that no step is logged as part of the request that first asked."""
        self.loop = asyncio.get_running_loop()
        hall.accounts.changes.listeners.append(self._recheck)
        hall.is_connected = self._can_play

    def _can_play(self, account_id: str) -> bool:
        return any(session.may_play for session in self._by_account.get(account_id, ()))

    def open(self, link: Link, address: str) -> Session:
        session = Session(self, self.wrap_link(link), address)
        self.sessions.add(session)
        self._by_address[address] += 1
        metrics.SOCKETS.inc()
        return session

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = self.loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def soon(self, callback: Callable[[], None]) -> None:
        """Like the loop's `call_soon`, with one handle for all who ask during a turn of it."""
        if not self._soon:
            self.loop.call_soon(self._run_soon, context=self._context)
        self._soon.append(callback)

    def _run_soon(self) -> None:
        callbacks, self._soon = self._soon, []
        for callback in callbacks:
            try:
                callback()
            except Exception:
                log.exception("A socket's step failed")

    async def admit(self, session: Session, token: str | None) -> None:
        """Check a hello, or raise the reason for refusing it."""
        limits = self.hall.core.limits
        limits.check_cap("sockets_per_address", self._by_address[session.address] - 1)
        if token is None:
            return
        caller = await self.hall.accounts.authenticate(token)
        account_id = caller.account.id
        limits.check_cap("sockets_per_account", len(self._by_account.get(account_id, ())))
        if session in self.sessions:
            session.caller, session.account_id = caller, account_id
            self._by_account.setdefault(account_id, []).append(session)
            # This loads its blocks, and catches a revocation that came while it was not listed.
            await self._recheck(account_id)
            await self.hall.core.topics.expect(topic_of(account_id))

    def welcome(self, session: Session) -> None:
        if session.account_id is not None and session in self.sessions:
            self.hall.core.topics.add(topic_of(session.account_id), session)

    def forget(self, session: Session) -> None:
        if session not in self.sessions:
            return
        self.sessions.remove(session)
        metrics.SOCKETS.dec()
        self._by_address[session.address] -= 1
        if not self._by_address[session.address]:
            del self._by_address[session.address]
        for match_id in tuple(session.matches):
            session.drop_subscription(match_id)
        for topic in session.topics:
            self.hall.core.topics.remove(topic, session)
        if (account_id := session.account_id) is not None:
            if session.greeted:
                self.hall.core.topics.remove(topic_of(account_id), session)
            self._by_account[account_id].remove(session)
            if not self._by_account[account_id]:
                del self._by_account[account_id]
            self._note_if_bot(account_id)

    def _note_if_bot(self, account_id: str) -> None:
        callers = (s.caller for s in self._by_account.get(account_id, ()) if s.may_play)
        self.hall.lobby.bots.note(account_id, online=any(c and c.account.bot for c in callers))

    async def drain(self, seconds: float) -> None:
        """Wait until the sessions, which have been ended, have finished what they had begun."""
        with suppress(TimeoutError):
            async with asyncio.timeout(max(seconds, 1)):
                while self.sessions or self._tasks:
                    await asyncio.sleep(0.005)

    async def _recheck(self, account_id: str) -> None:
        def read(conn: Connection) -> tuple[dict[str, Caller], frozenset[str]]:
            return tokens.callers_of(conn, account_id), blocks.blocked_by(conn, account_id)

        # Only those listed before the read: a later one may hold a token newer than the read.
        if not (sessions := tuple(self._by_account.get(account_id, ()))):
            return
        callers, blocked = await self.hall.core.db.read(read)
        for session in sessions:
            if session.caller is not None and session.caller.token_id in callers:
                session.caller = callers[session.caller.token_id]
                if blocked or session.blocked:
                    session.blocked = blocked
            else:
                session.close(POLICY_VIOLATION, "the token has been revoked")
        self._note_if_bot(account_id)

"""One client's conversation, whatever carries it."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

import orjson
from pydantic import ValidationError

from dicehall.api.socket import messages
from dicehall.api.socket.client import Client
from dicehall.api.socket.handlers import HANDLERS, watch_only
from dicehall.api.socket.link import (
    INVALID_DATA,
    POLICY_VIOLATION,
    SERVICE_RESTART,
    TRY_AGAIN_LATER,
    Link,
)
from dicehall.errors import Internal, InvalidRequest, Problem, RateLimited, Unauthenticated
from dicehall.hall import Hall
from dicehall.matches.model import Change
from dicehall.wire import invalid

log = logging.getLogger(__name__)

MAX_UNANSWERED = 256
"""With this many messages unanswered, we stop reading until some are."""

_parse = messages.MESSAGE.validator.validate_json


class Registry(Protocol):
    """What a session needs from the node's list of open sockets."""

    hall: Hall
    loop: asyncio.AbstractEventLoop

    def spawn(self, work: Coroutine[Any, Any, None]) -> None: ...

    def soon(self, callback: Callable[[], None]) -> None: ...

    async def admit(self, session: "Session", token: str | None) -> None: ...

    def welcome(self, session: "Session") -> None: ...

    def forget(self, session: "Session") -> None: ...


class Session(Client):
    """Messages about one match are handled in order; those about different matches, together.

    An idle session runs no task, and nor does a move.
    """

    __slots__ = (
        "_allowance",
        "_before_welcome",
        "_put_off",
        "_queues",
        "_unanswered",
        "_window_ends",
        "greeted",
        "sockets",
    )

    def __init__(self, sockets: Registry, link: Link, address: str) -> None:
        super().__init__(sockets.hall, link, address)
        self.sockets = sockets
        self.greeted = False
        self._before_welcome: list[messages.Message] | None = None
        self._queues: dict[str, list[messages.Message]] = {}
        """For each match that a message is being handled about, those that wait behind it."""
        self._put_off: tuple[messages.Message, str] | None = None
        """The latest message waits until the loop has read its other sockets, or another comes.
        Moves that are decided together find their code in the processor's caches."""
        self._unanswered = 0
        self._allowance = 0
        self._window_ends = 0.0

    @property
    def said_hello(self) -> bool:
        return self.greeted or self._before_welcome is not None

    def receive(self, data: bytes | None) -> None:
        """Take one message from the client. None stands for a binary one."""
        if not self.open:
            return
        self._allowance -= 1
        if self._allowance < 0 and (limited := self._renew_allowance()):
            self._reject(data, limited)
            return
        if data is None:
            self._reject(data, InvalidRequest("Send JSON in text frames, not binary ones."))
            return
        try:
            message = _parse(data)
        except ValidationError as error:
            self._reject(data, invalid(error))
            return
        self._unanswered += 1
        if self._unanswered == MAX_UNANSWERED:
            self.link.set_reading(False)
        if self.greeted:
            self._dispatch(message)
        elif self._before_welcome is not None:
            self._before_welcome.append(message)
        elif message.type == "hello":
            self._before_welcome = []
            self.sockets.spawn(self._greet(message))
        else:
            self._reject(data, Unauthenticated("Say hello first."))

    def _dispatch(self, message: messages.Message) -> None:
        if self._put_off is not None:
            self._begin_put_off()
        about = getattr(message, "match", "")
        if about in self._queues:
            self._queues[about].append(message)
        else:
            self._queues[about] = []
            self._put_off = message, about
            self.sockets.soon(self._begin_put_off)

    def _begin_put_off(self) -> None:
        if (put_off := self._put_off) is not None:
            self._put_off = None
            self._begin(*put_off)

    def _begin(self, message: messages.Message, about: str) -> None:
        if message.type != "act":
            self.sockets.spawn(self._handle(message, about))
        elif self.caller is None:
            self._fail(message, about, watch_only())
        else:
            answer = partial(self._moved, message, about)
            self.hall.matches.moves.make(self.caller, about, message.move(), answer)

    def _moved(
        self, act: messages.ActOnSocket, about: str, outcome: Change | Exception, events: bytes
    ) -> None:
        if isinstance(outcome, Exception):
            self._fail(act, about, outcome)
            return
        if (message_id := act.id) is not None:
            self.send(b'{"type":"ok","id":%b,"events":%b}' % (orjson.dumps(message_id), events))
        self._finish(about)

    async def _handle(self, message: messages.Message, about: str) -> None:
        try:
            if (gate := self.hall.gate).restricts(self.caller):
                topic = getattr(message, "topic", "")
                await gate.check_message(self.caller, message.type, about, topic)
            answer = await HANDLERS[message.type](self, message)
        except Exception as error:  # noqa: BLE001 - it is answered, and logged unless a refusal
            self._fail(message, about, error)
            return
        if message.id is not None:
            self.send(orjson.dumps({"type": "ok", "id": message.id, **answer}))
        elif "type" in answer:
            self.send(orjson.dumps(answer))
        self._finish(about)

    def _fail(self, message: messages.Message, about: str, error: Exception) -> None:
        if not isinstance(error, Problem):
            log.error("A socket's %s message failed", message.type, exc_info=error)
            error = Internal()
        self._refuse(error, message.id, about)
        self._finish(about)

    def _finish(self, about: str) -> None:
        self._answered()
        if self._queues[about] or not self.open:
            self.sockets.loop.call_soon(self._begin_next, about)
        else:
            del self._queues[about]

    def _begin_next(self, about: str) -> None:
        if self.open:
            self._begin(self._queues[about].pop(0), about)
        else:
            del self._queues[about]
            self._close_if_idle()

    async def _greet(self, hello: messages.Hello) -> None:
        try:
            await self.sockets.admit(self, hello.token)
        except Problem as problem:
            self._refuse(problem, hello.id)
            self.close(TRY_AGAIN_LATER if problem.status >= 429 else POLICY_VIOLATION, problem.code)
            return
        except Exception:
            log.exception("A socket's hello failed")
            self.close(TRY_AGAIN_LATER, Internal.code)
            return
        self.greeted = True
        welcome = {"type": "welcome", "account": self.caller and self.caller.account.wire()}
        self.send(orjson.dumps(welcome if hello.id is None else {**welcome, "id": hello.id}))
        self.sockets.welcome(self)
        self._answered()
        early, self._before_welcome = self._before_welcome or [], None
        for message in early if self.open else ():
            self._dispatch(message)

    def _answered(self) -> None:
        self._unanswered -= 1
        if self._unanswered == MAX_UNANSWERED - 1:
            self.link.set_reading(True)

    def _renew_allowance(self) -> RateLimited | None:
        limits, now = self.hall.core.limits, time.monotonic()
        rate = limits.socket_messages
        if limits.enabled and now < self._window_ends:
            wait = math.ceil(self._window_ends - now)
            return RateLimited(f"Too many messages: the limit is {rate}.", wait)
        self._allowance, self._window_ends = rate.amount - 1, now + rate.get_expiry()
        return None

    def _reject(self, data: bytes | None, problem: Problem) -> None:
        """Refuse a message that was not taken, with as much of its envelope as can be read."""
        try:
            text = (data or b"").decode()
        except UnicodeDecodeError:
            self.close(INVALID_DATA, "a text frame must be UTF-8")
            return
        envelope: Any = None
        message_id = None
        with suppress(ValueError, TypeError, KeyError):
            envelope = orjson.loads(text)
            message_id = messages.MESSAGE_ID.validate_python(envelope["id"])
        envelope = envelope if isinstance(envelope, dict) else {}
        if self.greeted and self.caller is None and envelope.get("type") in ("act", "chat"):
            problem = watch_only()
        about = envelope.get("match")
        self._refuse(problem, message_id, about[:128] if isinstance(about, str) else "")
        if not self.said_hello:
            self.close(POLICY_VIOLATION, "the first message must be a hello")

    def _refuse(self, problem: Problem, message_id: str | int | None, about: str = "") -> None:
        problem.forget_frames()
        error = {"type": "error", "id": message_id, "code": problem.code, "detail": problem.detail}
        where = {"match": about} if about else {}
        self.send(orjson.dumps({**error, "status": problem.status, **where, **problem.extra}))

    def check(self) -> None:
        """Called now and then: a socket does not outlive its token."""
        expires_at = self.caller.expires_at if self.caller else None
        if expires_at is not None and expires_at <= self.hall.core.now():
            self.close(POLICY_VIOLATION, "the token has expired")

    def close(self, code: int, reason: str) -> None:
        self.link.close(code, reason)
        self.end()

    def end(self) -> None:
        """Take nothing more, finish the moves under way, and tell the client to come back."""
        self.open = False
        self._close_if_idle()

    def _close_if_idle(self) -> None:
        if not self._queues:
            self.link.close(SERVICE_RESTART, "the server is restarting")
            # Later, because a push to this very session may be what is closing it.
            self.sockets.loop.call_soon(self.sockets.forget, self)

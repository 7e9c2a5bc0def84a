"""The WebSocket's transport: the `websockets` sans-I/O protocol directly on the event loop.

uvicorn hands a connection over when it asks for an upgrade, so the socket shares the HTTP port
without paying for ASGI: no task, queue or compressor for each connection.
"""

import asyncio
import logging
import math
import socket
import time
from contextlib import suppress
from typing import Any, cast

from uvicorn.server import ServerState
from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from dicehall.api.addresses import client_address
from dicehall.api.problems import MEDIA_TYPE, problem_body
from dicehall.api.socket.frames import PING, PONG_HEADER, sole_message, take_frames, text_header
from dicehall.api.socket.link import POLICY_VIOLATION, TRY_AGAIN_LATER
from dicehall.api.socket.registry import Sockets
from dicehall.api.socket.session import Session
from dicehall.errors import NotFound, Unavailable
from dicehall.wire import MAX_BODY

PATH = "/v1/ws"
MAX_BACKLOG = 512 * 1024
"""A reader that is this many bytes behind is closed."""

# A socket's frames are handled at once up to this rate. Each KiB counts as one frame more.
_CREDIT, _CREDIT_SECONDS = 32, 0.1
_KERNEL_BUFFER = 128 * 1024
_MISSED_PINGS = 3
_TIMER_STEP = 0.002
_STALLED_SECONDS = 10
_CLOSING_SECONDS = 30
_RESTART_SECONDS = 2
_BEHIND = "too far behind: reconnect, and subscribe with `after`"

# At its debug level the library logs every frame, and a hello holds a token.
_frame_log = logging.Logger("dicehall.socket.frames", logging.ERROR)


class SocketProtocol(asyncio.Protocol):
    __slots__ = (
        "_backlog",
        "_connections",
        "_credit",
        "_fragments",
        "_heard_at",
        "_held",
        "_partial",
        "_protocol_in_use",
        "_renewal_at",
        "_sending",
        "_session",
        "_sockets",
        "_timer",
        "_transport",
        "_unanswered_pings",
        "_unblocked",
        "_unsent",
        "_wrote_at",
    )

    def __init__(self, sockets: Sockets, server_state: ServerState, **_: Any) -> None:
        self._sockets = sockets
        self._connections: set[Any] = server_state.connections
        self._protocol_in_use: ServerProtocol | None = ServerProtocol(
            max_size=MAX_BODY, logger=_frame_log
        )
        self._session: Session | None = None
        self._sending = False
        self._partial = b""
        self._credit, self._renewal_at = 0, 0.0
        self._backlog: asyncio.Task[None] | None = None
        self._held: asyncio.Event | None = None
        """While the session takes no more messages, what is set when it does again."""
        self._unsent: list[bytes] = []
        self._fragments: tuple[Opcode, bytearray] | None = None
        self._unblocked: asyncio.Event | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._unanswered_pings = 0
        self._heard_at = self._wrote_at = -math.inf

    # What the event loop and uvicorn call.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._connections.add(self)
        self._schedule(self._sockets.hall.core.settings.hello_seconds, self._expect_hello)

    def data_received(self, data: bytes) -> None:
        self._unanswered_pings, self._heard_at = 0, time.monotonic()
        if self._session is None:
            self._parse(data)
            return
        between_messages = not self._partial and self._fragments is None and self._backlog is None
        if between_messages and self._credit > 0 and (message := sole_message(data)) is not None:
            self._credit -= 1
            self._session.receive(message)
            return
        self._partial += data
        if self._backlog is None and not self._take_some():
            self._backlog = self._sockets.loop.create_task(self._take_the_rest())
            self._update_reading()

    def connection_lost(self, error: Exception | None) -> None:
        self._connections.discard(self)
        self._stop_sending()
        for pending in (self._timer, self._backlog):
            if pending is not None:
                pending.cancel()
        self._session = self._timer = None
        self._release_protocol()

    def pause_writing(self) -> None:
        self._unblocked = asyncio.Event()

    def resume_writing(self) -> None:
        if self._unblocked is not None:
            self._unblocked.set()
            self._unblocked = None

    def shutdown(self) -> None:
        if self._session is not None:
            self._session.end()
        asyncio.get_running_loop().call_later(_RESTART_SECONDS, self._transport.abort)

    def retire(self, within: float) -> None:
        """uvicorn's warning of a shutdown. A client is told when it comes, with 1012."""

    # What the session calls.

    def send(self, payload: bytes) -> None:
        # Messages wait for the end of this turn of the loop, so that a move's `update` and its
        # `ok` share one system call.
        if self._sending:
            if not self._unsent:
                self._sockets.soon(self._write)
            self._unsent += text_header(len(payload)), payload

    def close(self, code: int, reason: str) -> None:
        if self._sending and self._protocol.state is State.OPEN:
            self._protocol.send_close(code, reason)
            self._flush()

    def abort(self) -> None:
        self._write()
        self._transport.abort()

    def set_reading(self, reading: bool) -> None:
        if not reading:
            self._held = self._held or asyncio.Event()
        elif self._held is not None:
            self._held.set()
            self._held = None
        self._update_reading()

    async def drained(self) -> None:
        self._write()
        if self._unblocked is not None and self._sending:
            try:
                await asyncio.wait_for(self._unblocked.wait(), _STALLED_SECONDS)
            except TimeoutError:
                self.close(TRY_AGAIN_LATER, _BEHIND)

    # The rest.

    @property
    def _protocol(self) -> ServerProtocol:
        """Between frames an open socket's protocol has no state, so an idle socket keeps none."""
        if self._protocol_in_use is None:
            self._protocol_in_use = ServerProtocol(
                state=State.OPEN, max_size=MAX_BODY, logger=_frame_log
            )
        return self._protocol_in_use

    def _take_some(self) -> bool:
        """Handle the frames that the socket's credit covers. False if more may be waiting."""
        if self._credit <= 0:
            if (now := time.monotonic()) < self._renewal_at:
                return False
            self._credit, self._renewal_at = _CREDIT, now + _CREDIT_SECONDS
        most = self._credit
        frames, used = take_frames(self._partial, MAX_BODY, most)
        self._partial = self._partial[used:]
        self._credit -= len(frames) + used // 1024
        self._handle(frames)
        return len(frames) < most or not self._partial

    async def _take_the_rest(self) -> None:
        """A socket that sends in bulk is read in turns, shared with its account's other work."""
        with suppress(Unavailable):
            done = False
            while not done and self._session is not None:
                if self._held is not None:
                    await self._held.wait()
                    continue
                async with self._sockets.hall.core.work.steps.turn(self._session.requester):
                    self._credit, self._unanswered_pings = max(self._credit, _CREDIT), 0
                    done = self._take_some()
        self._backlog = None
        self._update_reading()

    def _handle(self, frames: list[tuple[bool, bytes]]) -> None:
        assert self._session is not None
        for is_message, frame in frames:
            if not is_message:
                if not frame.startswith(PONG_HEADER):
                    self._parse(frame)
            elif self._fragments is None:
                self._session.receive(frame)
            else:
                self._protocol.fail(CloseCode.PROTOCOL_ERROR, "expected a continuation frame")
                self._flush()

    def _update_reading(self) -> None:
        if not self._transport.is_closing():
            reading = self._held is None and self._backlog is None
            (self._transport.resume_reading if reading else self._transport.pause_reading)()

    def _release_protocol(self) -> None:
        if self._protocol_in_use is not None:
            # The parser refers to its protocol, and such a cycle would wait for the collector.
            self._protocol_in_use.parser.close()
            self._protocol_in_use = None

    def _write(self) -> None:
        unsent = b"".join(self._unsent)
        self._unsent.clear()
        if not unsent or self._transport.is_closing():
            return
        if self._unblocked is not None and self._transport.get_write_buffer_size() > MAX_BACKLOG:
            self.close(TRY_AGAIN_LATER, _BEHIND)
        else:
            self._wrote_at = time.monotonic()
            self._transport.write(unsent)

    def _parse(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Request):
                self._shake_hands(event)
            elif isinstance(event, Frame) and event.opcode in DATA_OPCODES:
                self._assemble(event)
        self._flush()

    def _shake_hands(self, request: Request) -> None:
        if request.path.partition("?")[0] in (
            PATH,
            self._sockets.hall.core.settings.path_prefix + PATH,
        ):
            response = self._protocol.accept(request)
        else:
            problem = problem_body(NotFound(f"The WebSocket is at {PATH}."))
            response = self._protocol.reject(NotFound.status, problem.decode())
            del response.headers["Content-Type"]
            response.headers["Content-Type"] = MEDIA_TYPE
        self._protocol.send_response(response)
        if self._protocol.state is State.OPEN:
            self._open(request)

    def _open(self, request: Request) -> None:
        self._sending = True
        # Left alone, the kernel would hold megabytes for a reader that has stopped.
        raw = self._transport.get_extra_info("socket")
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER)
        peer = (self._transport.get_extra_info("peername") or ("",))[0]
        trusted = self._sockets.hall.core.settings.trusted_proxies
        address = client_address(peer, request.headers.get_all("X-Forwarded-For"), trusted)
        self._session = self._sockets.open(self, address)

    def _assemble(self, frame: Frame) -> None:
        opcode, data = self._fragments = self._fragments or (frame.opcode, bytearray())
        data += frame.data
        if frame.fin and self._session is not None:
            self._fragments = None
            self._session.receive(bytes(data) if opcode is Opcode.TEXT else None)

    def _flush(self) -> None:
        """Write what the library has to send, after the messages that came before it."""
        self._write()
        for data in self._protocol.data_to_send():
            if self._transport.is_closing():
                break
            if data:
                self._transport.write(data)
            else:
                # Half-close: closing outright with input unread would reset the connection,
                # and the client might never see the close code.
                self._transport.write_eof()
        if self._sending and self._protocol.state is not State.OPEN:
            self._stop_sending()
            self.set_reading(True)
            self._schedule(_CLOSING_SECONDS, self._transport.abort)
        elif self._unblocked and self._transport.get_write_buffer_size() > 2 * MAX_BACKLOG:
            self._transport.abort()  # it sends pings, and reads no pongs
        elif self._sending and self._fragments is None:
            self._release_protocol()

    def _stop_sending(self) -> None:
        self._sending = False
        if self._unblocked is not None:
            self._unblocked.set()
        if self._session is not None:
            self._session.end()

    def _schedule(self, seconds: float, callback: Any) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, callback)

    def _expect_hello(self) -> None:
        if self._session is None:
            self._transport.abort()
        elif not self._session.said_hello:
            self.close(POLICY_VIOLATION, "no hello came in time")
        else:
            self._keep_alive()

    def _keep_alive(self) -> None:
        """Ping a socket that has had no traffic for an interval, in either of its directions."""
        interval = self._sockets.hall.core.settings.ping_seconds
        wait = min(self._heard_at, self._wrote_at) + interval - time.monotonic()
        if wait <= _TIMER_STEP:
            wait = interval
            self._unanswered_pings += 1
            if self._unanswered_pings > _MISSED_PINGS:
                self._transport.abort()
                return
            if not self._transport.is_closing():
                self._transport.write(PING)
        self._schedule(wait, self._keep_alive)
        if self._session is not None:
            self._session.check()

"""The WebSocket's transport: the `websockets` sans-I/O protocol directly on the event loop.

uvicorn hands a connection over when it asks for an upgrade, so the socket shares the HTTP port
without paying for ASGI: no task, queue or compressor for each connection.
"""

import asyncio
import logging
import socket
import struct
from typing import Any, cast

from uvicorn.server import ServerState
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from dicehall.api.addresses import client_address
from dicehall.api.problems import MEDIA_TYPE, problem_body
from dicehall.api.socket.link import POLICY_VIOLATION, TRY_AGAIN_LATER
from dicehall.api.socket.registry import Sockets
from dicehall.api.socket.session import Session
from dicehall.errors import NotFound
from dicehall.wire import MAX_BODY

PATH = "/v1/ws"
MAX_BACKLOG = 512 * 1024
"""A reader that is this many bytes behind is closed."""

_KERNEL_BUFFER = 128 * 1024
_MISSED_PINGS = 3
_STALLED_SECONDS = 10
_CLOSING_SECONDS = 30
_RESTART_SECONDS = 2
_BEHIND = "too far behind: reconnect, and subscribe with `after`"

# At its debug level the library logs every frame, and a hello holds a token.
_quiet = logging.Logger("dicehall.socket.frames", logging.ERROR)

_short_header = struct.Struct("!BB").pack
_medium_header = struct.Struct("!BBH").pack
_long_header = struct.Struct("!BBQ").pack
_FINAL_TEXT = 0x81


class SocketProtocol(asyncio.Protocol):
    __slots__ = (
        "_connections",
        "_fragments",
        "_protocol",
        "_sending",
        "_session",
        "_silences",
        "_sockets",
        "_timer",
        "_transport",
        "_unblocked",
    )

    def __init__(self, sockets: Sockets, server_state: ServerState, **_: Any) -> None:
        self._sockets = sockets
        self._connections: set[Any] = server_state.connections
        self._protocol = ServerProtocol(max_size=MAX_BODY, logger=_quiet)
        self._session: Session | None = None
        self._sending = False
        self._fragments: tuple[Opcode, bytearray] | None = None
        self._unblocked: asyncio.Event | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._silences = 0

    # What the event loop and uvicorn call.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._connections.add(self)
        self._schedule(self._sockets.hall.core.settings.hello_seconds, self._expect_hello)

    def data_received(self, data: bytes) -> None:
        self._silences = 0
        protocol = self._protocol
        protocol.receive_data(data)
        for event in protocol.events_received():
            if not isinstance(event, Frame):
                self._shake_hands(cast(Request, event))
            elif event.opcode is Opcode.TEXT and event.fin and self._session is not None:
                self._session.receive(event.data)  # type: ignore[arg-type]
            elif event.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
                self._assemble(event)
        if protocol.writes:
            self._flush()

    def connection_lost(self, error: Exception | None) -> None:
        self._connections.discard(self)
        self._stop_sending()
        if self._timer is not None:
            self._timer.cancel()
        self._session = self._timer = None
        self._protocol.parser.close()  # it refers to its protocol, which would wait for the GC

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
        if not self._sending or self._transport.is_closing():
            return
        if self._unblocked is not None and self._transport.get_write_buffer_size() > MAX_BACKLOG:
            self.close(TRY_AGAIN_LATER, _BEHIND)
            return
        # A server's frame is only a length before the payload, which many sockets can share.
        size = len(payload)
        if size < 126:
            header = _short_header(_FINAL_TEXT, size)
        elif size < 65_536:
            header = _medium_header(_FINAL_TEXT, 126, size)
        else:
            header = _long_header(_FINAL_TEXT, 127, size)
        self._transport.write(header + payload)

    def close(self, code: int, reason: str) -> None:
        if self._sending and self._protocol.state is State.OPEN:
            self._protocol.send_close(code, reason)
            self._flush()

    def abort(self) -> None:
        self._transport.abort()

    def set_reading(self, reading: bool) -> None:
        if not self._transport.is_closing():
            (self._transport.resume_reading if reading else self._transport.pause_reading)()

    async def drained(self) -> None:
        if self._unblocked is not None and self._sending:
            try:
                await asyncio.wait_for(self._unblocked.wait(), _STALLED_SECONDS)
            except TimeoutError:
                self.close(TRY_AGAIN_LATER, _BEHIND)

    # The rest.

    def _shake_hands(self, request: Request) -> None:
        if request.path.partition("?")[0] == PATH:
            response = self._protocol.accept(request)
        else:
            problem = problem_body(NotFound(f"The WebSocket is at {PATH}."))
            response = self._protocol.reject(NotFound.status, problem.decode())
            del response.headers["Content-Type"]
            response.headers["Content-Type"] = MEDIA_TYPE
        self._protocol.send_response(response)
        if self._protocol.state is State.OPEN:
            self._open(request)
        self._flush()
        request.headers.clear()  # the parser keeps the request for as long as it lives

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
        self._silences += 1
        if self._silences > _MISSED_PINGS:
            self._transport.abort()
            return
        self._schedule(self._sockets.hall.core.settings.ping_seconds, self._keep_alive)
        self._protocol.send_ping(b"")
        self._flush()
        if self._session is not None:
            self._session.check()

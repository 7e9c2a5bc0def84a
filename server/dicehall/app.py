"""A running node: the hall, its HTTP application and its sockets, on one port."""

import asyncio
import logging
import os
import socket
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

import uvicorn
from starlette.types import ASGIApp

from dicehall.api.application import build_application
from dicehall.api.http_protocol import HttpProtocol
from dicehall.api.middleware import RequestMiddleware
from dicehall.api.prefix import without_prefix
from dicehall.api.socket.registry import Sockets
from dicehall.api.socket.transport import SocketProtocol
from dicehall.core import Chance, Core
from dicehall.core.resolver import Resolver
from dicehall.errors import CannotStart
from dicehall.hall import Hall
from dicehall.process.lag import watch_lag
from dicehall.settings import Settings
from dicehall.times import Clock, system_clock

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 10


class Node(NamedTuple):
    hall: Hall
    sockets: Sockets
    port: int


def bind(host: str, port: int) -> socket.socket:
    """Take the port without listening yet, so that a clash is found before any other work."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(
            host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
        )[0]
    except (OSError, UnicodeError):
        raise CannotStart(f"Cannot listen on {host}: there is no such address.") from None
    listener = socket.socket(family, kind, protocol)
    try:
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except OSError as error:
        listener.close()
        raise _cannot_listen(host, port, error) from None
    return listener


def _cannot_listen(host: str, port: int, error: OSError) -> CannotStart:
    return CannotStart(
        f"Cannot listen on {host} port {port}: {error.strerror}. Choose another with --port."
    )


@asynccontextmanager
async def running(
    settings: Settings,
    listener: socket.socket | None = None,
    clock: Clock = system_clock,
    chance: Chance | None = None,
    resolver: Resolver | None = None,
) -> AsyncIterator[Node]:
    """Migrate, then serve until the block ends; then drain, and close the sockets with 1012."""
    with listener or bind(settings.host, settings.port) as listener:
        hall = Hall(Core(settings, clock, chance), resolver)
        sockets = Sockets(hall)
        try:
            await hall.start()
            server = _http_server(hall, sockets)
            try:
                await server.startup([listener])
            except OSError as error:
                raise _cannot_listen(settings.host, settings.port, error) from None
            hall.core.jobs.spawn(watch_lag())
            ticking = asyncio.create_task(server.main_loop())
            try:
                yield Node(hall, sockets, listener.getsockname()[1])
            finally:
                ticking.cancel()
                with suppress(asyncio.CancelledError):
                    await ticking
                hall.core.work.close()
                await hall.coach.close()  # a request that waits for a solve would hold up the drain
                deadline = time.monotonic() + _DRAIN_SECONDS
                await server.shutdown()
                await sockets.drain(deadline - time.monotonic())
        finally:
            await hall.close()


def _application(hall: Hall, sockets: Sockets) -> ASGIApp:
    settings = hall.core.settings
    application: ASGIApp = RequestMiddleware(build_application(hall), settings)
    if settings.chaos:
        from dicehall.api.chaos import Chaos

        log.warning(
            "CHAOS MODE, seed %d: this server fails, delays and drops connections ON PURPOSE. "
            "It is for testing clients, never for real play.",
            settings.chaos_seed,
        )
        chaos = Chaos(settings.chaos_seed)
        application = chaos.wrap_application(application)
        sockets.wrap_link = chaos.wrap_link
    return without_prefix(application, settings.path_prefix)


def _http_server(hall: Hall, sockets: Sockets) -> uvicorn.Server:
    socket_protocol: Any = partial(SocketProtocol, sockets)
    config = uvicorn.Config(
        _application(hall, sockets),
        http=HttpProtocol,
        ws=socket_protocol,
        lifespan="off",
        log_config=None,
        log_level="warning",
        access_log=False,  # it would log query strings
        proxy_headers=False,
        server_header=False,
        backlog=4096,
        timeout_keep_alive=75,  # longer than a proxy's, so that the proxy is the one to close
        timeout_graceful_shutdown=_DRAIN_SECONDS,
    )
    config.load()
    server = uvicorn.Server(config)
    server.lifespan = config.lifespan_class(config)
    return server

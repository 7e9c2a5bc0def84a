"""What every HTTP request passes: it gets an id, is shed if too many are waiting, and is logged."""

import asyncio
import logging
import re
import time
from contextlib import suppress
from random import getrandbits

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dicehall import metrics
from dicehall.api.problems import problem_response
from dicehall.errors import Unavailable
from dicehall.logs import request_id
from dicehall.settings import Settings

log = logging.getLogger("dicehall.requests")

_USABLE_ID = re.compile(rb"[\w-]{1,48}")
_BODY_HEADERS = (b"content-length", b"transfer-encoding")
_DISCARD_BYTES, _DISCARD_SECONDS = 4 * 2**20, 5
_NEVER_SHED = ("/livez", "/metrics")
_PROBES = ("/healthz", *_NEVER_SHED)


class RequestMiddleware:
    """A request counts only while the server works on it, so slow clients cause no overload."""

    def __init__(self, application: ASGIApp, settings: Settings) -> None:
        self._application = application
        self._max_requests = settings.max_requests
        self._body_seconds = settings.body_seconds
        self._busy: set[object] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, marker, status = time.perf_counter(), object(), 0
        identifier = _request_id(scope)
        more_body = True

        async def receive_in_time() -> Message:
            nonlocal more_body
            if not more_body:
                return await receive()
            self._busy.discard(marker)
            try:
                async with asyncio.timeout(began + self._body_seconds - time.perf_counter()):
                    message = await receive()
            except TimeoutError:
                return {"type": "http.disconnect"}
            more_body = message.get("more_body", False)
            if not status:
                self._busy.add(marker)
            return message

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                self._busy.discard(marker)
                message["headers"] = [*message.get("headers", ()), (b"x-request-id", identifier)]
            elif more_body and not message.get("more_body") and _has_body(scope):
                await send({**message, "more_body": True})
                await _discard_body(receive)
                message = {"type": "http.response.body"}
            await send(message)

        full = len(self._busy) >= self._max_requests and scope["path"] not in _NEVER_SHED
        previous_id = request_id.set(identifier.decode())
        self._busy.add(marker)
        try:
            await (_shed if full else self._application)(scope, receive_in_time, send_with_id)
        finally:
            self._busy.discard(marker)
            _record(scope, status, time.perf_counter() - began)
            request_id.reset(previous_id)


def _request_id(scope: Scope) -> bytes:
    """The id that a proxy or the client gave the request, or else a new one."""
    for header, value in scope["headers"]:
        if header == b"x-request-id" and _USABLE_ID.fullmatch(value):
            return bytes(value)
    return b"%016x" % getrandbits(64)


def _has_body(scope: Scope) -> bool:
    return any(header in _BODY_HEADERS for header, _ in scope["headers"])


async def _discard_body(receive: Receive) -> None:
    """Closing with input unread would reset the connection.

    The client might never see why it was refused, and a proxy would take this node for dead.
    """
    discarded = 0
    with suppress(TimeoutError):
        async with asyncio.timeout(_DISCARD_SECONDS):
            while discarded < _DISCARD_BYTES and (message := await receive()).get("more_body"):
                discarded += len(message["body"])


async def _shed(scope: Scope, receive: Receive, send: Send) -> None:
    metrics.SHED.inc()
    response = problem_response(Unavailable("The server is overloaded. Try again shortly."))
    response.headers["Access-Control-Allow-Origin"] = "*"
    response.headers["Access-Control-Expose-Headers"] = "Retry-After, X-Request-Id"
    await response(scope, receive, send)


def _record(scope: Scope, status: int, seconds: float) -> None:
    # The route's pattern, never the path: that holds unlisted ids and whatever a client typed.
    route = getattr(scope.get("route"), "path", "-")
    method = scope["method"]
    metrics.REQUESTS.labels(route, status).inc()
    metrics.REQUEST_SECONDS.observe(seconds)
    level = logging.DEBUG if route in _PROBES else logging.INFO
    if status == Unavailable.status:
        level = logging.WARNING  # warnings are thinned, so an outage cannot flood the log
    if log.isEnabledFor(level):
        fields = {"method": method, "route": route, "status": status, "ms": round(seconds * 1e3, 1)}
        log.log(level, "request", extra={"fields": fields})

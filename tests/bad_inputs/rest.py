"""Bad HTTP requests, written byte by byte because a client library would refuse or mend them."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from urllib.parse import quote_from_bytes

import httptools

from tests.bad_inputs import values
from tests.bad_inputs.mutation import Mutator
from tests.bad_inputs.uploads import upload
from tests.support.wire import PATIENCE

_HEADERS = (
    *(b"Authorization", b"Idempotency-Key", b"Idempotency-Key", b"Content-Type", b"Accept"),
    *(b"Host", b"Origin", b"X-Request-Id", b"X-Forwarded-For", b"X-Forwarded-Proto", b"Range"),
    *(b"If-None-Match", b"If-Modified-Since", b"Content-Encoding", b"Cookie", b"User-Agent"),
)
_PREFIXES = {b"Authorization": b"Bearer ", b"Range": b"bytes=0-"}
_CONTROLS = bytes([*range(9), *range(10, 32), 127])
# With another caller or subject, these would end the accounts that the rest of the script needs.
_ENDS_AN_ACCOUNT = (
    *("/v1/logins/current", "/v1/me/deletion", "/v1/me/password", "/v1/me/tokens/"),
    "/v1/moderation/accounts/",
)


class Request(NamedTuple):
    method: str
    path: bytes
    query: bytes
    headers: list
    body: bytes
    malformed: bool = False
    """It may not be HTTP at all, so a plain 400 is a right answer."""

    def __bytes__(self):
        target = self.path + b"?" + self.query if self.query else self.path
        lines = [b"%s %s HTTP/1.1" % (self.method.encode(), target)]
        lines += [b"%s: %s" % header for header in self.headers]
        return b"\r\n".join([*lines, b"Content-Length: %d" % len(self.body), b"", self.body])


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes


def _escaped(value):
    return quote_from_bytes(values.as_text(value), "").encode()


def as_request(step):
    headers = [(b"Host", b"127.0.0.1")]
    if step.token:
        headers.append((b"Authorization", b"Bearer " + step.token.encode()))
    return Request(
        step.target.method,
        b"/".join(map(_escaped, step.path.split("/"))),
        b"&".join(b"%s=%s" % (_escaped(k), _escaped(v)) for k, v in step.query.items()),
        headers,
        b"" if step.body is None else values.as_json(step.body),
    )


def bad_request(lot, step, things):
    """The step's request with one to three things changed."""
    target, valid = step.target, as_request(step)
    crosses = not step.path.startswith(_ENDS_AN_ACCOUNT)
    changes = lot.choice((1, 1, 2, 2, 3, 3))
    moved = things.elsewhere(step) if lot.random() < 0.3 else step
    changes -= moved is not step and lot.random() < 0.4
    step = replace(moved)
    mutator = Mutator(lot, partial(things.known, step) if crosses else lambda _: "0" * 29)
    weights = {
        "body": 14 * bool(target.body or target.upload),
        "query": 14 if target.query else 0.2,
        "path": 4 if "{" in (target.path or "{") else 0.2,
        "caller": crosses,
        "header": 1,
        "bytes": 1.5 if target.body else 0.3,
    }
    parts = lot.choices(list(weights), weights.values(), k=changes)
    for part in parts:
        if part == "body":
            step.body = upload(lot) if target.upload else mutator.changed(step.body, target.body)
        elif part == "query":
            query = mutator.changed(step.query, {"type": "object", "properties": target.query})
            step.query = query if isinstance(query, dict) else {"limit": query}
        elif part == "path":
            step.path = _changed_path(mutator, step)
        elif part == "caller":
            step.token = lot.choice(things.tokens)
    request = as_request(step)
    if "header" in parts:
        request = _with_bad_header(lot, request)
    if "bytes" in parts:
        request = _with_bad_bytes(lot, request)
    return request if request != valid else _with_bad_header(lot, request)


def _changed_path(mutator, step):
    lot, parts = mutator.lot, step.path.split("/")
    gaps = [n for n, part in enumerate((step.target.path or "").split("/")) if "{" in part]
    at = min(lot.choice(gaps or [lot.randint(1, len(parts))]), len(parts) - 1)
    if lot.random() < (0.7 if parts[at].isdigit() else 0.1):
        parts[at] = str(lot.choice(values.INTEGERS))
    else:
        parts[at] = mutator.changed_text(parts[at])
    return "/".join(parts)


def _with_bad_header(lot, request):
    name = lot.choice(_HEADERS)
    value = _PREFIXES.get(name, b"") * lot.randrange(2) + values.as_text(values.anything(lot))
    value = value.translate(None, b"\r\n")  # or it would be two requests
    others = [each for each in request.headers if each[0] != name or lot.random() < 0.3]
    malformed = value != value.translate(None, _CONTROLS)
    return request._replace(headers=[(name, value), *others], malformed=malformed)


def _with_bad_bytes(lot, request):
    draw = lot.random()
    if draw < 0.02:
        return request._replace(body=request.body + b" " * 70_000)
    if draw < 0.08:
        return request._replace(method=lot.choice(("OPTIONS", "TRACE", "PROPFIND")))
    if draw < 0.2:
        odd = lot.choice((b"%", b"%ff", b"%c0%80", b"\xff", b"\xc3\xa9", b"\0", b" ", b"#", b"//"))
        part = lot.choice(("path", "query"))
        return request._replace(**{part: getattr(request, part) + odd}, malformed=True)
    return request._replace(body=values.damaged(lot, request.body))


class _Exchange(asyncio.Protocol):
    """A connection that reads one answer at a time. None stands for no answer."""

    usable = True

    def connection_made(self, transport):
        self.transport = transport
        self._parser = httptools.HttpResponseParser(self)
        self.expect()

    def data_received(self, data):
        self._parser.feed_data(data)

    def expect(self):
        self._headers, self._body = {}, []
        self.answer = asyncio.get_running_loop().create_future()

    def on_headers_complete(self):
        self._status = self._parser.get_status_code()

    def on_header(self, name, value):
        self._headers[name.lower()] = value

    def on_body(self, chunk):
        self._body.append(chunk)

    def on_message_complete(self):
        self.usable = self._headers.get(b"connection") != b"close"
        if not self.answer.done():
            self.answer.set_result(Answer(self._status, self._headers, b"".join(self._body)))

    def connection_lost(self, error):
        self.usable = False
        if not self.answer.done():
            self.answer.set_result(None)


class Http:
    def __init__(self, port):
        self._port = port
        self._idle = []

    async def send(self, request):
        loop = asyncio.get_running_loop()
        exchange = self._idle.pop() if self._idle else None
        if not (exchange and exchange.usable):
            _, exchange = await loop.create_connection(_Exchange, "127.0.0.1", self._port)
        exchange.expect()
        exchange.transport.write(bytes(request))
        giving_up = loop.call_later(PATIENCE, exchange.transport.abort)
        answer = await exchange.answer
        giving_up.cancel()
        # The server closes a connection after an error that nothing caught.
        if exchange.usable and answer.status != 500:
            self._idle.append(exchange)
        else:
            exchange.transport.abort()
        return answer

    def close(self):
        while self._idle:
            self._idle.pop().transport.abort()

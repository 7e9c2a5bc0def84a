"""The valid requests that bad ones are made from: the stock and the tour, as they were recorded."""

import json
import re
import tempfile
from dataclasses import dataclass, field
from functools import cache

import httpx
from sqlalchemy import select

from dicehall.api import specs
from dicehall.storage.tables.accounts import accounts
from tests.bad_inputs import stock
from tests.support.conformance import operation_for
from tests.support.servers import Clock, Server
from tests.support.tour import take_tour, watching

PAGE = "a page"
MOVES = ("act", "socket act")
ID = re.compile(r"[0-9a-v]{29}")


@dataclass(frozen=True)
class Target:
    """An operation or a socket message, as the specifications describe it."""

    name: str
    method: str | None = None
    path: str | None = None
    body: dict | None = None
    query: dict = field(default_factory=dict)
    upload: bool = False
    takes_a_name: bool = False

    @property
    def transport(self):
        return "REST" if self.method else "socket"


@dataclass
class Step:
    target: Target
    token: str | None
    path: str = ""
    query: dict = field(default_factory=dict)
    body: object = None
    answer: object = None
    appoints: str | None = None
    """The new account that is then made a moderator, which no route can do."""


@cache
def targets():
    found = [Target(PAGE, "GET")]
    for path, methods in specs.openapi()["paths"].items():
        found += [_target(method, path, operation) for method, operation in methods.items()]
    for name, message in specs.asyncapi()["components"]["messages"].items():
        if not name.endswith("Push"):
            found.append(Target(f"socket {message['name']}", body=message["payload"]))
    return {target.name: target for target in found}


def _target(method, path, operation):
    content = operation.get("requestBody", {}).get("content", {})
    parameters = operation.get("parameters", ())
    return Target(
        operation["operationId"],
        method.upper(),
        path,
        body=content.get("application/json", {}).get("schema"),
        query={each["name"]: each["schema"] for each in parameters if each["in"] == "query"},
        upload="text/csv" in content,
        takes_a_name="name_taken" in json.dumps(operation["responses"]),
    )


class _RecordingServer(Server):
    """Puts what is sent on its sockets among the answers that are `seen`."""

    seen = None

    async def connect(self, **options):
        socket = await super().connect(**options)
        send, messages = socket.connection.send, []

        async def send_and_record(text):
            messages.append(message := json.loads(text))
            target = targets()[f"socket {message['type']}"]
            self.seen.append(Step(target, messages[0].get("token"), body=message))
            await send(text)

        socket.connection.send = send_and_record
        return socket


async def record(variety=None):
    """The stock's steps come first, and are taken by the tour's own two players."""
    with tempfile.TemporaryDirectory() as folder, watching() as seen:
        database = f"sqlite:///{folder}/script.db"
        server = _RecordingServer(
            Clock(), None, database=database, cache_dir=folder, no_rate_limits=True
        )
        server.seen = seen
        try:
            tour = await take_tour(await server.start())
            toured = len(seen)
            await stock.lay_in(tour.ada, tour.bo, variety)
            appointed = select(accounts.c.id).where(accounts.c.moderator)
            moderators = await server.db.read(lambda conn: set(conn.scalars(appointed)))
        finally:
            await server.close()
    steps, stocking = _steps(seen[:toured], moderators), _steps(seen[toured:], moderators)
    opening = next(n for n, step in enumerate(steps) if step.token)
    return _without_repeats([*steps[:opening], *stocking, *steps[opening:]])


def _steps(seen, moderators):
    return [
        each if isinstance(each, Step) else _step(each, moderators)
        for each in seen
        if isinstance(each, Step | httpx.Response)
    ]


def _step(response, moderators):
    request = response.request
    operation, _ = operation_for(request.method, request.url.path)
    target = targets()[operation["operationId"] if operation else PAGE]
    token = request.headers.get("authorization", "").removeprefix("Bearer ") or None
    step = Step(target, token, request.url.path, dict(request.url.params))
    if request.content:
        step.body = request.content if target.upload else json.loads(request.content)
    if response.headers.get("content-type") == "application/json":
        step.answer = response.json()
    if target.name == "register" and step.answer["account"]["id"] in moderators:
        step.appoints = step.answer["account"]["id"]
    return step


def _without_repeats(steps):
    """Of a run of moves in one match, or of polls of one path, only the last is kept."""
    return [
        step
        for step, following in zip(steps, [*steps[1:], None], strict=True)
        if not (following and (step.target, step.path) == (following.target, following.path))
        or not (step.target.method == "GET" or _plays_on(following))
    ]


def _plays_on(step):
    return step.target.name == "act" and step.body["action"]["type"] != "resign"


def ends_by_play(step):
    return _plays_on(step) and step.answer["state"]["status"] != "playing"

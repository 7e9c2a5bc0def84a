"""REST answers that come late, changed or not at all. The request itself is always served."""

import asyncio
import re
from collections.abc import Callable
from random import Random

import orjson
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dicehall.api.chaos.link import DELAY, LONGEST_DELAY
from dicehall.api.chaos.novelties import Novelties
from dicehall.api.problems import MEDIA_TYPE, problem_body
from dicehall.errors import Unavailable

LOST_ANSWER = 1 / 25

# Records must verify, and the specifications must validate.
_SPARED = re.compile(r"(?!/v1/).*|.*(/record|/export|\.json)")
# Besides reads, these are what the protocol promises are safe to send again.
_RESENDABLE = re.compile(r"/v1/matches(/[^/]+/(actions|join))?")


class UnreliableApplication:
    def __init__(
        self, application: ASGIApp, next_luck: Callable[[], Random], novelties: Novelties
    ) -> None:
        self._application = application
        self._next_luck = next_luck
        self._novelties = novelties

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") in (None, "HEAD", "OPTIONS") or _SPARED.fullmatch(scope["path"]):
            await self._application(scope, receive, send)
            return
        luck = self._next_luck()
        resendable = scope["method"] == "GET" or _RESENDABLE.fullmatch(scope["path"])
        lost, cut = luck.random() < LOST_ANSWER and resendable, luck.random() < 1 / 2
        start, body = await self._hold_answer(scope, receive)
        if luck.random() < DELAY:
            await asyncio.sleep(luck.uniform(0, LONGEST_DELAY))
        if lost and cut and await _cut_connection(receive):
            return
        headers = MutableHeaders(scope=start)
        if lost:
            problem = Unavailable("Chaos mode lost the answer. Send the same request again.", 0)
            start["status"], body = problem.status, problem_body(problem)
            headers.update({"Content-Type": MEDIA_TYPE, "Retry-After": str(problem.retry_after)})
        elif headers.get("Content-Type") in ("application/json", MEDIA_TYPE):
            answer = orjson.loads(body)
            self._novelties.add_to(answer, luck)
            body = orjson.dumps(answer)
        if body:
            headers["Content-Length"] = str(len(body))
        await send(start)
        await send({"type": "http.response.body", "body": body})

    async def _hold_answer(self, scope: Scope, receive: Receive) -> tuple[Message, bytes]:
        messages: list[Message] = []

        async def hold(message: Message) -> None:
            messages.append(message)

        await self._application(scope, receive, hold)
        return messages[0], b"".join(message.get("body", b"") for message in messages[1:])


async def _cut_connection(receive: Receive) -> bool:
    """ASGI has no way to hang up, but uvicorn's `receive` is a method of what has the transport."""
    transport = getattr(getattr(receive, "__self__", None), "transport", None)
    if transport is None:
        return False
    transport.abort()
    # uvicorn logs an error if we return without an answer before it has seen the client go.
    while (await receive())["type"] != "http.disconnect":
        pass
    return True

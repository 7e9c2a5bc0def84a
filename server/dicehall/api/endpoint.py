"""Serve one declared operation: authenticate, validate, call, answer."""

import logging
from collections.abc import Mapping
from typing import Any

import orjson
from pydantic import ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from dicehall.accounts import Caller
from dicehall.api.call import Call, as_json
from dicehall.api.idempotency import serve_once
from dicehall.api.pacing import wait_for_allowance
from dicehall.api.problems import problem_response
from dicehall.api.routing import Operation
from dicehall.errors import (
    Internal,
    InvalidRequest,
    NotFound,
    Problem,
    TooLarge,
    Unauthenticated,
)
from dicehall.hall import Hall
from dicehall.wire import invalid

log = logging.getLogger(__name__)


class Endpoint:
    """The operations of one path, by method, as an ASGI application."""

    def __init__(self, hall: Hall, operations: Mapping[str, Operation]) -> None:
        self._hall = hall
        self._operations = operations

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        operation = self._operations["GET" if request.method == "HEAD" else request.method]
        try:
            response = _respond(operation, await self._serve(operation, request))
        except Problem as problem:
            response = problem_response(problem)
            problem.forget_frames()
        except ClientDisconnect:
            response = problem_response(InvalidRequest("The request's body was cut short."))
        except Exception:
            log.exception("%s %s failed", operation.method, operation.path)
            response = problem_response(Internal())
        await response(scope, receive, send)

    async def _serve(self, operation: Operation, request: Request) -> Any:
        bearer = _bearer(request)
        caller = None if bearer is None else await self._hall.accounts.authenticate(bearer)
        if (gate := self._hall.gate).restricts(caller):
            name, reads = operation.handler.__name__, operation.access in ("public", "read")
            await gate.check_request(caller, name, operation.path, request.path_params, reads=reads)
        if caller is None and operation.access != "public":
            raise Unauthenticated("Send `Authorization: Bearer TOKEN`. POST /v1/guests gives one.")
        call = Call(self._hall, request, caller)
        arguments = await _arguments(operation, call)
        if caller is not None:
            await self._guard(operation, caller)
            if operation.creates and (key := request.headers.get("idempotency-key")):
                return await serve_once(operation, call, arguments, key, bearer)
        return await operation.handler(call, **arguments)

    async def _guard(self, operation: Operation, caller: Caller) -> None:
        if operation.moderators:
            caller.require_moderator()
        if operation.access != "public" and not operation.guards_itself:
            caller.require(operation.access)
            if operation.method != "GET":
                await self._hall.core.limits.hit("writes", caller.account.id)


def _bearer(request: Request) -> str | None:
    if (header := request.headers.get("authorization")) is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise Unauthenticated("The Authorization header must be `Bearer TOKEN`.")
    return token.strip()


async def _arguments(operation: Operation, call: Call) -> dict[str, Any]:
    request = call.request
    arguments: dict[str, Any] = dict(request.path_params)
    body = await _read_body(request, operation.max_body) if request.method != "GET" else b""
    await wait_for_allowance(call.core, operation, len(body))
    try:
        if operation.body is bytes:
            arguments["body"] = body
        elif operation.body is not None:
            arguments["body"] = operation.body.model_validate_json(body or b"{}")
        if operation.query is not None:
            given = {name: value for name, value in request.query_params.items() if value}
            arguments["query"] = operation.query.model_validate(given)
    except ValidationError as error:
        raise invalid(error) from None
    if not all(value.isprintable() and len(value) <= 128 for value in request.path_params.values()):
        raise NotFound("There is nothing with that id.")
    return arguments


async def _read_body(request: Request, limit: int) -> bytes:
    too_large = TooLarge(f"The body is over the limit of {limit // 1024} KiB.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)


def _respond(operation: Operation, answer: Any) -> Response:
    if isinstance(answer, Response):
        return answer
    if answer is None:
        return Response(status_code=204)
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    return Response(orjson.dumps(as_json(answer)), operation.status, headers, "application/json")

"""Serve a request that has an `Idempotency-Key` once, and answer its repeats."""

import json
from typing import Any

from sqlalchemy import Connection

from dicehall.accounts import Caller
from dicehall.accounts.identity import Access
from dicehall.accounts.receipts import AlreadyAnswered, Receipt
from dicehall.api.call import Call, as_json
from dicehall.api.routing import Operation
from dicehall.api.tournament_calls import TOURNAMENT
from dicehall.errors import Conflict, InvalidRequest
from dicehall.tournaments import access

MAX_KEY = 255

_MATCH = "/v1/matches/{id}"


class _NotingCaller(Caller):
    """Notes each scope that is required of it. For some routes that depends on the body."""

    noted: set[Access]

    def require(self, access: Access) -> None:
        super().require(access)
        self.noted.add(access)


async def serve_once(
    operation: Operation, call: Call, arguments: dict[str, Any], key: str, bearer: str | None
) -> Any:
    if len(key) > MAX_KEY:
        raise InvalidRequest(f"Idempotency-Key: at most {MAX_KEY} characters.")
    target = f"{call.request.scope['path']}?{call.request.scope['query_string'].decode('latin-1')}"
    body = _canonical(arguments.get("body"))
    receipt = Receipt(
        call.account.id, target, key, body, bearer if operation.issues_token else None
    )
    caller = _NotingCaller(*call.caller)
    caller.noted = receipt.scopes
    call.receipt, call.visitor = receipt, caller

    async def first_answer() -> Any:
        first = await call.db.read(lambda conn: receipt.find(conn, call.core.now()))
        if first is None:
            return None
        await _check_rights(operation, call, [operation.access, *first.scopes])
        if not first.same_body:
            raise InvalidRequest(
                "Idempotency-Key: this key was used with another body. Make a new key for each "
                "new request."
            )
        return first.answer

    if (answer := await first_answer()) is not None:
        return answer
    try:
        return await operation.handler(call, **arguments)
    except (AlreadyAnswered, Conflict):
        # A twin of this request may have committed meanwhile, and be what this one clashed with.
        if (answer := await first_answer()) is None:
            raise
        return answer


def _canonical(body: Any) -> bytes:
    """The same for two bodies that differ only in spacing or in the order of their fields."""
    return body if isinstance(body, bytes) else json.dumps(as_json(body), sort_keys=True).encode()


async def _check_rights(operation: Operation, call: Call, needed: list[Any]) -> None:
    """Refuse a repeat by a caller who could not make the first request now."""
    for scope in needed:
        if scope != "public":
            call.caller.require(scope)
    subject = call.request.path_params.get("id", "")

    def check_tournament(conn: Connection) -> None:
        call.hall.tournaments.find(conn, subject, call.viewer)
        if "organise" in needed:
            access.check_organiser(conn, subject, call.caller)

    if operation.path.startswith(TOURNAMENT):
        await call.db.read(check_tournament)
    elif operation.path.startswith(_MATCH):
        await call.hall.matches.view(subject, call.viewer)

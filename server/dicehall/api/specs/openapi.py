"""The OpenAPI 3.1 document."""

import inspect
import re
from http import HTTPStatus

from dicehall import __version__
from dicehall.api.idempotency import MAX_KEY
from dicehall.api.models.problems import Problem
from dicehall.api.routes import all_operations
from dicehall.api.routing import Operation
from dicehall.api.specs import examples, refusals
from dicehall.api.specs.schemas import Schemas, query_fields
from dicehall.games import GAMES
from dicehall.games.base import Json
from dicehall.registry import cache_until_registration

LICENSE = {"name": "MIT"}

_INTRODUCTION = """\
An open, self-hosted server for dice games. Three calls play a match:
`POST /v1/guests` for a token, `POST /v1/matches`, and then `POST /v1/matches/{id}/actions` with
one of the state's `legal` actions, until the state has a `result`.

- **Requests are strict**: an unknown field or a value of another type is `invalid_request`.
- **Answers grow**: ignore the fields, events and `legal` entries that you do not know. Their
  enumerations are open, with the values so far in `x-extensible-enum`.
- **A 4xx changes nothing.** After a 5xx or no answer, send an action again with the same `seq`,
  and a creating `POST` with the same `Idempotency-Key`.
- **Errors** are `application/problem+json`, with a stable `code`.
- **Live play** is on the WebSocket at `/v1/ws`, which `/v1/asyncapi.json` describes.
"""

# In the order in which a newcomer needs them. Any other heading follows these.
_TAGS = (
    "Accounts",
    "Matches",
    "Finding a game",
    "Chat",
    "Your account",
    "Roster",
    "Players",
    "Games",
    "Strategy",
    "Tournaments",
    "Tournament entries",
    "Tournament rounds",
)

_ACCESS = {
    "public": "No token is needed.",
    "read": "It needs a token, with any scope.",
    "play": "It needs a token with the scope `play`.",
    "organise": "It needs a token with the scope `organise`.",
    "login": "It needs a guest's or a login's token, not an API token.",
}
_BEARER = {
    "type": "http",
    "scheme": "bearer",
    "description": "A token from `POST /v1/guests`, `/v1/accounts` or `/v1/logins`, which has "
    "every scope, or one from `POST /v1/me/tokens`. A bad token is refused on every route.",
}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Any text that is new for each request. For 24 hours, the same key gives your "
    "account the first answer again. Without a token it is ignored.",
    "schema": {"type": "string", "maxLength": MAX_KEY},
}

_AN_ID = {"type": "string", "minLength": 1, "maxLength": 128}
# By the segment that comes before the parameter.
_IN_PATH: dict[str, tuple[str, Json]] = {
    "matches": ("The match's id.", _AN_ID),
    "tournaments": ("The tournament's id.", _AN_ID),
    "entries": ("The entry's id.", _AN_ID),
    "pairings": ("The pairing's id.", _AN_ID),
    "tokens": ("The token's id.", _AN_ID),
    "roster": ("The slot, from 0 to 12.", {"type": "integer", "minimum": 0, "maximum": 12}),
    "{match_id}": ("The event's `seq`.", {"type": "integer", "minimum": 1}),
    "byes": ("The round, from 1.", {"type": "integer", "minimum": 1}),
    **dict.fromkeys(
        ("accounts", "blocks", "versus", "invitations", "organisers"), ("An account's id.", _AN_ID)
    ),
}


@cache_until_registration
def openapi() -> Json:
    """It is made once and shared, so copy it before changing it."""
    tags = list(dict.fromkeys([*_TAGS, *sorted(each.tag for each in all_operations())]))
    operations = sorted(all_operations(), key=lambda each: tags.index(each.tag))
    schemas = Schemas(
        requests=[each.body for each in operations if each.body not in (None, bytes)],
        answers=[Problem, *(each.answer for each in operations if each.answer)],
    )
    paths: dict[str, Json] = {}
    for each in operations:
        paths.setdefault(each.path, {})[each.method.lower()] = _operation(each, schemas)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Dicehall",
            "version": __version__,
            "description": _INTRODUCTION,
            "license": {**LICENSE, "identifier": "MIT"},
        },
        "servers": [{"url": "/"}],
        "tags": [{"name": tag} for tag in tags],
        "paths": paths,
        "components": {
            "securitySchemes": {"bearer": _BEARER},
            "schemas": schemas.components,
            **refusals.components(),
        },
    }


def first_sentence(text: str) -> str:
    return " ".join(re.split(r"\.(?:\s|$)", text)[0].split())


def _operation(operation: Operation, schemas: Schemas) -> Json:
    name, about = operation.handler.__name__, inspect.getdoc(operation.handler) or ""
    example = examples.of_operation(name)
    public = operation.access == "public"
    described: Json = {
        "operationId": name,
        "tags": [operation.tag],
        "summary": first_sentence(about),
        "description": f"{about}\n\n{_ACCESS[operation.access]}",
        "security": [{}, {"bearer": []}] if public else [{"bearer": [operation.access]}],
        "parameters": _parameters(operation),
        "requestBody": _request(operation, schemas, example),
        "responses": {
            str(operation.status): _answer(operation, schemas, example),
            **refusals.responses(operation),
        },
    }
    return {key: value for key, value in described.items() if value}


def _parameters(operation: Operation) -> list[Json]:
    found = []
    for segment, name in re.findall(r"([^/]+)/(?=\{(\w+)\})", operation.path):
        about, schema = _IN_PATH.get(segment, (f"The {name.replace('_', ' ')}.", _AN_ID))
        if name == "game":
            schema = {"type": "string", "enum": list(GAMES)}
        found.append(_parameter(name, "path", True, about, schema))
    for name, schema, required in query_fields(operation.query) if operation.query else ():
        found.append(_parameter(name, "query", required, schema.pop("description", ""), schema))
    return [*found, _IDEMPOTENCY_KEY] if operation.creates else found


def _parameter(name: str, place: str, required: bool, about: str, schema: Json) -> Json:
    return {"name": name, "in": place, "required": required, "description": about, "schema": schema}


def _request(operation: Operation, schemas: Schemas, example: Json) -> Json | None:
    if operation.body is None:
        return None
    if operation.body is bytes:
        required, media, schema = True, "text/csv", {"type": "string"}
    else:
        required = any(field.is_required() for field in operation.body.model_fields.values())
        media, schema = "application/json", schemas.reference(operation.body)
    content = {media: _content(schema, example.get("request"))}
    if operation.body is bytes:
        workbook = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
        content[workbook] = {"schema": {"type": "string", "format": "binary"}}
    return {
        "description": f"At most {operation.max_body // 1024} KiB.",
        "required": required,
        "content": content,
    }


def _answer(operation: Operation, schemas: Schemas, example: Json) -> Json:
    about, content = HTTPStatus(operation.status).phrase, {}
    if operation.answer is not None:
        about = inspect.getdoc(operation.answer) or about
        schema = schemas.reference(operation.answer)
        content["application/json"] = _content(schema, example.get("answer"))
    content |= {media: {"schema": {"type": "string"}} for media in operation.media}
    return {"description": about, **({"content": content} if content else {})}


def _content(schema: Json, example: object) -> Json:
    return {"schema": schema, **({} if example is None else {"example": example})}

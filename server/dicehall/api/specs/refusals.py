"""The errors that each operation can answer with."""

import inspect
from collections.abc import Sequence

import orjson

from dicehall import errors
from dicehall.api.problems import MEDIA_TYPE, problem_body
from dicehall.api.routing import Operation
from dicehall.api.specs.schemas import SCHEMAS
from dicehall.games.base import Json

CODES = "x-error-codes"

Kind = type[errors.Problem]

_SAMPLES = (
    errors.Unauthenticated("Send `Authorization: Bearer TOKEN`. POST /v1/guests gives one."),
    errors.Forbidden("You have no seat in this match."),
    errors.NotFound("There is nothing with that id."),
    errors.MethodNotAllowed("This path does not take that method. See the Allow header."),
    errors.Conflict("A match can be analysed once it has ended."),
    errors.NotYourTurn("It is the turn of seat 1."),
    errors.StaleSeq("The match is at seq 7, not 5. Read its state again."),
    errors.MatchNotStarted("This match is still waiting for its seats to fill."),
    errors.MatchOver("This match has ended."),
    errors.MatchFull("This match has no seat left."),
    errors.NameTaken("That name is taken."),
    errors.TooLarge("The body is over the limit of 64 KiB."),
    errors.InvalidRequest("limit: Input should be less than or equal to 200"),
    errors.IllegalMove("Roll before you fill a box."),
    errors.RateLimited("Too many requests.", 12),
    errors.Internal(),
    errors.Unavailable("The database cannot be reached just now."),
)
_RETRY_AFTER = {
    "description": "The seconds to wait before trying again.",
    "required": True,
    "schema": {"type": "integer", "minimum": 0},
}


def components() -> Json:
    return {
        "responses": {sample.code: _response([type(sample)]) for sample in _SAMPLES},
        "examples": {
            sample.code: {"value": orjson.loads(problem_body(sample))} for sample in _SAMPLES
        },
    }


def responses(operation: Operation) -> Json:
    by_status: dict[int, list[Kind]] = {}
    for kind in dict.fromkeys([*_implied(operation), *operation.errors]):
        by_status.setdefault(kind.status, []).append(kind)
    return {
        str(status): _response(kinds)
        if len(kinds) > 1
        else {"$ref": f"#/components/responses/{kinds[0].code}"}
        for status, kinds in sorted(by_status.items())
    }


def _implied(operation: Operation) -> list[Kind]:
    writes = operation.method != "GET"
    possible: dict[Kind, object] = {
        errors.Unauthenticated: True,
        errors.Forbidden: True,  # a banned account's token is, on any route
        errors.NotFound: "{" in operation.path,
        errors.TooLarge: writes,
        errors.InvalidRequest: writes or operation.query,
        errors.RateLimited: True,
        errors.Internal: True,
        errors.Unavailable: True,
    }
    return [kind for kind, applies in possible.items() if applies]


def _response(kinds: Sequence[Kind]) -> Json:
    examples = {kind.code: {"$ref": f"#/components/examples/{kind.code}"} for kind in kinds}
    return {
        "description": "\n\n".join(f"`{kind.code}`: {inspect.getdoc(kind)}" for kind in kinds),
        CODES: [kind.code for kind in kinds],
        **(
            {"headers": {"Retry-After": _RETRY_AFTER}}
            if issubclass(kinds[0], errors.TryLater)
            else {}
        ),
        "content": {MEDIA_TYPE: {"schema": {"$ref": f"{SCHEMAS}Problem"}, "examples": examples}},
    }

"""Errors as `application/problem+json`."""

from http import HTTPStatus

import orjson
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from dicehall.errors import (
    InvalidRequest,
    MethodNotAllowed,
    NotFound,
    Problem,
    TooLarge,
    TryLater,
    Unauthenticated,
)

MEDIA_TYPE = "application/problem+json"


def problem_body(problem: Problem) -> bytes:
    return orjson.dumps(
        {
            "type": "about:blank",
            "title": HTTPStatus(problem.status).phrase,
            "status": problem.status,
            "code": problem.code,
            "detail": problem.detail,
            **problem.extra,
        }
    )


def problem_response(problem: Problem) -> Response:
    headers = {}
    if isinstance(problem, TryLater):
        headers["Retry-After"] = str(problem.retry_after)
    elif isinstance(problem, Unauthenticated):
        headers["WWW-Authenticate"] = "Bearer"
    elif isinstance(problem, TooLarge):
        headers["Connection"] = "close"  # or the rest of the body would be read, however long
    return Response(problem_body(problem), problem.status, headers, MEDIA_TYPE)


async def from_router(_: Request, error: Exception) -> Response:
    """The refusals that Starlette makes by itself."""
    assert isinstance(error, HTTPException)
    problem: Problem = InvalidRequest(error.detail)
    if error.status_code == NotFound.status:
        problem = NotFound("There is nothing at this path. /v1/openapi.json lists the API.")
    elif error.status_code == MethodNotAllowed.status:
        problem = MethodNotAllowed("This path does not take that method. See the Allow header.")
    response = problem_response(problem)
    response.headers.update(error.headers or {})
    return response

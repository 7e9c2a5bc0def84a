"""One exception type for each of the protocol's error codes."""

from collections.abc import Mapping
from typing import Any


class DicehallError(Exception):
    """The base of every error here. `detail` is a sentence that a person can act on."""

    code = "error"
    status: int | None = None

    def __init__(self, detail: str, *, retry_after: float | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.retry_after = retry_after
        self.problem: Mapping[str, Any] = {}
        """The server's whole answer, for errors that carry more than a sentence."""
        self.resent = False
        """Whether an earlier try of the same call may have reached the server."""


class Unreachable(DicehallError):
    """No answer came in time. Whether the call took effect is unknown."""

    code = "unreachable"


class BadAnswer(DicehallError):
    """What answered does not speak Dicehall's protocol."""

    code = "bad_answer"


class Unauthenticated(DicehallError):
    code, status = "unauthenticated", 401


class Forbidden(DicehallError):
    code, status = "forbidden", 403


class NotFound(DicehallError):
    code, status = "not_found", 404


class MethodNotAllowed(DicehallError):
    code, status = "method_not_allowed", 405


class Conflict(DicehallError):
    """The base of every 409: the call was sound, but things stand otherwise."""

    code, status = "conflict", 409


class NotYourTurn(Conflict):
    code = "not_your_turn"


class StaleSeq(Conflict):
    code = "stale_seq"


class MatchNotStarted(Conflict):
    code = "match_not_started"


class MatchOver(Conflict):
    code = "match_over"


class MatchFull(Conflict):
    code = "match_full"


class NameTaken(Conflict):
    code = "name_taken"


class TooLarge(DicehallError):
    code, status = "too_large", 413


class InvalidRequest(DicehallError):
    code, status = "invalid_request", 422


class IllegalAction(DicehallError):
    code, status = "illegal_action", 422


class RateLimited(DicehallError):
    code, status = "rate_limited", 429


class Internal(DicehallError):
    code, status = "internal", 500


class Unavailable(DicehallError):
    code, status = "unavailable", 503

    @property
    def progress(self) -> float | None:
        """While the server solves a game's rules: the share that is done, from 0 to 1."""
        return self.problem.get("progress")


_GENERAL: tuple[type[DicehallError], ...] = (
    Unauthenticated,
    Forbidden,
    NotFound,
    MethodNotAllowed,
    Conflict,
    TooLarge,
    InvalidRequest,
    RateLimited,
    Internal,
    Unavailable,
)
_SPECIFIC: list[type[DicehallError]] = [*Conflict.__subclasses__(), IllegalAction]
_BY_CODE = {kind.code: kind for kind in [*_GENERAL, *_SPECIFIC]}
_BY_STATUS = {kind.status: kind for kind in _GENERAL}


def from_problem(
    problem: Mapping[str, Any], status: int | None = None, retry_after: float | None = None
) -> DicehallError:
    """The exception for an error answer. A code that is new to us goes by its status."""
    code = str(problem.get("code", ""))
    fallback = Unavailable if status is not None and status > 500 else DicehallError
    kind = _BY_CODE.get(code) or _BY_STATUS.get(status, fallback)
    error = kind(
        str(problem.get("detail") or f"The server answered {status or code}."),
        retry_after=retry_after if retry_after is not None else problem.get("retry_after"),
    )
    error.code = code or kind.code
    error.status = status or kind.status
    error.problem = problem
    return error

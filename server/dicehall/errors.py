"""Every way in which a request can be refused, each with its stable code."""

from typing import ClassVar


class Problem(Exception):
    """A refusal. `detail` tells a person what to do; `extra` adds fields to the answer."""

    code: ClassVar[str] = "internal"
    status: ClassVar[int] = 500

    def __init__(self, detail: str, **extra: object) -> None:
        super().__init__(detail)
        self.detail = detail
        self.extra = extra

    def forget_frames(self) -> None:
        """Call once it is answered. They often refer to it, and would wait for the collector."""
        error: BaseException | None = self
        while error is not None:
            error.__traceback__, error = None, error.__context__


class Internal(Problem):
    """The server failed. The outcome is unknown."""

    def __init__(self) -> None:
        super().__init__("The server failed. Send the request again; if it lasts, report it.")


class Unauthenticated(Problem):
    """The token is missing, unknown, expired or revoked, or the login is wrong."""

    code, status = "unauthenticated", 401


class Forbidden(Problem):
    """The account, or its token's scope, does not allow this."""

    code, status = "forbidden", 403


class NotFound(Problem):
    """There is no such thing, or it is private."""

    code, status = "not_found", 404


class MethodNotAllowed(Problem):
    """The path exists, but not with this method."""

    code, status = "method_not_allowed", 405


class Conflict(Problem):
    """The request does not fit the present state of things."""

    code, status = "conflict", 409


class NotYourTurn(Conflict):
    """Another seat is to move."""

    code = "not_your_turn"


class StaleSeq(Conflict):
    """The `seq` sent is not the match's latest."""

    code = "stale_seq"


class MatchNotStarted(Conflict):
    """The match still has an empty seat."""

    code = "match_not_started"


class MatchOver(Conflict):
    """The match has ended."""

    code = "match_over"


class MatchFull(Conflict):
    """The match has no seat for this account."""

    code = "match_full"


class NameTaken(Conflict):
    """Another account has this name, in some case or Unicode form."""

    code = "name_taken"


class TooLarge(Problem):
    """The body is over the size limit."""

    code, status = "too_large", 413


class InvalidRequest(Problem):
    """The request is malformed."""

    code, status = "invalid_request", 422


class IllegalMove(Problem):
    """The action is well formed, but against the rules."""

    code, status = "illegal_action", 422


class TryLater(Problem):
    def __init__(self, detail: str, retry_after: int = 1, **extra: object) -> None:
        super().__init__(detail, retry_after=retry_after, **extra)
        self.retry_after = retry_after


class RateLimited(TryLater):
    """A rate limit or a cap was reached. `Retry-After` says when to try again."""

    code, status = "rate_limited", 429


class Unavailable(TryLater):
    """The server cannot do this just now, and the outcome is unknown. See `Retry-After`."""

    code, status = "unavailable", 503


class CannotStart(Exception):
    """A command cannot run as it is set up. The message is one line for the operator."""

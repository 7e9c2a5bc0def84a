"""A refusal, as clients get it."""

from typing import Literal

from dicehall.api.models import Absent
from dicehall.wire import Answer

Code = Literal[
    "unauthenticated",
    "forbidden",
    "not_found",
    "method_not_allowed",
    "not_your_turn",
    "stale_seq",
    "match_not_started",
    "match_over",
    "match_full",
    "name_taken",
    "conflict",
    "too_large",
    "invalid_request",
    "illegal_action",
    "rate_limited",
    "internal",
    "unavailable",
]


class Refusal(Answer):
    """What an error says, over REST and on the socket alike."""

    status: int
    """The HTTP status. Go by it when you do not know the `code`."""
    code: Code
    """The cause, for programs."""
    detail: str
    """The cause and the remedy, for people. Its wording may change."""
    retry_after: int | Absent = None
    """With `rate_limited` and `unavailable`: the seconds to wait."""
    progress: float | Absent = None
    """With `unavailable`, while a table is being solved: the share that is done, from 0 to 1."""


class Problem(Refusal):
    """An error, in the form of RFC 9457."""

    type: str
    """`about:blank`: `code` tells the errors apart."""
    title: str
    """The name of the status."""

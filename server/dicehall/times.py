"""Time is whole milliseconds since the epoch inside the server, and RFC 3339 on the wire."""

import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import lru_cache

Clock = Callable[[], int]

SECOND = 1000
DAY = 86_400 * SECOND

_FRACTIONS = [f".{ms:03}Z" for ms in range(SECOND)]
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def system_clock() -> int:
    return time.time_ns() // 1_000_000


def to_wire(ms: int) -> str:
    return _to_the_second(ms // SECOND) + _FRACTIONS[ms % SECOND]


@lru_cache(maxsize=256)
def _to_the_second(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds))


def from_datetime(moment: datetime) -> int:
    return (moment - _EPOCH) // timedelta(milliseconds=1)

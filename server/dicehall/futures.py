"""Handing a callback's outcome to a caller that awaits it."""

import asyncio
from typing import Any


def settle(future: asyncio.Future[Any], result: object, error: BaseException | None) -> None:
    """Give the future its error, or else its result, unless its caller has gone."""
    if future.cancelled():
        return
    if error is None:
        future.set_result(result)
    else:
        future.set_exception(error)

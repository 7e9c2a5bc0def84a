"""Which requests count against their caller's allowance."""

from dataclasses import replace
from functools import wraps
from typing import Any

from dicehall.api.call import Call
from dicehall.api.routing import Operation
from dicehall.core.work import requester


def paced(operation: Operation) -> Operation:
    """Moves have a limit of their own, and probes are never held back."""
    if operation.guards_itself or operation.path in ("/healthz", "/livez", "/metrics"):
        return operation

    @wraps(operation.handler)
    async def handler(call: Call, **arguments: Any) -> Any:
        if call.core.limits.enabled:
            await call.core.work.allowance.take(requester.get())
        return await operation.handler(call, **arguments)

    return replace(operation, handler=handler)

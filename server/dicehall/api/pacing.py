"""What a request costs of its caller's allowance."""

from dicehall.api.routing import Operation
from dicehall.core import Core
from dicehall.core.work import requester

_PROBES = ("/healthz", "/livez", "/metrics")
_BYTES_A_REQUEST = 2048
_MOST_REQUESTS = 32


async def wait_for_allowance(core: Core, operation: Operation, body_size: int) -> None:
    """A large body counts as several requests. A move has a limit of its own, so it is not one."""
    requests = min(body_size // _BYTES_A_REQUEST + (not operation.guards_itself), _MOST_REQUESTS)
    if requests and core.limits.enabled and operation.path not in _PROBES:
        await core.work.allowance.take(requester.get(), requests)

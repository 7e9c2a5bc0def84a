"""Finding out what is at the bus's address: one server or a cluster, and which pub/sub it has."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, NamedTuple, cast

from redis import RedisError, ResponseError
from redis.asyncio.connection import AbstractConnection, ConnectionPool, parse_url
from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS
from redis.exceptions import ClusterDownError

FAILURES = (RedisError, OSError)

Address = tuple[str, int] | None
"""A server of a cluster. None is the address that the operator gave."""

_CONNECT_SECONDS = 5.0


class Layout(NamedTuple):
    owners: tuple[tuple[int, int, Address], ...]
    """The first and last slot of each range, and the server that has it."""
    cluster: bool
    sharded: bool
    """Whether it takes SPUBLISH and SSUBSCRIBE."""


class Connector:
    """Connects with the password, TLS and other options of the operator's address."""

    def __init__(self, url: str) -> None:
        # Replies are read as bytes in the older protocol, and every wait has a deadline of ours.
        ours = {"protocol": 2, "decode_responses": False, "health_check_interval": 0}
        self._options: dict[str, Any] = {**parse_url(url), **ours, "socket_timeout": None}
        try:
            self._connection(None)
        except TypeError as error:
            raise ValueError(error) from None

    @asynccontextmanager
    async def connect(self, address: Address) -> AsyncIterator[AbstractConnection]:
        connection = self._connection(address)
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                await connection.connect()  # type: ignore[no-untyped-call]
            yield connection
        finally:
            await connection.disconnect(nowait=True)

    async def survey(self, address: Address) -> Layout:
        """Ask one server. Any server of a cluster knows the others."""
        async with self.connect(address) as connection, asyncio.timeout(_CONNECT_SECONDS):
            sharded = await _reply_if_offered(connection, "SUNSUBSCRIBE") is not None
            ranges = await _reply_if_offered(connection, "CLUSTER", "SLOTS")
        if ranges is None:
            return Layout(((0, SLOTS - 1, None),), cluster=False, sharded=sharded)
        if not ranges or "path" in self._options:
            raise ResponseError("a cluster needs its slots assigned, and an address with a port")
        # A server that does not know a host's name means the one at which it was itself reached.
        asked = address[0] if address else self._options.get("host", "localhost")
        owners = [
            (first, last, (host.decode() if host else asked, port))
            for first, last, (host, port, *_), *_ in ranges
        ]
        return Layout(tuple(sorted(owners)), cluster=True, sharded=sharded)

    def _connection(self, address: Address) -> AbstractConnection:
        place: dict[str, Any] = {"host": address[0], "port": address[1]} if address else {}
        pool: Any = ConnectionPool(**self._options | place)
        return cast(AbstractConnection, pool.make_connection())


async def _reply_if_offered(connection: AbstractConnection, *command: str) -> Any:
    """None if the server lacks the command, or keeps it from this user."""
    await connection.send_command(*command)
    try:
        return await connection.read_response()
    except ResponseError as error:
        # These pass, and would leave this node with another layout than the others have.
        if isinstance(error, ClusterDownError) or str(error).startswith("BUSY"):
            raise
        return None

"""PostgreSQL, through asyncpg, with a deadline on every transaction."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import asyncpg
from sqlalchemy import URL, Connection, exc, func, select
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from dicehall.errors import CannotStart, Unavailable
from dicehall.storage import postgres_url, schema
from dicehall.storage.database import Database, T, Work, database_away, describe
from dicehall.storage.threads import Finished

# Advisory lock numbers; any two that other programs are unlikely to use.
_MIGRATING, _SERVING = 0x6469636501, 0x6469636502

LEASE_SECONDS = 15.0
"""PostgreSQL drops a node's lock once it has heard nothing from the node for this long."""

# Before version 14 there is no `idle_session_timeout`, and these find a dead host instead.
_KEEPALIVES = {"tcp_keepalives_idle": 6, "tcp_keepalives_interval": 3, "tcp_keepalives_count": 3}

_RETRIED = ("40001", "40P01")  # a serialisation failure, a deadlock
_OUR_FAULT = ("21", "22", "23", "42")  # classes of SQLSTATE that no retry or wait can mend
FAILURES = (
    OSError,
    exc.DBAPIError,
    exc.TimeoutError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)


class PostgresDatabase(Database):
    shared = True

    def __init__(self, url: URL, max_pending: int, connections: int, seconds: float) -> None:
        super().__init__(max_pending)
        self.place = f"{url.host or 'localhost'}:{url.port or 5432}/{url.database or ''}"
        self._url = url
        try:
            self._arguments = postgres_url.connect_arguments(url, seconds)
        except (ValueError, OSError) as error:
            raise self._unusable(error) from None
        self._seconds = seconds
        self._engine = self._pool(connections)
        self._snapshots = self._engine.execution_options(isolation_level="REPEATABLE READ")
        self._lone_statements = self._engine.execution_options(isolation_level="AUTOCOMMIT")
        # Moves never wait for the pool. The writer has one batch in flight, so one is enough.
        self._moves = self._pool(1)
        self._lone_moves = self._moves.execution_options(isolation_level="AUTOCOMMIT")
        self._claim: Any = None
        self._renewal: asyncio.Task[None] | None = None
        self._attempts: set[asyncio.Task[Any]] = set()
        self._writing: dict[asyncio.Task[Any] | None, Any] = {}
        """The driver's connection of each attempt that may be committing."""

    def _pool(self, connections: int) -> AsyncEngine:
        return create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self.connect,
            pool_size=connections,
            max_overflow=0,
            pool_timeout=self._seconds,
            hide_parameters=True,
        )

    async def connect(self, **settings: int | str) -> Any:
        """A connection of the driver's own, outside the pool."""
        # Without these limits a frozen node would keep its locks for as long as it stayed frozen.
        wait = int(self._seconds * 1000)
        settings |= {"lock_timeout": wait, "idle_in_transaction_session_timeout": wait}
        # Row locks and triggers must see what another transaction has just committed.
        settings["default_transaction_isolation"] = "read committed"
        conn = await asyncpg.connect(**self._arguments)
        try:
            await _configure(conn, settings, self._seconds)
        except BaseException:
            conn.terminate()
            raise
        return conn

    async def claim(self, *, alone: bool) -> None:
        if self._claim is not None and not self._claim.is_closed():
            return
        lock = "pg_try_advisory_lock" if alone else "pg_try_advisory_lock_shared"
        self._release()
        try:
            lease = int(LEASE_SECONDS * 1000)
            self._claim = await self.connect(idle_session_timeout=lease, **_KEEPALIVES)
            # The lock of a server that was just killed takes a moment to go.
            for _ in range(10):
                if await self._claim.fetchval(f"SELECT {lock}({_SERVING})", timeout=self._seconds):
                    self._renewal = asyncio.create_task(_renew(self._claim))
                    return
                await asyncio.sleep(0.1)
        except (*FAILURES, ValueError) as error:
            self._release()
            raise self._unusable(error) from None
        self._release()
        raise CannotStart(
            f"Another server is using {self.place}. Nodes can share a database only if "
            f"every one of them has --bus. If its host has died, wait {LEASE_SECONDS:.0f} seconds."
        )

    def _release(self) -> None:
        if self._renewal is not None:
            self._renewal.cancel()
            self._renewal = None
        if self._claim is not None:
            self._claim.terminate()
            self._claim = None

    async def migrate(self) -> None:
        def upgrade(conn: Connection) -> None:
            conn.exec_driver_sql("SET LOCAL lock_timeout = 0")
            conn.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '60s'")
            conn.execute(select(func.pg_advisory_xact_lock(_MIGRATING)))
            schema.upgrade(conn)

        try:
            await self._run(self._engine, upgrade)
        except (*FAILURES, ValueError) as error:
            raise self._unusable(error) from None

    def _unusable(self, error: BaseException) -> CannotStart:
        advice = postgres_url.advice(self._url, error)
        return CannotStart(f"Cannot use the database {self.place}: {describe(error)}.{advice}")

    def _read(self, work: Work[T], finished: Finished) -> None:
        self._promptly(self._attempt(self._snapshots, work), finished)

    def _write(self, work: Work[T], finished: Finished) -> None:
        self._promptly(self._attempt(self._engine, work), finished)

    def _write_one(self, work: Work[T], finished: Finished) -> None:
        self._promptly(self._attempt(self._lone_statements, work), finished)

    def _write_moves(self, work: Work[T], finished: Finished, *, lone: bool) -> None:
        self._promptly(self._attempt(self._lone_moves if lone else self._moves, work), finished)

    def _promptly(self, attempt: Coroutine[Any, Any, T], finished: Finished) -> None:
        """Give the outcome, or `Unavailable` at the deadline, without waiting for clean-up."""
        loop = asyncio.get_running_loop()
        task = loop.create_task(attempt)
        expired = False

        def expire() -> None:
            nonlocal expired
            # Left to itself the driver would ask PostgreSQL to cancel. A commit that was waiting
            # for a synchronous standby would then become visible without it, and so be shown to
            # players although a failover would lose it. After a hang-up it goes on waiting.
            if (connection := self._writing.get(task)) is not None:
                connection.terminate()
            if expired := task.cancel():
                self.failures += 1
                finished(None, database_away(TimeoutError("no answer in time")))

        def finish(_: asyncio.Task[T]) -> None:
            timer.cancel()
            self._attempts.discard(task)
            error = Unavailable("The server is stopping.") if task.cancelled() else task.exception()
            if not expired:
                self.failures += isinstance(error, Unavailable)
                finished(task.result() if error is None else None, error)

        timer = loop.call_later(self._seconds, expire)
        self._attempts.add(task)
        task.add_done_callback(finish)

    async def _attempt(self, engine: AsyncEngine, work: Work[T]) -> T:
        while True:
            try:
                return await self._run(engine, work)
            except FAILURES as error:
                state = getattr(getattr(error, "orig", error), "sqlstate", None) or ""
                if state.startswith(_OUR_FAULT):
                    raise
                if state not in _RETRIED:
                    raise database_away(error) from error

    async def _run(self, engine: AsyncEngine, work: Work[T]) -> T:
        task = asyncio.current_task()
        async with engine.connect() as conn:
            if engine is not self._snapshots and conn.sync_connection is not None:
                self._writing[task] = conn.sync_connection.connection.driver_connection
            try:
                async with conn.begin():
                    return await conn.run_sync(work)
            finally:
                self._writing.pop(task, None)

    async def _close(self) -> None:
        self._release()
        with suppress(*FAILURES):
            async with asyncio.timeout(self._seconds):
                await asyncio.gather(*self._attempts, return_exceptions=True)
                await self._engine.dispose()
                await self._moves.dispose()


async def _configure(conn: Any, settings: dict[str, int | str], seconds: float) -> None:
    """Set those that this version knows. A pooler would refuse them as start-up parameters."""
    rows = ", ".join(f"('{name}', '{value}')" for name, value in settings.items())
    await conn.execute(
        f"SELECT set_config(name, value, false) FROM (VALUES {rows}) AS wanted (name, value) "
        "WHERE current_setting(name, true) IS NOT NULL",
        timeout=seconds,
    )


async def _renew(claim: Any) -> None:
    """Keep the lock's session from falling idle. If it fails, the next `claim` starts afresh."""
    try:
        while True:
            await asyncio.sleep(LEASE_SECONDS / 5)
            await claim.execute("SELECT 1", timeout=LEASE_SECONDS)
    except FAILURES:
        claim.terminate()

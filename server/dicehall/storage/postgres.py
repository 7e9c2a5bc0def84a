"""PostgreSQL, through asyncpg, with a deadline on every transaction."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import asyncpg
from sqlalchemy import URL, Connection, exc, func, select
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from dicehall.errors import CannotStart, Unavailable
from dicehall.storage import schema
from dicehall.storage.database import Database, T, Work, database_away, describe
from dicehall.storage.threads import Finished

# Advisory lock numbers; any two that other programs are unlikely to use.
_MIGRATING, _SERVING = 0x6469636501, 0x6469636502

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
        self._place = f"{url.host or 'localhost'}:{url.port or 5432}/{url.database or ''}"
        self._dsn = url.set(drivername="postgresql").render_as_string(hide_password=False)
        self._seconds = seconds
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self.connect,
            pool_size=connections,
            max_overflow=0,
            pool_timeout=seconds,
            hide_parameters=True,
        )
        self._snapshots = self._engine.execution_options(isolation_level="REPEATABLE READ")
        self._lone_statements = self._engine.execution_options(isolation_level="AUTOCOMMIT")
        self._claim: Any = None
        self._attempts: set[asyncio.Task[Any]] = set()

    async def connect(self) -> Any:
        """A connection of the driver's own, outside the pool."""
        # Without these limits a frozen node would keep its locks for as long as it stayed frozen.
        wait = str(int(self._seconds * 1000))
        settings = {"lock_timeout": wait, "idle_in_transaction_session_timeout": wait}
        return await asyncpg.connect(self._dsn, timeout=self._seconds, server_settings=settings)

    async def claim(self, *, alone: bool) -> None:
        if self._claim is not None and not self._claim.is_closed():
            return
        lock = "pg_try_advisory_lock" if alone else "pg_try_advisory_lock_shared"
        try:
            self._claim = await self.connect()
            # The lock of a server that was just killed takes a moment to go.
            for _ in range(10):
                if await self._claim.fetchval(f"SELECT {lock}({_SERVING})", timeout=self._seconds):
                    return
                await asyncio.sleep(0.1)
        except (*FAILURES, ValueError) as error:
            self._release()
            raise self._unusable(error) from None
        self._release()
        raise CannotStart(
            f"Another server is using {self._place}. Nodes can share a database only if "
            "every one of them has --bus."
        )

    def _release(self) -> None:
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
        return CannotStart(f"Cannot use the database {self._place}: {describe(error)}.")

    def _read(self, work: Work[T], finished: Finished) -> None:
        self._promptly(self._attempt(self._snapshots, work), finished)

    def _write(self, work: Work[T], finished: Finished) -> None:
        self._promptly(self._attempt(self._engine, work), finished)

    def _write_one(self, work: Work[T], finished: Finished) -> None:
        self._promptly(self._attempt(self._lone_statements, work), finished)

    def _promptly(self, attempt: Coroutine[Any, Any, T], finished: Finished) -> None:
        """Give the outcome, or `Unavailable` at the deadline, without waiting for clean-up."""
        loop = asyncio.get_running_loop()
        task = loop.create_task(attempt)
        expired = False

        def expire() -> None:
            nonlocal expired
            if expired := task.cancel():
                finished(None, database_away(TimeoutError("no answer in time")))

        def finish(_: asyncio.Task[T]) -> None:
            timer.cancel()
            self._attempts.discard(task)
            error = Unavailable("The server is stopping.") if task.cancelled() else task.exception()
            if not expired:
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

    @staticmethod
    async def _run(engine: AsyncEngine, work: Work[T]) -> T:
        async with engine.begin() as conn:
            return await conn.run_sync(work)

    async def _close(self) -> None:
        self._release()
        with suppress(*FAILURES):
            async with asyncio.timeout(self._seconds):
                await asyncio.gather(*self._attempts, return_exceptions=True)
                await self._engine.dispose()

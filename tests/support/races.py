"""Ways to force the order of a race."""

import asyncio

from sqlalchemy import func, select

from tests.support.wire import eventually


async def in_order(server, match, *calls):
    """Have these calls all wait for one match at once, in this order, and give their results."""
    tasks = []
    async with server.hall.matches.cache.entry(match) as cached:
        for call in calls:
            tasks.append(asyncio.create_task(call))
            await eventually(lambda: cached.users == 1 + len(tasks))
    return await asyncio.gather(*tasks)


class Checkpoint:
    """Holds calls of async methods until its block ends, or until `open`."""

    def __init__(self):
        self._open = asyncio.Event()
        self._arrivals = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.open()

    def before(self, owner, name):
        method = getattr(owner, name)

        async def held(*args):
            self._arrivals += 1
            await self._open.wait()
            return await method(*args)

        setattr(owner, name, held)

    def before_commit(self, server):
        """Hold each change that a node has decided, before its writer has it."""
        writer = server.hall.core.writer
        append = writer.append

        async def held(*change):
            self._arrivals += 1
            await self._open.wait()
            append(*change)

        writer.append = lambda *change: server.hall.matches.log.spawn(held(*change))

    async def reached(self):
        await eventually(lambda: self._arrivals)

    def open(self):
        self._open.set()


class PostgresLock:
    """Keeps open any transaction that calls `wait`, until the block ends."""

    def __init__(self, server):
        self._db = server.db

    async def __aenter__(self):
        self._connection = await self._db.connect()
        await self._connection.execute("SELECT pg_advisory_lock(1)")
        return self

    async def __aexit__(self, *_):
        await self._connection.close()

    def wait(self, conn, *_):
        conn.execute(select(func.pg_advisory_xact_lock(1)))

    async def count_blocked(self):
        """How many transactions are waiting for a lock: this one or any other."""
        return await self._connection.fetchval(
            "SELECT count(*) FROM pg_stat_activity "
            "WHERE datname = current_database() AND wait_event_type = 'Lock'"
        )

    async def blocked(self, count):
        async def enough():
            return await self.count_blocked() >= count

        await eventually(enough)

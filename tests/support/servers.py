"""Real servers on loopback: inside the test's event loop, or as a process."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
from contextlib import AsyncExitStack, suppress
from ipaddress import ip_address

import httpx
from sqlalchemy import func, update

from dicehall.app import running
from dicehall.core import Chance
from dicehall.core.resolver import Resolver
from dicehall.settings import Settings
from dicehall.storage.tables.service import service
from dicehall.times import system_clock
from tests.support.services import free_port
from tests.support.wire import Site, eventually


class Clock:
    """The real time, plus however much a test has skipped."""

    def __init__(self):
        self.skipped = 0

    def __call__(self):
        return system_clock() + self.skipped


class FixedChance(Chance):
    """Every match gets this secret, and every lot this number."""

    def __init__(self, secret=bytes(range(32)), lot=0):
        self.next_secret = secret
        self.lot = lot

    def secret(self):
        return self.next_secret

    def below(self, count):
        return self.lot % count


class LoopbackResolver(Resolver):
    """Knows only loopback, so that no address in a request can lead a test off this machine."""

    def __init__(self):
        super().__init__()
        self.names = {"localhost": ["127.0.0.1"]}

    async def addresses(self, host, purpose):
        found = self.names.get(host, [host])
        with suppress(ValueError):
            if all(ip_address(address).is_loopback for address in found):
                return found
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")


class Server(Site):
    """A node in this process, whose clock and secrets a test can set."""

    def __init__(self, clock, chance, **settings):
        super().__init__(free_port())
        self.clock = clock
        self.chance = chance
        self.resolver = LoopbackResolver()
        self.settings = Settings(port=self.port, **settings)
        self._running = AsyncExitStack()

    async def start(self):
        node = running(self.settings, clock=self.clock, chance=self.chance, resolver=self.resolver)
        self.hall, self.sockets, _ = await self._running.enter_async_context(node)
        self.db = self.hall.core.db
        return self

    async def stop(self):
        await self._running.aclose()

    async def restart(self, down_for=0):
        await self.stop()
        self.clock.skipped += int(down_for * 1000)
        await self.start()

    async def pass_time(self, seconds):
        """Skip ahead as if the server had been up all along, and run its periodic jobs."""
        skip = int(seconds * 1000)
        larger = func.greatest if self.db.shared else func.max
        beat = update(service).values(beat_at=larger(service.c.beat_at, self.clock() + skip))
        await self.db.write(lambda conn: conn.execute(beat).close())
        self.clock.skipped += skip
        await self.settle()

    async def settle(self):
        """Run every periodic job once: the heartbeat, the outbox, the clocks and the rest."""
        await self.hall.core.jobs.run_all()

    async def close(self):
        await self.hang_up()
        await self.stop()


class ServerProcess(Site):
    """`dicehall serve` as an operator runs it. Settings are passed as `DICEHALL_` variables."""

    module = "dicehall"

    def __init__(self, log_path, *flags, **settings):
        super().__init__(settings.pop("port", None) or free_port())
        self.log_path = log_path
        self.flags = flags
        self.settings = {**settings, "port": self.port}
        self.process = None

    async def start(self):
        variables = {f"DICEHALL_{name.upper()}": str(v) for name, v in self.settings.items()}
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", self.module, "serve", *self.flags],
                env={**os.environ, **variables},
                stdout=log,
                stderr=log,
            )
        await eventually(self._healthy, 90)
        return self

    async def _healthy(self):
        assert self.process.poll() is None, self.log()
        with suppress(httpx.TransportError):
            return (await self.http.get("/healthz")).is_success

    async def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return await asyncio.to_thread(self.process.wait, 60)

    async def kill(self):
        await self.stop(signal.SIGKILL)

    def log(self):
        return self.log_path.read_text()

    async def close(self):
        await self.hang_up()
        if self.process is not None:
            await self.kill()

"""`dicehall serve` processes that start quickly, and whose clocks a test can set."""

import asyncio
import json
import mmap
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from tests.faults.ports import reserve_port
from tests.support.wire import Site, eventually

_ROOT = Path(__file__).parents[2]


class Launcher:
    """The test's end of `launcher.py`."""

    def __init__(self, environment=None):
        self._environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", **(environment or {})}
        self._asking = asyncio.Lock()

    async def __aenter__(self):
        command = sys.executable, "-m", "tests.faults.launcher"
        pipes = dict.fromkeys(("stdin", "stdout"), asyncio.subprocess.PIPE)
        self._process = await asyncio.create_subprocess_exec(
            *command, env=self._environment, cwd=_ROOT, **pipes
        )
        return self

    async def __aexit__(self, *_):
        """It kills the nodes that are left."""
        self._process.stdin.close()
        await self._process.communicate()

    async def ask(self, **request):
        async with self._asking:
            self._process.stdin.write(json.dumps(request, default=str).encode() + b"\n")
            return int(await self._process.stdout.readline())


class Node(Site):
    def __init__(self, launcher, log_path, **settings):
        self._reservation = reserve_port()
        super().__init__(self._reservation.getsockname()[1])
        self.syncs = True
        """Whether SQLite syncs its commits, from the next start."""
        self._launcher = launcher
        self._log_path = log_path
        self._variables = {
            f"DICEHALL_{name.upper()}": str(value)
            for name, value in {**settings, "port": self.port}.items()
        }
        self._clock_path = log_path.with_suffix(".clock")
        self._clock_path.write_bytes(bytes(8))
        with self._clock_path.open("r+b") as file:
            self._clock_error = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")

    def set_clock(self, seconds_ahead):
        self._clock_error[0] = int(seconds_ahead * 1e9)

    async def start(self):
        pid = await self._launcher.ask(
            variables=self._variables, log=self._log_path, clock=self._clock_path, syncs=self.syncs
        )
        self.process = psutil.Process(pid)
        await eventually(self._healthy, 90)

    async def _healthy(self):
        await asyncio.sleep(0.1)  # asking without pause would take the processor from the players
        assert self.alive, self.log()
        with suppress(httpx.TransportError):
            return (await self.http.get("/healthz")).is_success

    @property
    def alive(self):
        return self.process.status() != psutil.STATUS_ZOMBIE

    async def stop(self, how=signal.SIGTERM):
        """Gives its exit status."""
        self.process.send_signal(how)
        await eventually(lambda: not self.alive)
        return await self._launcher.ask(reap=self.process.pid)

    async def kill(self):
        await self.stop(signal.SIGKILL)

    def log(self):
        return self._log_path.read_text()

    async def hang_up(self):
        await super().hang_up()
        self._reservation.close()

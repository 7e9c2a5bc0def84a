"""A PostgreSQL primary with a synchronous standby, on a disk that can lose its power."""

import asyncio
import os
import shutil
import signal
import subprocess
from contextlib import suppress
from itertools import count
from pathlib import Path

import asyncpg
import psutil

from dicehall.storage.postgres import FAILURES
from tests.faults.disk import Disk
from tests.faults.ports import reserve_port
from tests.support.services import require_program
from tests.support.wire import eventually

_OWNER = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
_SETTINGS = """
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
max_connections = 200
shared_buffers = 32MB
restart_after_crash = off
synchronous_standby_names = 'standby'
wal_keep_size = 256MB
wal_retrieve_retry_interval = 100ms
"""


class Instance:
    """One server, with its own data folder."""

    def __init__(self, disk, name, log_folder):
        self._bin = Path(require_program("initdb", package="postgresql")).resolve().parent
        self._disk = disk
        self._log = log_folder / f"{name}.log"
        self._reservation = reserve_port()
        self.port = self._reservation.getsockname()[1]
        self.data = disk.files / name
        self.process = None

    async def create(self):
        options = "-U dicehall -A trust -E UTF8 --no-locale --wal-segsize=1"
        await self._fill("initdb", *options.split())
        with (self.data / "postgresql.conf").open("a") as settings:
            settings.write(_SETTINGS)

    async def copy(self, primary):
        source = f"host=127.0.0.1 port={primary.port} user=dicehall application_name=standby"
        options = "--write-recovery-conf --checkpoint=fast --wal-method=fetch --no-manifest"
        await self._fill("pg_basebackup", "-d", source, *options.split())

    async def _fill(self, program, *options):
        command = [self._bin / program, "-D", self.data, "--no-sync", *options]
        how = {"user": _OWNER, "cwd": self._disk.files, "stdout": subprocess.DEVNULL}
        await asyncio.to_thread(subprocess.run, command, check=True, **how)

    async def start(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [self._bin / "postgres", "-D", self.data, "-p", str(self.port)],
                env={**os.environ, **self._disk.environment},
                cwd=self._disk.files,
                user=_OWNER,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        await self.until("SELECT true")

    async def until(self, query):
        async def holds():
            await asyncio.sleep(0.1)
            assert self.process.poll() is None, self._log.read_text()
            with suppress(*FAILURES):
                return await self.sql(query)

        await eventually(holds, 90)

    async def sql(self, query):
        conn = await asyncpg.connect(url(self.port))
        try:
            return await conn.fetchval(query)
        finally:
            await conn.close()

    async def stop(self):
        self.process.send_signal(signal.SIGINT)
        await asyncio.to_thread(self.process.wait, 90)

    def kill(self):
        """All that can write is killed. The postmaster is left to free their shared memory."""
        if self.process is None or self.process.poll() is not None:
            return
        self.process.send_signal(signal.SIGSTOP)
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                child.kill()
        self.process.send_signal(signal.SIGQUIT)
        self.process.send_signal(signal.SIGCONT)
        self.process.wait(90)

    def discard(self):
        self.kill()
        self._reservation.close()
        shutil.rmtree(self.data, ignore_errors=True)


class Replicated:
    def __init__(self, log_folder):
        self.disk = Disk(_OWNER)
        self._instances = (Instance(self.disk, f"postgres-{n}", log_folder) for n in count())
        self.primary = self.standby = None

    async def start(self):
        self.primary = next(self._instances)
        await self.primary.create()
        await self.primary.start()
        await self.add_standby()

    async def add_standby(self):
        self.standby = next(self._instances)
        await self.standby.copy(self.primary)
        await self.standby.start()
        await self.until_synchronous()

    async def until_synchronous(self):
        await self.primary.until("SELECT sync_state = 'sync' FROM pg_stat_replication")

    async def promote(self):
        """The primary is gone for good. Commits on the new one wait until it has a standby."""
        self.primary.discard()
        self.primary, self.standby = self.standby, None
        assert await self.primary.sql("SELECT pg_promote()")

    def kill(self):
        self.primary.kill()
        self.standby.kill()

    def close(self):
        for instance in filter(None, (self.primary, self.standby)):
            instance.discard()
        self.disk.close()


def url(port):
    return f"postgresql://dicehall@127.0.0.1:{port}/postgres?sslmode=disable"

"""Throwaway PostgreSQL and Redis or Valkey servers, on loopback."""

import atexit
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import asynccontextmanager, suppress
from functools import cache
from itertools import count, cycle, islice
from pathlib import Path

import asyncpg
import psutil
import pytest

ROOT = Path(__file__).parents[2]
_PORTS_EACH = 500


def find_program(*names):
    """On the PATH, among the tools that `make test` installed, or where packages put it."""
    folders = [
        os.environ["PATH"],
        ROOT / ".tools/bin",
        *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True),
        "/usr/sbin",
    ]
    path = os.pathsep.join(map(str, folders))
    return next((found for name in names if (found := shutil.which(name, path=path))), None)


def require_program(*names, package):
    """The program's path. Without it the test is skipped, or in CI fails."""
    if found := find_program(*names):
        return found
    reason = f"{names[0]} is not installed: install the package `{package}` to run this test"
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


def free_port():
    """A port that stays free while its server starts or restarts, whatever other tests do."""
    return next(port for port in islice(_own_ports(), _PORTS_EACH) if _can_listen(port))


@cache
def _own_ports():
    """A block below the ports that systems hand out. Holding its first for UDP claims it."""
    claim = socket.socket(type=socket.SOCK_DGRAM)
    atexit.register(claim.close)
    for first in range(12_000, 32_000, _PORTS_EACH):
        with suppress(OSError):
            claim.bind(("127.0.0.1", first))
            return cycle(range(first, first + _PORTS_EACH))
    raise OSError("Too many test runs at once: every block of ports is taken.")


def _can_listen(port):
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True
    return False


def _wait_until(ready, process, what):
    deadline = time.monotonic() + 90
    while not ready():
        assert process.poll() is None, f"{what} exited with {process.returncode}"
        assert time.monotonic() < deadline, f"{what} did not start"
        time.sleep(0.03)


class Postgres:
    """`durable=False` turns fsync off, for tests that never crash the machine's page cache."""

    def __init__(self, *, durable=False):
        self._bin = Path(require_program("initdb", package="postgresql")).resolve().parent
        self._durable = durable
        self._names = count()
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="dicehall-postgres-"))
        self.process = None
        # PostgreSQL refuses to run as root.
        self._as = {"cwd": self.folder, **({"user": "nobody"} if os.geteuid() == 0 else {})}
        if "user" in self._as:
            shutil.chown(self.folder, "nobody")
        options = ["-U", "dicehall", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        command = [self._bin / "initdb", "-D", "data", *options]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self._as)
        self.start()

    def start(self):
        settings = [
            "listen_addresses=127.0.0.1",
            "unix_socket_directories=",
            "max_connections=200",
            f"fsync={'on' if self._durable else 'off'}",
        ]
        command = [self._bin / "postgres", "-D", "data", "-p", str(self.port)]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [*command, *(f"--{setting}" for setting in settings)], stderr=log, **self._as
            )
        ready = [self._bin / "pg_isready", "-q", *self._address]
        _wait_until(lambda: subprocess.run(ready).returncode == 0, self.process, "PostgreSQL")

    def stop(self, *, crash=False):
        """`crash` skips the shutdown checkpoint, so that the next start has to recover."""
        self.process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
        self.process.wait(60)

    def processes(self):
        main = psutil.Process(self.process.pid)
        return [main, *main.children()]

    def sql(self, statement, database="postgres"):
        command = [self._bin / "psql", *self._address, "-d", database, "-XAtc", statement]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    def new_database(self, template="template0"):
        """The URL of a new database."""
        name = f"test_{next(self._names)}"
        self.sql(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self._url(name)

    @asynccontextmanager
    async def copy_of(self, template):
        """The URL of a copy that lasts for a block, at a fraction of the cost of `new_database`."""
        name = f"test_{next(self._names)}"
        # Before version 15, copying the files is the only way.
        version = float((self.folder / "data/PG_VERSION").read_text())
        strategy = "STRATEGY FILE_COPY" if version >= 15 else ""
        await self._execute(f"CREATE DATABASE {name} TEMPLATE {template} {strategy}")
        try:
            yield self._url(name)
        finally:
            await self._execute(f"DROP DATABASE {name} WITH (FORCE)")

    async def _execute(self, statement):
        connection = await asyncpg.connect(self._url("postgres"), ssl=False)
        try:
            await connection.execute(statement)
        finally:
            await connection.close()

    def _url(self, name):
        return f"postgresql://dicehall@127.0.0.1:{self.port}/{name}"

    def dump(self, url):
        """A database as SQL, without the lines that only the newest versions understand."""
        command = [self._bin / "pg_dump", "--no-owner", "--no-privileges", url]
        script = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        return re.sub(rb"(?m)^(\\(un)?restrict|SET transaction_timeout) .*\n", b"", script)

    def restore(self, script):
        """The URL of a new database, made from a dump."""
        url = self.new_database()
        command = [self._bin / "psql", "-Xq", "--set", "ON_ERROR_STOP=1", url]
        subprocess.run(command, check=True, input=script, stdout=subprocess.DEVNULL)
        return url

    def close(self):
        self.stop(crash=True)
        shutil.rmtree(self.folder)

    @property
    def _address(self):
        return ["-h", "127.0.0.1", "-p", str(self.port), "-U", "dicehall"]


class Redis:
    def __init__(self):
        self._program = require_program("valkey-server", "redis-server", package="redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.start()

    def start(self):
        command = [self._program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir()
        )
        _wait_until(self._listening, self.process, "Redis")

    def stop(self):
        self.process.kill()
        self.process.wait()

    close = stop

    def _listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

"""The servers under test, each as a real process."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path

import psutil

from benchmarks.harness import rivals
from benchmarks.harness.machine import CannotMeasure, Cores, family, on_cores

# All the load comes from one address. Every other limit stays at its default, and is paid for.
_ONE_ADDRESS = {
    "DICEHALL_RATE_GUESTS": "1000000/minute",
    "DICEHALL_MAX_SOCKETS_PER_ADDRESS": "1000000",
}

_MOVES_IN_ROWS = "SELECT count(*) FROM changes WHERE first_seq > 3 AND match_id > '{after}'"
MOVES_STORED = f"""
    SELECT ({_MOVES_IN_ROWS}) + coalesce(sum(change_count), 0)
        - 2 * count(*) FILTER (WHERE first_seq = 1)
    FROM packs WHERE match_id > '{{after}}'
"""
"""A match's first two changes hold `created`, `joined` and `started`. Each later one is a move."""


class Server:
    """`driver` names its protocol to the generator. `{port}` in the command gets a free port."""

    def __init__(
        self, driver: str, command: Sequence[str], env: Mapping[str, str], cores: Cores
    ) -> None:
        self.driver = driver
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("DICEHALL_")}
        self._log = tempfile.TemporaryFile("w+")  # noqa: SIM115 (`close` closes it)
        began = time.perf_counter()
        with on_cores(cores):
            self._child = subprocess.Popen(
                [part.replace("{port}", str(self.port)) for part in command],
                env={**inherited, **env},
                stdout=subprocess.DEVNULL,
                stderr=self._log,
            )
        self.pid = self._child.pid
        while not self._listening():
            if self._child.poll() is not None or time.perf_counter() > began + 180:
                self.close()
                raise CannotMeasure(f"The {driver} server did not start.")
            time.sleep(0.005)
        self.start_seconds = time.perf_counter() - began

    def _listening(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def processes(self) -> list[psutil.Process]:
        return family(self.pid)

    def resident(self) -> int:
        """Its memory, in bytes. The kernel's socket buffers are not in it."""
        return sum(process.memory_info().rss for process in self.processes())

    def collect_garbage(self) -> None:
        """For a rival: see rivals/collect.mjs."""
        self._child.send_signal(signal.SIGURG)

    def stop(self) -> int:
        """Shut down in good order, and give the exit status."""
        self._child.terminate()
        return self._child.wait(120)

    def close(self) -> None:
        """Kill it, so that what is in the database afterwards was there already."""
        self._child.kill()
        self._child.wait()
        if not self._log.closed:
            with self._log as log:
                log.seek(0)
                sys.stderr.writelines(islice((line for line in log if " INFO " not in line), 100))


def dicehall(
    database: str | Path,
    cores: Cores,
    *flags: str,
    module: str = "dicehall",
    env: Mapping[str, str] | None = None,
) -> Server:
    """`module` may be one that wraps the command line, and `env` adds to its environment."""
    url = f"sqlite:///{database}" if isinstance(database, Path) else database
    serve = [sys.executable, "-m", module, "serve", "--port", "{port}", "--database", url]
    return Server("dicehall", [*serve, *flags], {**_ONE_ADDRESS, **(env or {})}, cores)


def rival(driver: str, cores: Cores, *arguments: str) -> Server:
    rivals.install()
    collect = ["--expose-gc", "--import", (rivals.RIVALS / "collect.mjs").as_uri()]
    command = [rivals.node(22), *collect, str(rivals.RIVALS / f"{driver}.mjs"), "{port}"]
    return Server(driver, [*command, *arguments], {"NODE_ENV": "production"}, cores)


def moves_stored(database: Path, after: str = "") -> int:
    """In the matches whose ids sort after this one."""
    with closing(sqlite3.connect(database)) as conn:
        has_packs = conn.execute("PRAGMA table_info(packs)").fetchall()  # an old commit has none
        query = MOVES_STORED if has_packs else _MOVES_IN_ROWS
        return int(conn.execute(query.format(after=after)).fetchone()[0])


def check_stored(seen: int, stored: int) -> str:
    if stored != seen:
        raise CannotMeasure(f"The seats saw {seen:,} moves, but the database holds {stored:,}.")
    return f"All {seen:,} moves that the seats saw were in the database after a `kill -9`."

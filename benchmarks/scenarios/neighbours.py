"""What ordinary matches wait while one guest sends each costly request, against a quiet run."""

import asyncio
import multiprocessing
import re
import sqlite3
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from benchmarks.harness import figures, servers
from benchmarks.harness.bench import Bench
from benchmarks.harness.flags import add_only, add_runs, count
from benchmarks.harness.machine import wait_until_idle
from benchmarks.neighbour import process
from benchmarks.neighbour.client import Client
from benchmarks.neighbour.loads import LOADS
from benchmarks.neighbour.others import Others, Waits
from benchmarks.scenarios.postgres import start_services
from dicehall.matches.length import MAX_EVENTS
from dicehall.process.runtime import STOP_SECONDS
from dicehall.storage.sqlite import LOCK_SECONDS

Target = tuple[str, str, bool]

_HEAD = ["The guest sends", "Its answers", "Move", "Computer turn", "Standings", "Slowest move, ms"]
_RATIOS = {"move": 3, "computer turn": 5, "standings": 5}


class Row(NamedTuple):
    load: str
    answers: Counter[str]
    quiet: Waits
    loud: Waits

    @property
    def ratios(self) -> list[float]:
        return [median(a) / median(b) for a, b in zip(self.loud, self.quiet, strict=True)]

    def cells(self) -> list[str]:
        answers = ", ".join(f"{n:,} × {status}" for status, n in sorted(self.answers.items()))
        ratios = (f"{ratio:.1f} ×" for ratio in self.ratios)
        return [self.load, answers or "none yet", *ratios, f"{max(self.loud.moves) * 1000:.0f}"]


def add_flags(parser: ArgumentParser) -> None:
    add_runs(parser, duration=10, repeats=1, matches=4)
    add_only(parser, list(LOADS))
    parser.add_argument("--on", choices=["sqlite", "postgres", "both"], default="both")
    parser.add_argument("--at-once", type=count, default=8, help="the guest's requests at once")
    parser.add_argument("--events", type=count, default=MAX_EVENTS, help="in its long match")


def run(bench: Bench, flags: Namespace) -> None:
    for name in ("SQLite", "PostgreSQL"):
        if flags.on == "both" or name.lower().startswith(flags.on):
            print(f"### On {name}\n")
            file = bench.database("neighbours") if name == "SQLite" else None
            database = file or start_services(bench)[0].new_database()
            env = {"DICEHALL_CACHE_DIR": str(bench.folder / "cache")}
            server = bench.own(servers.dicehall(database, bench.server_core, env=env))
            spawn = multiprocessing.get_context("spawn")
            with ProcessPoolExecutor(1, spawn, process.begin) as guest:
                figures.print_targets(asyncio.run(_measure(server, guest, flags, file)))
            server.close()


async def _measure(
    server: servers.Server, guest: ProcessPoolExecutor, flags: Namespace, file: Path | None
) -> list[Target]:
    as_guest: Callable[..., Any] = partial(asyncio.get_running_loop().run_in_executor, guest)
    long_match = await as_guest(process.play_long_match, server.port, flags.events)
    others, rows = Others(server.port), []
    await others.arrive(flags.matches)
    print(*map(figures.line, figures.heading(_HEAD)), sep="\n")
    for load in flags.only * flags.repeats:
        await as_guest(process.prepare, server.port, load, long_match)
        await asyncio.to_thread(wait_until_idle, server.processes, 30)
        quiet = await others.play_until(asyncio.sleep(flags.duration / 3))
        sending = as_guest(process.send, flags.duration, flags.at_once)
        loud = await others.play_until(sending)
        rows.append(Row(load, await sending, quiet, loud))
        print(figures.line(rows[-1].cells()), flush=True)
        await as_guest(process.tidy)
    others.leave()
    targets = _compare(rows)
    peak = sum(_peak_bytes(each.pid) for each in server.processes()) / 1e6
    targets.append(("Memory under 500 MB", f"{peak:.0f} MB", peak < 500))
    if file is not None:
        targets += await _while_locked(server.port, file)

    await as_guest(process.prepare, server.port, "hung-up-import", long_match)
    sending = as_guest(process.send, STOP_SECONDS, flags.at_once)
    await asyncio.sleep(1)
    began = time.monotonic()
    status = await asyncio.to_thread(server.stop)
    took = time.monotonic() - began
    with suppress(OSError, EOFError):  # its server has gone
        await sending
    wanted = f"SIGTERM during imports ends it cleanly within {STOP_SECONDS} s"
    return [
        *targets,
        (wanted, f"{took:.1f} s, status {status}", took < STOP_SECONDS and not status),
    ]


def _compare(rows: Sequence[Row]) -> list[Target]:
    targets = []
    print("\nWithout the guest, the medians were:")
    for index, (name, most) in enumerate(_RATIOS.items()):
        usual = median(wait for row in rows for wait in row.quiet[index])
        print(f"- {name}: {usual * 1000:.1f} ms")
        ratio, load = max((row.ratios[index], row.load) for row in rows)
        targets.append(
            (f"Median {name} at most {most} ×", f"{ratio:.1f} × ({load})", ratio <= most)
        )
    quiet = max(max(row.quiet.moves) for row in rows) * 1000
    loud, load = max((max(row.loud.moves) * 1000, row.load) for row in rows)
    wanted = f"No move over 250 ms beyond the quiet run's slowest, {quiet:.0f} ms"
    print()
    return [*targets, (wanted, f"{loud:.0f} ms ({load})", loud <= quiet + 250)]


async def _while_locked(port: int, file: Path) -> list[Target]:
    """Another program locks the file, and a move follows ten other writes."""
    client = await Client.guest(port)
    match = await client.call("/v1/matches", {"game": "farkle", "opponents": []})
    with closing(sqlite3.connect(file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        writes = asyncio.gather(*(client.send("/v1/guests", {}) for _ in range(10)))
        await asyncio.sleep(0.1)
        began = time.monotonic()
        await client.send(f"/v1/matches/{match['id']}/actions", {"action": {"type": "roll"}})
        waited = time.monotonic() - began - 1  # the client has also waited out `Retry-After`
        health, _ = await client.send("/healthz")
    await writes
    client.hang_up()
    most = LOCK_SECONDS + 1
    return [
        (
            f"With the file locked, a move is answered in {most:g} s",
            f"{waited:.1f} s",
            waited < most,
        ),
        ("With the file locked, `/healthz` is 503", str(health), health == 503),
    ]


def _peak_bytes(pid: int) -> int:
    [kibibytes] = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kibibytes) * 1024

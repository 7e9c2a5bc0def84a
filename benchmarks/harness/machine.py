"""The machine that is measured on: its cores, its disk, and what processes use of them."""

import os
import platform
import resource
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

Cores = frozenset[int]
Processes = Callable[[], Iterable[psutil.Process]]


class CannotMeasure(Exception):
    """The benchmark cannot go on, for a reason that fits in a line or two."""


def usable_cores() -> Cores:
    if platform.system() != "Linux":
        raise CannotMeasure("The benchmarks pin processes to cores, which needs Linux.")
    return frozenset(os.sched_getaffinity(0))


@contextmanager
def on_cores(cores: Cores) -> Iterator[None]:
    """Processes started in this block stay on these cores, with all their threads."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def allow_sockets(count: int) -> None:
    """Raise the limit on open files, for this process and those that it starts."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most < count + 500:
        raise CannotMeasure(
            f"{count:,} sockets need more than the {most:,} open files allowed: raise `ulimit -Hn`."
        )
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def file_system(folder: Path) -> str:
    mounts = [m for m in psutil.disk_partitions(all=True) if folder.is_relative_to(m.mountpoint)]
    return max(reversed(mounts), key=lambda mount: len(mount.mountpoint)).fstype


def check_scratch(folder: Path, *, on_disk: bool) -> None:
    if not folder.is_dir():
        raise CannotMeasure(f"There is no folder {folder}.")
    if on_disk and file_system(folder.resolve()) in ("tmpfs", "ramfs"):
        raise CannotMeasure(f"{folder} is in memory, where commits are free. Use one on a disk.")


def sync_seconds(folder: Path) -> float:
    """The median time to append a page and sync it: the least that a commit can take."""
    times = []
    with (folder / "sync").open("wb", buffering=0) as file:
        for _ in range(51):
            began = time.perf_counter()
            file.write(bytes(4096))
            os.fdatasync(file)
            times.append(time.perf_counter() - began)
    return sorted(times)[25]


def describe(folder: Path) -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return (
        f"{models[0] if models else platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB; {file_system(folder)}, where a sync "
        f"takes {sync_seconds(folder) * 1000:.2f} ms; Python {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version}; load average {os.getloadavg()[0]:.2f} at the start"
    )


def family(pid: int) -> list[psutil.Process]:
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


def cpu_seconds(processes: Iterable[psutil.Process]) -> float:
    """User and system time, with that of children that have ended."""
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            used = process.cpu_times()
            total += used.user + used.system + used.children_user + used.children_system
    return total


def wait_until_idle(processes: Processes, at_most: float = 5) -> None:
    """Let a server finish tidying up, so that the next measurement does not pay for it."""
    deadline = time.monotonic() + at_most
    while time.monotonic() < deadline:
        before = cpu_seconds(processes())
        time.sleep(0.15)
        if cpu_seconds(processes()) - before < 0.025:
            return

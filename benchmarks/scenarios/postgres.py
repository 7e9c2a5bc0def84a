"""The throughput load on PostgreSQL, with one node and with two, and where the CPU goes."""

import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from importlib import import_module
from statistics import median
from typing import Any
from unittest.mock import patch

from benchmarks.harness import figures, servers
from benchmarks.harness.bench import Bench, ClosedLoop
from benchmarks.harness.figures import GENERATOR, SATURATED, Window, spread
from benchmarks.harness.flags import add_runs
from benchmarks.harness.machine import CannotMeasure, Processes, family, on_cores

_PROCESSES = ("node 1", "node 2", "PostgreSQL", "bus", GENERATOR)


def add_flags(parser: ArgumentParser) -> None:
    add_runs(parser, duration=3, repeats=3, matches=100)


def run(bench: Bench, flags: Namespace) -> None:
    postgres, bus = start_services(bench)
    urls = {count: postgres.new_database() for count in (1, 2)}
    started, loads = [], {}
    for count, url in urls.items():
        joined = ["--bus", bus.url] if count > 1 else []
        nodes = [bench.own(servers.dicehall(url, bench.cores, *joined)) for _ in range(count)]
        started += nodes
        watched: dict[str, Processes] = {f"node {n}": s.processes for n, s in enumerate(nodes, 1)}
        watched["PostgreSQL"] = postgres.processes
        if joined:
            watched["bus"] = partial(family, bus.process.pid)
        load = ClosedLoop(bench.generator(bench.cores), nodes, flags.matches, watched=watched)
        load.warm_up(min(1, flags.duration))
        loads[count] = load
    runs: dict[int, list[Window]] = {count: [] for count in loads}
    for _ in range(flags.repeats):
        for count, load in loads.items():
            runs[count].append(load.measure(flags.duration))

    settings = {name: postgres.sql(f"SHOW {name}") for name in ("fsync", "synchronous_commit")}
    print(
        f"PostgreSQL {postgres.sql('SHOW server_version')}, with "
        f"{' and '.join(f'`{name}={value}`' for name, value in settings.items())}; everything "
        f"shares {len(bench.cores)} cores. {flags.matches} matches; medians and ranges of "
        f"{flags.repeats} runs.\n"
    )
    _print_runs(runs, len(bench.cores))
    for node in started:
        node.close()
    for count, url in urls.items():
        stored = postgres.sql(servers.MOVES_STORED.format(after=""), url.rpartition("/")[2])
        checked = servers.check_stored(loads[count].generator.moves, int(stored))
        print(f"{'One node' if count == 1 else 'Two nodes'}: {checked}\n")


def start_services(bench: Bench) -> tuple[Any, Any]:
    # The tests' helpers have no annotations, so mypy must not follow this import.
    services = import_module("tests.support.services")
    for names in (["initdb"], ["valkey-server", "redis-server"]):
        if not services.find_program(*names):
            raise CannotMeasure(f"`{names[-1]}` is missing: install PostgreSQL, and Redis.")
    with on_cores(bench.cores), patch.object(tempfile, "tempdir", str(bench.folder.parent)):
        postgres = bench.enter_context(closing(services.Postgres(durable=True)))
        return postgres, bench.enter_context(closing(services.Redis()))


def _print_runs(runs: dict[int, list[Window]], cores: int) -> None:
    figures.print_table(
        ["Nodes", "Moves/s", "p50 ms", "p99 ms", "Limit"],
        [
            (
                count,
                spread(run.rate for run in each),
                spread((run.milliseconds(50) for run in each), ".1f"),
                spread((run.milliseconds(99) for run in each), ".1f"),
                limit(sum(each, Window()), cores),
            )
            for count, each in runs.items()
        ],
    )
    figures.print_table(
        ["CPU µs/move (share of a core)", "One node", "Two nodes"],
        [(name, *(_cost(name, each) for each in runs.values())) for name in _PROCESSES],
    )


def _cost(process: str, runs: Sequence[Window]) -> str:
    if process not in runs[0].cpu:
        return ""
    busy = median(run.busy(process) for run in runs)
    return f"{median(run.cpu_per_move(process) for run in runs):,.0f} ({busy:.0%})"


def limit(window: Window, cores: int) -> str:
    """What ran out. PostgreSQL has many processes, so one core's worth is not its limit."""
    busiest = max((name for name in window.cpu if name != "PostgreSQL"), key=window.busy)
    used = sum(map(window.busy, window.cpu))
    if window.busy(busiest) >= SATURATED:
        return f"the CPU of {busiest}"
    if used >= SATURATED * cores:
        return f"the machine: {used:.2f} of {cores} cores busy"
    return f"waiting on commits and round trips: {used:.2f} of {cores} cores busy"

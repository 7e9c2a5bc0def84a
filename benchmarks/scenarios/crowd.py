"""Many live matches at a human pace, on one core: latency and memory over time."""

import time
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import closing

from benchmarks.harness import figures, servers
from benchmarks.harness.bench import SERVER, Bench
from benchmarks.harness.disk import DiskProbe
from benchmarks.harness.figures import GENERATOR, Window
from benchmarks.harness.flags import add_runs, seconds
from benchmarks.harness.generator import Meter
from benchmarks.harness.machine import allow_sockets, wait_until_idle

_FLAT = 1.05
_OVER_THE_DISK_MS = 25
_HEAD = ["Until", "Moves/s", "Matches replaced", "p50 ms", "p99 ms", "Worst ms", "MiB"]
_BESIDES = ["Server busy", "Generator busy", "Disk alone: p99 ms", "Worst ms"]


def add_flags(parser: ArgumentParser) -> None:
    add_runs(parser, duration=60, repeats=10, matches=5000)
    parser.add_argument("--interval", type=seconds, default=2, help="between a match's moves")


def run(bench: Bench, flags: Namespace) -> None:
    allow_sockets(2 * flags.matches)
    server, generator = bench.start("dicehall"), bench.generator()
    generator.ask("seat", driver="dicehall", ports=[server.port], count=flags.matches, depth=1)
    generator.ask("shorten")
    wait_until_idle(server.processes)
    print(
        f"{2 * flags.matches:,} sockets in {flags.matches:,} matches, each moving every "
        f"{flags.interval:g} s; {server.resident() / 2**20:.0f} MiB before the first move.\n"
    )

    # A row at a time, because this takes a while.
    print(*map(figures.line, figures.heading(_HEAD + _BESIDES)), sep="\n")
    meter, began = Meter(generator, {SERVER: server.processes}), time.monotonic()
    generator.ask("pace", interval=flags.interval)
    probe = bench.enter_context(closing(DiskProbe(bench.folder)))
    laps, memory, syncs = [], [], []
    for number in range(1, flags.repeats + 1):
        time.sleep(max(0, began + number * flags.duration - time.monotonic()))
        last = number == flags.repeats
        report = generator.ask("stop")["others"] if last else generator.ask("report")
        laps.append(meter.lap(generator.tally(report)))
        memory.append(server.resident() / 2**20)
        syncs.append(probe.lap())
        row = _row(number * flags.duration, laps[-1], memory[-1], syncs[-1])
        print(figures.line(row), flush=True)
    whole, disk = sum(laps, Window()), sum(syncs, Window()).milliseconds(99)
    print(
        f"\nIn all, p50 was {whole.milliseconds(50):.1f} ms and p99 "
        f"{whole.milliseconds(99):.1f} ms. The p99 of the disk alone was {disk:.1f} ms.\n"
    )

    figures.flag_generator("the crowd", laps)
    figures.print_targets(targets(laps, memory, disk))
    generator.ask("clear")
    server.close()
    print(servers.check_stored(generator.moves, servers.moves_stored(bench.database("dicehall"))))
    print()


def _row(until: float, lap: Window, mebibytes: float, syncs: Window) -> list[str]:
    return [
        f"{until:g} s",
        f"{lap.rate:,.0f}",
        f"{lap.finished:,}",
        *(f"{lap.milliseconds(percent):.1f}" for percent in (50, 99, 100)),
        f"{mebibytes:.1f}",
        f"{lap.busy(SERVER):.0%}",
        f"{lap.busy(GENERATOR):.0%}",
        *(f"{syncs.milliseconds(percent):.1f}" if syncs.moves else "" for percent in (99, 100)),
    ]


def targets(
    laps: Sequence[Window], memory: Sequence[float], disk_p99: float
) -> list[tuple[str, str, bool]]:
    over = sum(laps, Window()).milliseconds(99) - disk_p99
    growth = max(memory) / memory[0]
    return [
        (
            f"p99 within {_OVER_THE_DISK_MS} ms of the disk's own",
            f"{over:+.1f} ms",
            over <= _OVER_THE_DISK_MS,
        ),
        (f"Memory within {_FLAT} × the first row's", f"{growth:.3f} ×", growth <= _FLAT),
    ]

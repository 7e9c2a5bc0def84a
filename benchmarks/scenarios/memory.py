"""Memory for each seated socket, against boardgame.io and Colyseus."""

import math
import time
from argparse import ArgumentParser, Namespace
from statistics import median
from typing import NamedTuple

from benchmarks.harness import figures
from benchmarks.harness.bench import CONTENDERS, Bench, title
from benchmarks.harness.figures import spread
from benchmarks.harness.flags import add_only, add_runs
from benchmarks.harness.generator import Generator
from benchmarks.harness.machine import allow_sockets, wait_until_idle
from benchmarks.harness.servers import Server

_WARMING_MATCHES = 4  # few, because what they free would be reused unseen
_PLAYED = 0.1


class Reading(NamedTuple):
    """Resident KiB."""

    running: float
    collected: float


def add_flags(parser: ArgumentParser) -> None:
    add_runs(parser, duration=1, repeats=2, matches=1500)
    add_only(parser, CONTENDERS[:3])


def run(bench: Bench, flags: Namespace) -> None:
    sockets = 2 * flags.matches
    allow_sockets(sockets)
    generator = bench.generator()
    idle: dict[str, Reading] = {}
    costs: dict[str, list[Reading]] = {name: [] for name in flags.only}
    for repeat in range(flags.repeats):
        for name in flags.only:
            server = bench.start(name, f"run-{repeat}")
            _seat(generator, server, _WARMING_MATCHES, 1)
            generator.ask("clear")
            idle[name] = _read(server, flags.duration)
            _seat(generator, server, flags.matches, _PLAYED)
            full = _read(server, flags.duration)
            growth = (after - before for before, after in zip(idle[name], full, strict=True))
            costs[name].append(Reading(*(kib / sockets for kib in growth)))
            generator.ask("clear")
            server.close()

    print(f"{sockets:,} seated sockets; medians and ranges of {flags.repeats} runs.\n")
    figures.print_table(
        ["Server", "Idle MiB", "KiB/socket", "KiB/socket after a forced collection"],
        [
            (
                title(name),
                f"{idle[name].running / 1024:.0f}",
                spread((cost.running for cost in each), ".1f"),
                "" if name == "dicehall" else spread((cost.collected for cost in each), ".1f"),
            )
            for name, each in costs.items()
        ],
    )
    if {"dicehall", "boardgame"} <= costs.keys():
        ours = median(cost.running for cost in costs["dicehall"])
        theirs = map(median, zip(*costs["boardgame"], strict=True))
        ratios = [ours / kib if kib > 0 else math.inf for kib in theirs]
        wanted = ["At most 0.5 × boardgame.io's", "The same, after its forced collection"]
        pairs = zip(wanted, ratios, strict=True)
        figures.print_targets([(text, f"{ratio:.2f} ×", ratio <= 0.5) for text, ratio in pairs])


def _seat(generator: Generator, server: Server, matches: int, share: float) -> None:
    generator.ask("seat", driver=server.driver, ports=[server.port], count=matches, depth=1)
    generator.ask("stagger", share=share)


def _read(server: Server, rest: float) -> Reading:
    wait_until_idle(server.processes)
    time.sleep(rest)
    running = server.resident()
    if server.driver != "dicehall":
        server.collect_garbage()
        wait_until_idle(server.processes)
    return Reading(running / 1024, server.resident() / 1024)

"""Pauses for garbage collection under a crowd: Dicehall's steps, against Python's thresholds."""

import time
from argparse import ArgumentParser, Namespace
from contextlib import closing
from typing import TextIO

from benchmarks.harness import figures, servers, timed_collector
from benchmarks.harness.bench import Bench
from benchmarks.harness.flags import add_only, add_runs, seconds
from benchmarks.harness.machine import allow_sockets

_HEAD = ["Collector", "Longest while seating, ms", "Moves", "Pauses in play", "Longest, ms"]
_TOTALS = ["Over 20 ms", "In all, ms", "MiB"]


def add_flags(parser: ArgumentParser) -> None:
    add_runs(parser, duration=30, repeats=1, matches=5000)
    add_only(parser, list(timed_collector.POLICIES))
    parser.add_argument("--interval", type=seconds, default=2, help="between a match's moves")


def run(bench: Bench, flags: Namespace) -> None:
    allow_sockets(2 * flags.matches)
    print(f"{2 * flags.matches:,} sockets for {flags.duration:g} s. Pauses are CPU time.\n")
    print(*map(figures.line, figures.heading(_HEAD + _TOTALS)), sep="\n")
    for repeat in range(flags.repeats):
        for policy in flags.only:
            print(figures.line(_measure(bench, flags, policy, f"{policy}-{repeat}")), flush=True)
    print()


def _measure(bench: Bench, flags: Namespace, policy: str, name: str) -> list[str]:
    path = bench.folder / f"{name}.pauses"
    env = {"COLLECTOR": policy, "PAUSES": str(path)}
    server = servers.dicehall(
        bench.database(name), bench.server_core, module=timed_collector.__name__, env=env
    )
    with closing(server), closing(bench.generator()) as generator, path.open() as pauses:
        _new_pauses(pauses)  # those of starting up
        generator.ask("seat", driver="dicehall", ports=[server.port], count=flags.matches, depth=1)
        generator.ask("shorten")
        seating = _new_pauses(pauses)
        generator.ask("pace", interval=flags.interval)
        time.sleep(flags.duration)
        played = generator.tally(generator.ask("stop")["others"])
        playing = _new_pauses(pauses)
        return [
            policy,
            f"{max(seating, default=0):.1f}",
            f"{played.moves:,}",
            f"{len(playing):,}",
            f"{max(playing, default=0):.1f}",
            f"{sum(pause > 20 for pause in playing)}",
            f"{sum(playing):.0f}",
            f"{server.resident() / 2**20:.0f}",
        ]


def _new_pauses(file: TextIO) -> list[float]:
    """The milliseconds of each pause since the file was last read."""
    return [float(line) * 1000 for line in file.read().split()]

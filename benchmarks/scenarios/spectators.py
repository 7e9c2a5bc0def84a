"""What a crowd of spectators at one match does to the latency of the others."""

import os
import time
from argparse import ArgumentParser, Namespace
from statistics import median

from benchmarks.harness import figures, servers
from benchmarks.harness.bench import SERVER, Bench
from benchmarks.harness.figures import Window, spread
from benchmarks.harness.flags import add_runs, count, seconds
from benchmarks.harness.generator import Generator, Meter
from benchmarks.harness.machine import CannotMeasure, allow_sockets, wait_until_idle
from benchmarks.harness.servers import Server

_CATCHING_UP = 30


def add_flags(parser: ArgumentParser) -> None:
    # Many short runs: one stall of the disk decides the p99 of the run that it falls in.
    add_runs(parser, duration=3, repeats=15, matches=100)
    parser.add_argument("--spectators", type=count, default=1000, help="at the watched match")
    parser.add_argument("--interval", type=seconds, default=0.1, help="between a match's moves")


def run(bench: Bench, flags: Namespace) -> None:
    allow_sockets(2 * flags.matches + flags.spectators)
    server, players, gallery = bench.start("dicehall"), bench.generator(), bench.generator()
    # The spectators read in a process of their own, which runs only when the players' does not.
    gallery.ask("clear")  # once it answers, it has all its threads
    for thread in gallery.process.threads():
        os.sched_setscheduler(thread.id, os.SCHED_IDLE, os.sched_param(0))

    _measure(server, players, gallery, 0, Namespace(**{**vars(flags), "duration": 1}))  # warm-up
    runs: dict[int, list[Window]] = {0: [], flags.spectators: []}
    for _ in range(flags.repeats):
        for spectators, each in runs.items():
            each.append(_measure(server, players, gallery, spectators, flags))

    print(
        f"{flags.matches} other matches, each moving every {flags.interval:g} s; "
        f"medians and ranges of {flags.repeats} runs.\n"
    )
    figures.print_table(
        ["Spectators", "Others' moves/s", "Others' p50 ms", "Others' p99 ms", "Server busy"],
        [
            (
                f"{spectators:,}",
                spread(run.rate for run in each),
                spread((run.milliseconds(50) for run in each), ".1f"),
                spread((run.milliseconds(99) for run in each), ".1f"),
                f"{median(run.busy(SERVER) for run in each):.0%}",
            )
            for spectators, each in runs.items()
        ],
    )
    figures.flag_generator("the players", [run for each in runs.values() for run in each])
    alone, watched = (median(run.milliseconds(99) for run in each) for each in runs.values())
    ratio = watched / alone
    figures.print_targets([("p99 under 2 × that with none", f"{ratio:.2f} ×", ratio < 2)])
    server.close()
    stored = servers.moves_stored(bench.database("dicehall"))
    print(servers.check_stored(players.moves, stored), "Every spectator saw the last move.\n")


def _measure(
    server: Server, players: Generator, gallery: Generator, spectators: int, flags: Namespace
) -> Window:
    players.ask("seat", driver="dicehall", ports=[server.port], count=flags.matches, depth=1)
    players.ask("shorten")
    featured = players.ask("feature", port=server.port)
    gallery.ask("spectate", port=server.port, match=featured["match"], count=spectators)
    wait_until_idle(server.processes)

    # The watched match keeps the others' pace, unless it would then end before the run does.
    lasting = flags.duration / (0.85 * featured["moves"])
    meter = Meter(players, {SERVER: server.processes})
    players.ask("pace", interval=flags.interval, featuredInterval=max(flags.interval, lasting))
    time.sleep(flags.duration)
    stopped = players.ask("stop")
    window = meter.lap(players.tally(stopped["others"]))
    players.tally(stopped["featured"])

    deadline = time.monotonic() + _CATCHING_UP
    while behind := gallery.ask("behind", seq=stopped["seq"]):
        if time.monotonic() > deadline:
            raise CannotMeasure(f"{behind:,} spectators never saw the last move.")
        time.sleep(0.1)
    gallery.ask("clear")
    players.ask("clear")
    return window

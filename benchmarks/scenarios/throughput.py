"""Moves a second in a closed loop, against boardgame.io and Colyseus."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median

from benchmarks.harness import figures, profile, servers
from benchmarks.harness.bench import CONTENDERS, SERVER, Bench, ClosedLoop, measure_in_turns, title
from benchmarks.harness.figures import GENERATOR, Window, spread
from benchmarks.harness.flags import add_only, add_runs
from benchmarks.harness.machine import CannotMeasure

Runs = Mapping[str, Sequence[Window]]

_SHARES_OF_COLYSEUS = {"dicehall": ("with states", 0.5), "dicehall-events": ("without states", 0.6)}


def add_flags(parser: ArgumentParser) -> None:
    add_runs(parser, duration=3, repeats=3, matches=100)
    add_only(parser, [CONTENDERS[0], "dicehall-events", "dicehall-turnover", *CONTENDERS[1:]])
    parser.add_argument(
        "--profile",
        type=Path,
        metavar="FILE",
        help="record one more run with py-spy: .svg, .json for speedscope, or else folded stacks",
    )
    parser.add_argument("--gil", action="store_true", help="profile only the thread with the GIL")


def run(bench: Bench, flags: Namespace) -> None:
    ours = [name for name in flags.only if name.startswith("dicehall")]
    if flags.profile and not (profile.find_py_spy() and ours):
        raise CannotMeasure("--profile records Dicehall, which --only leaves out.")
    started = {name: bench.start(name) for name in flags.only}
    loads = {
        name: ClosedLoop(
            bench.generator(),
            [server],
            flags.matches,
            turnover=name == "dicehall-turnover",
            driver=name if name == "dicehall-events" else None,
        )
        for name, server in started.items()
    }
    runs: dict[str, list[Window]] = {name: [] for name in loads}
    # The file store is there for scale, and is too slow to be worth a warm-up or repeats.
    compared = {name: load for name, load in loads.items() if name != "boardgame-files"}
    for load in compared.values():
        load.warm_up(min(2, flags.duration))
    for _ in range(flags.repeats):
        for name, measured in measure_in_turns(compared, flags.duration).items():
            runs[name].append(measured)
    for name in loads.keys() - compared.keys():
        runs[name].append(loads[name].measure(flags.duration))

    print(f"{flags.matches} matches; medians and ranges of {flags.repeats} runs.\n")
    _print_runs(runs)
    figures.print_targets(targets(runs))
    if flags.profile:
        load, pid = loads[ours[0]], started[ours[0]].pid
        profile.record(load, pid, flags.duration, flags.profile, gil=flags.gil)
    for name in ours:
        started[name].close()
        stored = servers.moves_stored(bench.database(name))
        print(f"{title(name)}: {servers.check_stored(loads[name].generator.moves, stored)}\n")


def _print_runs(runs: Runs) -> None:
    head = ["Server", "Moves/s", "CPU µs/move", "p50 ms", "p99 ms", "Server busy"]
    figures.print_table(
        [*head, "Generator µs/move", "Generator busy"],
        [
            (
                title(name),
                spread(run.rate for run in each),
                spread(run.cpu_per_move(SERVER) for run in each),
                spread((run.milliseconds(50) for run in each), ".1f"),
                spread((run.milliseconds(99) for run in each), ".1f"),
                f"{median(run.busy(SERVER) for run in each):.0%}",
                f"{median(run.cpu_per_move(GENERATOR) for run in each):.0f}",
                f"{median(run.busy(GENERATOR) for run in each):.0%}",
            )
            for name, each in runs.items()
        ],
    )
    for name, each in runs.items():
        figures.flag_generator(title(name), each)


def targets(runs: Runs) -> list[tuple[str, str, bool]]:
    """Each is the median of the ratios between runs that took turns with each other."""

    def ratio(ours: str, theirs: str, measure: Callable[[Window], float]) -> float:
        return median(figures.paired_ratios(runs[ours], runs[theirs], measure))

    found = []
    if {"dicehall", "boardgame"} <= runs.keys():
        faster = ratio("dicehall", "boardgame", lambda run: run.rate)
        later = ratio("dicehall", "boardgame", lambda run: run.milliseconds(99))
        found.append(("Moves/s at least 1.0 × boardgame.io's", f"{faster:.2f} ×", faster >= 1))
        found.append(("p99 below boardgame.io's", f"{later:.2f} ×", later < 1))
    for name, (updates, share) in _SHARES_OF_COLYSEUS.items():
        if {name, "colyseus"} <= runs.keys():
            faster = ratio(name, "colyseus", lambda run: run.rate)
            target = f"Moves/s {updates}, at least {share} × Colyseus's"
            found.append((target, f"{faster:.2f} ×", faster >= share))
    return found

"""The throughput load on the working tree and on another commit, by turns."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from statistics import median

from benchmarks.harness import checkout, figures, servers
from benchmarks.harness.bench import SERVER, Bench, ClosedLoop, measure_in_turns
from benchmarks.harness.figures import Window, spread
from benchmarks.harness.flags import add_runs
from benchmarks.harness.rivals import ROOT

_TOLERANCE = 0.05
_RATE, _CPU, _P99 = "Moves/s", "CPU µs/move", "p99 ms"
_MEASURES: dict[str, Callable[[Window], float]] = {
    _RATE: lambda run: run.rate,
    _CPU: lambda run: run.cpu_per_move(SERVER),
    _P99: lambda run: run.milliseconds(99),
}


def add_flags(parser: ArgumentParser) -> None:
    add_runs(parser, duration=2, repeats=10, matches=100)
    parser.add_argument("--commit", default="HEAD", help="the commit to compare with")
    parser.add_argument("--turnover", action="store_true", help="time creating and joining too")


def run(bench: Bench, flags: Namespace) -> None:
    envs = {"ours": {}, "theirs": checkout.unpack(ROOT, flags.commit, bench.folder / "checkout")}
    titles = {"ours": "The working tree", "theirs": flags.commit}
    started = {
        side: bench.own(servers.dicehall(bench.database(side), bench.server_core, env=env))
        for side, env in envs.items()
    }
    loads = {
        side: ClosedLoop(bench.generator(), [server], flags.matches, turnover=flags.turnover)
        for side, server in started.items()
    }
    for load in loads.values():
        load.warm_up(min(2, flags.duration))
    runs: dict[str, list[Window]] = {side: [] for side in loads}
    for _ in range(flags.repeats):
        for side, measured in measure_in_turns(loads, flags.duration).items():
            runs[side].append(measured)

    print(f"{flags.matches} matches; medians and ranges of {flags.repeats} pairs of runs.\n")
    paired = ratios(runs["ours"], runs["theirs"])
    rows = [
        [titles[side], *(spread(map(measure, each), ",.1f") for measure in _MEASURES.values())]
        for side, each in runs.items()
    ]
    rows.append(["Ratio within a pair", *(spread(each, ".3f") for each in paired.values())])
    figures.print_table(["Server", *_MEASURES], rows)
    figures.print_targets(targets(paired))
    for side, server in started.items():
        figures.flag_generator(titles[side], runs[side])
        server.close()
        stored = servers.moves_stored(bench.database(side))
        print(f"{titles[side]}: {servers.check_stored(loads[side].generator.moves, stored)}\n")


def ratios(ours: Sequence[Window], theirs: Sequence[Window]) -> dict[str, list[float]]:
    """For each measure, each of our runs divided by the run of theirs that was next to it."""
    return {
        name: figures.paired_ratios(ours, theirs, measure) for name, measure in _MEASURES.items()
    }


def targets(paired: dict[str, list[float]]) -> list[tuple[str, str, bool]]:
    rate, cpu, p99 = (median(paired[name]) for name in (_RATE, _CPU, _P99))
    least, most = 1 - _TOLERANCE, 1 + _TOLERANCE
    return [
        (f"Moves/s at least {least:.2f} ×", f"{rate:.3f} ×", rate >= least),
        (f"CPU a move at most {most:.2f} ×", f"{cpu:.3f} ×", cpu <= most),
        (f"p99 at most {most:.2f} ×", f"{p99:.3f} ×", p99 <= most),
    ]

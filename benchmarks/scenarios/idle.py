"""The CPU of a node with only quiet matches, while another node carries the full load."""

from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, closing
from importlib import import_module
from time import perf_counter, sleep
from typing import Any, NamedTuple

from benchmarks.harness import checkout, figures, servers
from benchmarks.harness.bench import Bench, ClosedLoop
from benchmarks.harness.figures import Window
from benchmarks.harness.flags import add_runs
from benchmarks.harness.machine import allow_sockets, cpu_seconds, on_cores, wait_until_idle
from benchmarks.harness.rivals import ROOT
from benchmarks.harness.servers import Server
from benchmarks.scenarios.postgres import start_services

_IDLE, _BUSY = "idle node", "busy node"
_LEVEL = 1.25
"""An idle node that uses no more than this many times its usual CPU has stayed level."""


class Outcome(NamedTuple):
    calm: Window
    loaded: Window

    @property
    def ratio(self) -> float:
        return self.loaded.busy(_IDLE) / self.calm.busy(_IDLE)


def add_flags(parser: ArgumentParser) -> None:
    add_runs(parser, duration=4, repeats=3, matches=100)
    parser.add_argument("--quiet", type=int, default=300, help="matches watched on the idle node")
    parser.add_argument("--commit", help="another commit to measure too, on one server")


def run(bench: Bench, flags: Namespace) -> None:
    allow_sockets(2 * (flags.quiet + flags.matches))
    postgres, bus = start_services(bench)
    outcomes = {"One server": _measure(bench, flags, postgres, bus.url, {})}
    with on_cores(bench.cores):
        cluster = import_module("tests.support.cluster").Cluster()
    with closing(cluster):
        outcomes["Three shards"] = _measure(bench, flags, postgres, cluster.url, {})
    targets = [
        (f"{name}: at most {_LEVEL} ×", f"{each.ratio:.2f} ×", each.ratio <= _LEVEL)
        for name, each in outcomes.items()
    ]
    if flags.commit:
        env = checkout.unpack(ROOT, flags.commit, bench.folder / "checkout")
        outcomes[f"One server, {flags.commit}"] = _measure(bench, flags, postgres, bus.url, env)

    print(
        f"The idle node has both seats of {flags.quiet} matches in which nobody moves. The busy "
        f"node plays {flags.matches} at once, creating and joining too. Totals of {flags.repeats} "
        f"pairs of runs; everything shares {len(bench.cores)} cores.\n"
    )
    figures.print_table(
        ["Bus", "Moves/s", "Busy node: CPU µs/move", "Idle node: no load", "Full load", "Ratio"],
        [
            (
                name,
                f"{each.loaded.rate:,.0f}",
                f"{each.loaded.cpu_per_move(_BUSY):,.0f}",
                *(f"{window.busy(_IDLE):.1%} of a core" for window in each),
                f"{each.ratio:.2f} ×",
            )
            for name, each in outcomes.items()
        ],
    )
    figures.print_targets(targets)


def _measure(
    bench: Bench, flags: Namespace, postgres: Any, bus: str, env: dict[str, str]
) -> Outcome:
    url = postgres.new_database()
    with ExitStack() as stack:
        idle, busy = (
            stack.enter_context(closing(servers.dicehall(url, bench.cores, "--bus", bus, env=env)))
            for _ in range(2)
        )
        sitting, playing = (
            stack.enter_context(closing(bench.generator(bench.cores))) for _ in "12"
        )
        sitting.ask("seat", driver=idle.driver, ports=[idle.port], count=flags.quiet, depth=1)
        watched = {_IDLE: idle.processes, _BUSY: busy.processes}
        load = ClosedLoop(playing, [busy], flags.matches, turnover=True, watched=watched)
        load.warm_up(min(2, flags.duration))
        calm = loaded = Window()
        for _ in range(flags.repeats):
            calm += _rest(idle, flags.duration)
            loaded += load.measure(flags.duration)
    return Outcome(calm, loaded)


def _rest(idle: Server, seconds: float) -> Window:
    wait_until_idle(idle.processes)
    began, used = perf_counter(), cpu_seconds(idle.processes())
    sleep(seconds)
    return Window(perf_counter() - began, cpu={_IDLE: cpu_seconds(idle.processes()) - used})

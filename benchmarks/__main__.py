"""Measure the server, and print the figures as Markdown.

    python -m benchmarks [SCENARIO [FLAG ...]] ...

Flags belong to the scenario before them: `throughput --repeats 5 crowd --matches 1000`.
With no scenario, `throughput` and `memory` run; `all` runs each with its defaults.
"""

import os
import signal
import sys
import time
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from benchmarks.harness import machine, rivals
from benchmarks.harness.bench import Bench
from benchmarks.harness.machine import CannotMeasure
from benchmarks.scenarios import (
    against,
    collector,
    crowd,
    history,
    idle,
    memory,
    neighbours,
    postgres,
    size,
    spectators,
    throughput,
)

SCENARIOS = {
    module.__name__.rpartition(".")[2]: module
    for module in (
        throughput,
        against,
        memory,
        spectators,
        postgres,
        idle,
        history,
        size,
        crowd,
        collector,
        neighbours,
    )
}


def parse(arguments: Sequence[str]) -> list[tuple[str, Namespace]]:
    arguments = list(SCENARIOS) if arguments == ["all"] else arguments or ["throughput", "memory"]
    if arguments[0] not in SCENARIOS:
        listed = "".join(f"\n  {name:12}{module.__doc__}" for name, module in SCENARIOS.items())
        usage = f"{__doc__}\nScenarios, each with its own --help:{listed}"
        if arguments[0] not in ("-h", "--help"):
            sys.exit(f"{arguments[0]!r} is not a scenario.\n\n{usage}")
        print(usage)
        return []
    starts = [at for at, word in enumerate(arguments) if word in SCENARIOS]
    return [
        (arguments[start], _parser(arguments[start]).parse_args(arguments[start + 1 : end]))
        for start, end in zip(starts, [*starts[1:], None], strict=True)
    ]


def _parser(name: str) -> ArgumentParser:
    parser = ArgumentParser(
        f"python -m benchmarks {name}",
        description=SCENARIOS[name].__doc__,
        formatter_class=ArgumentDefaultsHelpFormatter,
    )
    SCENARIOS[name].add_flags(parser)
    parser.add_argument(
        "--scratch", type=Path, default="/var/tmp", help="a folder on the disk to measure"
    )
    parser.add_argument(
        "--no-disk", action="store_true", help="a control: allow a --scratch that is in memory"
    )
    return parser


def measure(chosen: Sequence[tuple[str, Namespace]]) -> None:
    cores = machine.usable_cores()
    if len(cores) < 2:
        raise CannotMeasure("The benchmarks need two cores: one to serve, and one for the load.")
    os.sched_setaffinity(0, {min(cores)})  # off the server's core
    for _, flags in chosen:
        machine.check_scratch(flags.scratch, on_disk=not flags.no_disk)
    for name, flags in chosen:
        began = time.monotonic()
        with Bench(flags.scratch.resolve(), cores) as bench:
            print(f"## {name.capitalize()}\n\n{machine.describe(bench.folder)}.\n", flush=True)
            SCENARIOS[name].run(bench, flags)
        node = rivals.node_version(rivals.node(20))
        print(f"This took {time.monotonic() - began:.0f} s, with Node {node}.\n", flush=True)


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up
    try:
        if chosen := parse(sys.argv[1:]):
            measure(chosen)
    except CannotMeasure as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted.")


if __name__ == "__main__":
    main()

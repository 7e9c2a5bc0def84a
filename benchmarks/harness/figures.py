"""What a measurement gives, and how it is printed."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Any

GENERATOR = "generator"
SATURATED = 0.9
"""A process that is busy for this share of the time is a limit."""

_BUCKET = 1.01  # as in load/loops.mjs


@dataclass
class Window:
    """Some measured time, and what happened in it. Windows add up."""

    seconds: float = 0
    finished: int = 0
    """How many matches ended."""
    latencies: Counter[int] = field(default_factory=Counter)
    """How many moves took about 1.01 ** n microseconds, for each n."""
    cpu: dict[str, float] = field(default_factory=dict)
    """The CPU seconds of each process."""

    @classmethod
    def reported(cls, report: dict[str, Any]) -> "Window":
        return cls(report["seconds"], report["finished"], Counter(dict(report["buckets"])))

    def add(self, seconds: float) -> None:
        self.latencies[round(math.log(max(1, seconds * 1e6), _BUCKET))] += 1

    def __add__(self, other: "Window") -> "Window":
        return Window(
            self.seconds + other.seconds,
            self.finished + other.finished,
            self.latencies + other.latencies,
            {name: self.cpu.get(name, 0) + other.cpu.get(name, 0) for name in self.cpu | other.cpu},
        )

    @property
    def moves(self) -> int:
        return self.latencies.total()

    @property
    def rate(self) -> float:
        return self.moves / self.seconds

    def milliseconds(self, percent: int) -> float:
        """The least latency that this share of the moves did not exceed."""
        below = 0
        for bucket, count in sorted(self.latencies.items()):
            below += count
            if below * 100 >= self.moves * percent:
                return _BUCKET**bucket / 1000
        raise ValueError("no move was made in this window")

    def cpu_per_move(self, process: str) -> float:
        """In microseconds."""
        return self.cpu[process] / self.moves * 1e6

    def busy(self, process: str) -> float:
        """The share of one core that the process used."""
        return self.cpu[process] / self.seconds

    @property
    def generator_bound(self) -> bool:
        return self.busy(GENERATOR) >= SATURATED


def spread(values: Iterable[float], form: str = ",.0f") -> str:
    """The median, and the range if there are several values."""
    ordered = sorted(values)
    middle = format(median(ordered), form)
    return f"{middle} ({ordered[0]:{form}}–{ordered[-1]:{form}})" if ordered[1:] else middle


def line(cells: Sequence[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def heading(head: Sequence[str]) -> list[Sequence[str]]:
    return [head, ["---"] * len(head)]


def print_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(*map(line, [*heading(head), *rows]), "", sep="\n", flush=True)


def print_targets(targets: Sequence[tuple[str, str, bool]]) -> None:
    """Each is what is wanted, what was reached, and whether that meets it."""
    if targets:
        rows = [(wanted, reached, "yes" if met else "**no**") for wanted, reached, met in targets]
        print_table(["Target", "Reached", "Met"], rows)


def flag_generator(name: str, runs: Sequence[Window]) -> None:
    if bound := sum(run.generator_bound for run in runs):
        print(f"**The generator was the limit in {bound} of {len(runs)} runs of {name}.**\n")


def paired_ratios(
    ours: Iterable[Window], theirs: Iterable[Window], measure: Callable[[Window], float]
) -> list[float]:
    """Each of our runs divided by the run of theirs with which it took turns."""
    return [measure(our) / measure(their) for our, their in zip(ours, theirs, strict=True)]

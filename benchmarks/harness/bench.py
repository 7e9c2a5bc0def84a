"""One scenario's scratch folder, cores and processes, all gone when it ends."""

import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from benchmarks.harness import rivals, servers
from benchmarks.harness.figures import Window
from benchmarks.harness.generator import Generator, Meter
from benchmarks.harness.machine import Cores, Processes, wait_until_idle
from benchmarks.harness.servers import Server

SERVER = "server"
CONTENDERS = ("dicehall", "boardgame", "colyseus", "boardgame-files")
_DEEPEST = 6
_TURN_SECONDS = 0.4
"""The machine's speed changes within seconds, so servers that are compared take shorter turns."""


def title(contender: str) -> str:
    boardgame = f"boardgame.io {rivals.version('boardgame.io')}"
    return {
        "dicehall": "Dicehall",
        "dicehall-events": "Dicehall, with events and no state",
        "dicehall-turnover": "Dicehall, creating and joining too",
        "boardgame": f"{boardgame}, in memory",
        "boardgame-files": f"{boardgame}, file store",
        "colyseus": f"Colyseus {rivals.version('@colyseus/core')}",
    }[contender]


class Bench(ExitStack):
    def __init__(self, scratch: Path, cores: Cores) -> None:
        super().__init__()
        self.folder = Path(
            self.enter_context(tempfile.TemporaryDirectory(prefix="dicehall-bench-", dir=scratch))
        )
        self.cores = cores
        self.server_core = frozenset({max(cores)})
        self.load_core = frozenset({min(cores)})

    def generator(self, cores: Cores | None = None) -> Generator:
        return self.enter_context(closing(Generator(rivals.node(20), cores or self.load_core)))

    def own(self, server: Server) -> Server:
        return self.enter_context(closing(server))

    def dicehall(self, database: Path) -> Server:
        return self.own(servers.dicehall(database, self.server_core))

    def database(self, name: str) -> Path:
        return self.folder / f"{name}.db"

    def start(self, contender: str, name: str | None = None) -> Server:
        """`name` is that of Dicehall's database, by default the contender's."""
        if contender.startswith("dicehall"):
            return self.dicehall(self.database(name or contender))
        store = [str(self.folder / "files")] if contender == "boardgame-files" else []
        return self.own(servers.rival(contender.partition("-")[0], self.server_core, *store))


class ClosedLoop:
    """The throughput load, on one server or on the nodes of one service.

    Matches are made and seated before the clock starts, in waves: a few for each lane.
    With `turnover`, each lane makes its own next match while the clock runs.
    """

    def __init__(
        self,
        generator: Generator,
        nodes: Sequence[Server],
        matches: int,
        *,
        turnover: bool = False,
        driver: str | None = None,
        watched: Mapping[str, Processes] | None = None,
    ) -> None:
        self.generator = generator
        self._nodes = nodes
        self._matches = matches
        self._turnover = turnover
        self._driver = driver or nodes[0].driver
        self._watched = watched or {SERVER: nodes[0].processes}
        self._ends_a_second = 0.0

    def warm_up(self, seconds: float) -> None:
        """Let the compilers do their work, and learn how many matches a wave needs."""
        self._wave(seconds)

    def measure(self, seconds: float) -> Window:
        total = Window()
        while total.seconds < 0.8 * seconds:  # a short last wave is not worth its set-up
            total += self._wave(seconds - total.seconds)
        return total

    def _wave(self, seconds: float) -> Window:
        self.seat(seconds)
        window = self.play(seconds)
        self.clear()
        return window

    def seat(self, seconds: float) -> None:
        needed = 2 + round(self._ends_a_second * seconds / self._matches)
        self.generator.ask(
            "seat",
            driver=self._driver,
            ports=[node.port for node in self._nodes],
            count=self._matches,
            depth=1 if self._turnover else min(needed, _DEEPEST),
        )
        self.generator.tally(self.generator.ask("stagger", share=1))
        self.settle()

    def play(self, seconds: float) -> Window:
        meter = Meter(self.generator, self._watched)
        report = self.generator.ask("play", seconds=seconds, replace=self._turnover)
        window = meter.lap(self.generator.tally(report))
        self._ends_a_second = max(self._ends_a_second, window.finished / window.seconds)
        return window

    def clear(self) -> None:
        self.generator.ask("clear")
        self.settle()

    def settle(self) -> None:
        wait_until_idle(lambda: [each for node in self._nodes for each in node.processes()])


def measure_in_turns(loads: Mapping[str, ClosedLoop], seconds: float) -> dict[str, Window]:
    """One run of each load. All are seated first, and then they play a short while each."""
    totals = {name: Window() for name in loads}
    while short := [name for name in loads if totals[name].seconds < 0.8 * seconds]:
        for name in short:
            loads[name].seat(seconds - totals[name].seconds)
        for load in loads.values():
            load.settle()
        order = list(short)
        while order:
            for name in list(order):
                turn = min(_TURN_SECONDS, seconds)
                window = loads[name].play(turn)
                totals[name] += window
                out_of_matches = window.seconds < turn
                if out_of_matches or totals[name].seconds + turn / 2 > seconds:
                    order.remove(name)
            order.reverse()  # so that a steady drift favours none
        for name in short:
            loads[name].clear()
    return totals

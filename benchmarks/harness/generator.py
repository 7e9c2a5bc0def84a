"""The Python end of the load generator, which is load/main.mjs."""

import json
import select
import subprocess
from collections.abc import Mapping
from typing import Any

import psutil

from benchmarks.harness.figures import GENERATOR, Window
from benchmarks.harness.machine import CannotMeasure, Cores, Processes, cpu_seconds, on_cores
from benchmarks.harness.rivals import ROOT

_PATIENCE = 300
"""The seconds that a command may take beyond its own length."""


class Generator:
    def __init__(self, node: str, cores: Cores) -> None:
        # A roomy young generation keeps the generator's own collections out of the latencies.
        command = [node, "--min-semi-space-size=32", str(ROOT / "benchmarks/load/main.mjs")]
        with on_cores(cores):
            self._child = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
            )
        self.process = psutil.Process(self._child.pid)
        self.moves = 0
        """Every move that it has reported, timed or not."""

    def ask(self, command: str, **fields: Any) -> Any:
        commands, answers = self._child.stdin, self._child.stdout
        assert commands is not None
        assert answers is not None
        line = b""
        if self._child.poll() is None:
            commands.write(json.dumps({"do": command, **fields}).encode() + b"\n")
        while not line.endswith(b"\n"):
            if not select.select([answers], [], [], fields.get("seconds", 0) + _PATIENCE)[0]:
                raise CannotMeasure(f"The server stopped answering during `{command}`.")
            if not (more := answers.read(1 << 16)):
                raise CannotMeasure(f"The load generator failed during `{command}`: see above.")
            line += more
        return json.loads(line)

    def tally(self, report: dict[str, Any]) -> Window:
        window = Window.reported(report)
        self.moves += window.moves
        return window

    def close(self) -> None:
        self._child.kill()
        self._child.communicate()


class Meter:
    """The CPU time of the generator and of some named processes, lap by lap."""

    def __init__(self, generator: Generator, watched: Mapping[str, Processes]) -> None:
        self._watched: dict[str, Processes] = {**watched, GENERATOR: lambda: [generator.process]}
        self._last = self._read()

    def lap(self, window: Window) -> Window:
        """Charge the window with the time used since the last lap."""
        before, self._last = self._last, self._read()
        window.cpu = {name: self._last[name] - before[name] for name in before}
        return window

    def _read(self) -> dict[str, float]:
        return {name: cpu_seconds(processes()) for name, processes in self._watched.items()}

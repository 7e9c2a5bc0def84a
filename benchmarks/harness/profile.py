"""A py-spy profile of Dicehall under the throughput load."""

import os
import shutil
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

from benchmarks.harness.bench import ClosedLoop
from benchmarks.harness.figures import print_table
from benchmarks.harness.machine import CannotMeasure

_FORMATS = {".svg": "flamegraph", ".json": "speedscope"}


def find_py_spy() -> str:
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    if found := shutil.which("py-spy", path=path):
        return found
    raise CannotMeasure("--profile needs py-spy: `pip install py-spy`.")


def record(load: ClosedLoop, pid: int, seconds: float, file: Path, *, gil: bool) -> None:
    """This is a run of its own, since sampling slows the server."""
    form = _FORMATS.get(file.suffix, "raw")
    command = [find_py_spy(), "record", "--pid", str(pid), "--rate", "250", "--function"]
    command += ["--gil"] if gil else []
    load.seat(seconds)
    with subprocess.Popen(
        [*command, "--format", form, "--output", str(file)], stdout=subprocess.PIPE
    ) as spy:
        assert spy.stdout is not None
        spy.stdout.readline()  # it has attached
        try:
            load.play(seconds)
        finally:
            spy.send_signal(signal.SIGINT)
            spy.communicate()
    load.clear()
    if spy.returncode:
        raise CannotMeasure("py-spy could not record the server: see above.")
    if form == "raw":
        _summarise(file)


def _summarise(file: Path) -> None:
    own: Counter[str] = Counter()
    within: Counter[str] = Counter()
    for line in file.read_text().splitlines():
        stack, _, samples = line.rpartition(" ")
        frames = stack.split(";")
        own[frames[-1]] += int(samples)
        within.update(dict.fromkeys(frames, int(samples)))
    total = own.total()
    print_table(
        [f"Function, in {total:,} samples", "Itself", "With its calls"],
        [
            (f"`{f}`", f"{n / total:.1%}", f"{within[f] / total:.1%}")
            for f, n in own.most_common(30)
        ],
    )

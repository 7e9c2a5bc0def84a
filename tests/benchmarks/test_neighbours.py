import subprocess
import sys
from collections import Counter

import pytest

from benchmarks.neighbour.loads import LOADS
from benchmarks.neighbour.others import Waits
from benchmarks.scenarios import neighbours


def test_the_worst_load_decides_each_target():
    quiet = Waits([0.001, 0.002, 0.1], [0.01], [0.01])
    rows = [
        neighbours.Row("mild", Counter(), quiet, Waits([0.002, 0.002, 0.36], [0.04], [0.01])),
        neighbours.Row("harsh", Counter(), quiet, Waits([0.008], [0.01], [0.02])),
    ]
    assert [target[1:] for target in neighbours._compare(rows)] == [
        ("4.0 × (harsh)", False),
        ("4.0 × (mild)", True),
        ("2.0 × (harsh)", True),
        ("360 ms (mild)", False),
    ]


@pytest.mark.soak
def test_every_load_runs_and_none_makes_the_server_fail(tmp_path):
    flags = ["--on", "sqlite", "--duration", "1", "--events", "500", "--no-disk"]
    command = [sys.executable, "-m", "benchmarks", "neighbours", *flags, "--scratch", tmp_path]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert [load for load in LOADS if f"| {load} |" not in ran.stdout] == []
    assert " ERROR " not in ran.stderr

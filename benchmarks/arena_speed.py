"""The arena's games a second on one core without review, beside another commit's.

    python benchmarks/arena_speed.py [--commit eb5a07a] [--games 600] [--repeats 3]

Each side runs `dicehall arena` by turns. Its cost is the CPU time of the command and of the bots'
processes, less that of a run of two games, so that starting up does not count.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from benchmarks.harness import checkout  # noqa: E402

EXAMPLE = "clients/examples/bot.py"
CASES = {
    "farkle-low": ("farkle", "greedy", "casual"),
    "farkle": ("farkle", "expert", "greedy"),
    "farkle-python": ("farkle", EXAMPLE, "greedy"),
    "farkle-master": ("farkle", "master", "expert"),
    "sheet": ("poker_dice", "expert", "greedy"),
    "sheet-python": ("poker_dice", EXAMPLE, "greedy"),
}


def cpu_seconds(case: tuple[str, ...], games: int, env: dict[str, str]) -> float:
    command = [sys.executable, "-c", "from dicehall.cli import main; main()", "arena", *case]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [*command, "--no-review", f"--games={games}"],
        env=os.environ | env | {"OPENBLAS_NUM_THREADS": "1"},
        cwd=ROOT,
        capture_output=True,
        check=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def rate(case: tuple[str, ...], games: int, env: dict[str, str]) -> float:
    start = min(cpu_seconds(case, 2, env) for _ in range(2))
    return games / (cpu_seconds(case, games + 2, env) - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", default="eb5a07a", help="by default, release 0.1.0")
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    given = parser.parse_args()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        other = checkout.unpack(ROOT, given.commit, Path(folder) / "checkout")
        for case in map(CASES.__getitem__, given.cases):
            runs = [
                [rate(case, given.games, env) for env in ({}, other)] for _ in range(given.repeats)
            ]
            ours, theirs = (median(side) for side in zip(*runs, strict=True))
            ratio = median(our / their for our, their in runs)
            print(
                f"{' '.join(case)}: {ours:.0f} games a second, and {theirs:.0f} at "
                f"{given.commit}, a ratio of {ratio:.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()

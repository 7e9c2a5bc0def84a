"""The long fault test: `python -m tests.faults.soak`, or `make soak`."""

import argparse
import asyncio
import logging
import secrets
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

import pytest

from tests.faults.trial import trial

say = partial(print, flush=True)


def main():
    parser = argparse.ArgumentParser(description="Play under faults, then check every promise.")
    parser.add_argument("--only", choices=["postgres", "sqlite"], help="run one set-up, not both")
    parser.add_argument(
        "--faults", type=int, default=110, help="on PostgreSQL; SQLite gets a third"
    )
    parser.add_argument(
        "--tables", type=int, default=12, help="how many matches are played at once"
    )
    parser.add_argument(
        "--seed", type=int, default=secrets.randbelow(10**6), help="orders the faults"
    )
    options = parser.parse_args()
    if options.faults < 1 or options.tables < 1:
        parser.error("--faults and --tables must be at least 1")
    logging.getLogger("dicehall_client").setLevel(logging.ERROR)  # it would report every retry
    faults = {"postgres": options.faults, "sqlite": max(1, options.faults // 3)}
    backends = [options.only] if options.only else faults
    try:
        passed = [_soak(each, faults[each], options.tables, options.seed) for each in backends]
    except (pytest.skip.Exception, pytest.fail.Exception) as missing:
        sys.exit(str(missing))
    sys.exit(0 if all(passed) else 1)


def _soak(backend, faults, tables, seed):
    folder = Path(tempfile.mkdtemp(prefix=f"dicehall-soak-{backend}-"))
    say(f"{backend}: {faults} faults, seed {seed}. If it fails, the logs stay in {folder}")
    report = asyncio.run(trial(backend, folder, seed=seed, faults=faults, tables=tables, tell=say))
    say(
        f"{backend}: {report.faults.total()} faults, {report.matches:,} matches, "
        f"{report.tournaments} tournaments, {report.moves:,} acknowledged moves, "
        f"{report.pushed_events:,} pushed events; the slowest `unavailable` took "
        f"{report.slowest_refusal:.1f} s"
    )
    for check, problems in report.problems.items():
        say(f"FAILED {check}, {len(problems)} times:", *problems[:5], sep="\n  ")
    if not report.problems:
        say(f"{backend}: every check passed")
        shutil.rmtree(folder)
    return not report.problems


if __name__ == "__main__":
    main()

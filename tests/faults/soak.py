"""The long fault test: `python -m tests.faults.soak`, or `make soak`."""

import argparse
import logging
import secrets
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from pathlib import Path
from random import Random

import pytest
import uvloop

from tests.faults.trial import SET_UPS, Report, trial

FAULTS_IN_A_TRIAL = 50
SHARE_ON_SQLITE = 0.5

say = partial(print, flush=True)


def main():
    options = _options()
    say(f"{options.faults} faults, seed {options.seed}")
    reports = {backend: [] for backend in SET_UPS}
    with ProcessPoolExecutor(options.at_once) as pool:
        trials = {
            pool.submit(_run, backend, faults, seed, options.tables): backend
            for seed, (backend, faults) in enumerate(_plan(options), options.seed)
        }
        for finished in as_completed(trials):
            reports[trials[finished]].append(finished.result())
    for backend, those in reports.items():
        if those:
            total = _sum(those)
            say(f"\n{backend}, {len(those)} trials: {_in_words(total)}")
            say(*(f"{n:6} {fault}" for fault, n in sorted(total.faults.items())), sep="\n")
    if failed := sum(bool(report.problems) for those in reports.values() for report in those):
        sys.exit(f"{failed} of {len(trials)} trials FAILED")
    say("Every check passed")


def _options():
    parser = argparse.ArgumentParser(description="Play under faults, then check every promise.")
    add = parser.add_argument
    add("--only", choices=SET_UPS, help="run one set-up, not both")
    add("--kinds", nargs="+", metavar="FAULT", help="use only these faults; it needs --only")
    add("--faults", type=int, default=1000, help="how many in all")
    add("--tables", type=int, default=4, help="matches at once, besides tournaments and deals")
    add("--at-once", type=int, default=4, help="how many trials run side by side")
    add("--seed", type=int, default=secrets.randbelow(10**6), help="orders the faults")
    options = parser.parse_args()
    if min(options.faults, options.tables, options.at_once) < 1:
        parser.error("--faults, --tables and --at-once must be at least 1")
    known = SET_UPS[options.only].faults if options.only else ()
    if not set(options.kinds or ()) <= set(known):
        parser.error(f"--kinds takes the faults of the set-up in --only: {' '.join(known)}")
    return options


def _plan(options):
    """Each trial's set-up and faults: every kind in a random order, again and again."""
    on_sqlite = int(options.faults * SHARE_ON_SQLITE)
    shares = {"postgres": options.faults - on_sqlite, "sqlite": on_sqlite}
    chance = Random(options.seed)
    for backend, share in ({options.only: options.faults} if options.only else shares).items():
        kinds = options.kinds or SET_UPS[backend].faults
        faults = []
        while len(faults) < share:
            faults += chance.sample(kinds, len(kinds))
        for start in range(0, share, FAULTS_IN_A_TRIAL):
            yield backend, faults[start : min(start + FAULTS_IN_A_TRIAL, share)]


def _run(backend, faults, seed, tables):
    """One trial, which reports as it ends. If it breaks off, none of its faults is counted."""
    logging.getLogger("dicehall_client").setLevel(logging.ERROR)  # it would report every retry
    folder = Path(tempfile.mkdtemp(prefix=f"dicehall-soak-{backend}-"))
    with (folder / "faults.log").open("w", buffering=1) as log:

        def tell(line):
            print(time.strftime("%H:%M:%S", time.gmtime()), line, file=log)

        try:
            report = uvloop.run(trial(backend, folder, faults, seed=seed, tables=tables, tell=tell))
        except (Exception, pytest.skip.Exception, pytest.fail.Exception):  # noqa: BLE001
            report = Report(
                Counter(), Counter(), 0, {"trial_ran_to_its_end": [traceback.format_exc()]}
            )
    say(f"{backend}, seed {seed}: {_in_words(report)}")
    for check, problems in report.problems.items():
        say(f"FAILED {check}, {len(problems)} times; see {folder}", *problems[:5], sep="\n  ")
    if not report.problems:
        shutil.rmtree(folder)
    return report


def _sum(reports):
    faults = sum((report.faults for report in reports), Counter())
    counts = sum((report.counts for report in reports), Counter())
    return Report(faults, counts, max(report.slowest_refusal for report in reports), {})


def _in_words(report):
    counts = "".join(f", {number:,} {what}" for what, number in report.counts.items())
    slowest = f"the slowest `unavailable` took {report.slowest_refusal:.1f} s"
    return f"{report.faults.total():,} faults{counts}; {slowest}"


if __name__ == "__main__":
    main()

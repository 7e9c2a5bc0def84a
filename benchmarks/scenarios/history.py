"""What a long past costs: ten times the finished matches, and the same work."""

import shutil
import sys
import time
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.harness import archive, figures, servers
from benchmarks.harness.bench import SERVER, Bench, ClosedLoop
from benchmarks.harness.figures import Window, spread
from benchmarks.harness.flags import add_runs, count
from benchmarks.harness.machine import CannotMeasure, check_scratch
from benchmarks.harness.rest import Rest
from benchmarks.harness.servers import Server
from benchmarks.harness.templates import NAMES, PASSWORD, play_templates
from dicehall.ids import new_id
from dicehall.times import SECOND, system_clock, to_wire

_TARGET = 1.5
_PAGE = 20
_BYTES_PER_MATCH, _BYTES_PER_LOG = 2500, 2000

Costs = dict[str, tuple[list[float], list[float]]]
"""The samples of each cost, with the short past and with the long one."""


def add_flags(parser: ArgumentParser) -> None:
    add_runs(parser, duration=3, repeats=3, matches=100)
    add = parser.add_argument
    add("--stored", type=count, default=1_000_000, help="finished matches, against a tenth as many")
    add("--regulars", type=count, default=10_000, help="one account's, against a hundredth")
    add("--requests", type=count, default=30, help="of each kind, in each run")
    add("--keep", type=Path, metavar="FOLDER", help="keep the databases there, and reuse them")
    add("--fill-only", action="store_true", help="with --keep: make the databases, and stop")
    add("--log-every", type=count, default=1, help="store the log of one match in so many")


def run(bench: Bench, flags: Namespace) -> None:
    if flags.fill_only and not flags.keep:
        raise CannotMeasure("--fill-only needs --keep, or the databases would be thrown away.")
    sizes = (flags.stored // 10, flags.stored)
    folder = flags.keep or bench.folder
    folder.mkdir(parents=True, exist_ok=True)
    check_scratch(folder, on_disk=not flags.no_disk)
    most = min(flags.regulars, flags.stored)
    regulars = (max(most // 100, 1), most)
    databases = _databases(bench, list(zip(sizes, regulars, strict=True)), folder, flags.log_every)
    if flags.fill_only:
        return

    costs: Costs = defaultdict(lambda: ([], []))
    started = _time_start_up(bench, databases, flags.repeats, costs)
    _time_reads(started, flags.repeats * flags.requests, costs)
    first_id = new_id()
    loads = [ClosedLoop(bench.generator(), [server], flags.matches) for server in started]
    runs = _time_moves(loads, flags, costs)

    logged = "each" if flags.log_every == 1 else f"one in {flags.log_every}"
    print(f"By finished matches stored, {logged} with its log; medians and ranges.")
    print(f"The regular has played about {regulars[0]:,} and {regulars[1]:,} of them.\n")
    heads = [
        f"{n:,} ({db.stat().st_size / 1e9:.1f} GB)" for n, db in zip(sizes, databases, strict=True)
    ]
    rows = [_row(name, *samples) for name, samples in costs.items()]
    figures.print_table(["Cost", *heads, "Ratio", f"At most {_TARGET} ×"], rows)
    figures.flag_generator("the moves", runs)
    for server, load, database in zip(started, loads, databases, strict=True):
        server.close()
        print(servers.check_stored(load.generator.moves, servers.moves_stored(database, first_id)))
    print()


def _row(name: str, short: list[float], long: list[float]) -> list[str]:
    ratio = median(long) / median(short)
    met = "yes" if ratio <= _TARGET else "**no**"
    return [name, spread(short, ",.2f"), spread(long, ",.2f"), f"{ratio:.2f} ×", met]


def _databases(
    bench: Bench, sizes: Sequence[tuple[int, int]], folder: Path, log_every: int
) -> list[Path]:
    """One for each size: the matches in all, and the regular's."""
    ending = f"{log_every}-{archive.fingerprint()}.db"
    paths = [folder.resolve() / f"past-{stored}-{own}-{ending}" for stored, own in sizes]
    missing = {path: size for path, size in zip(paths, sizes, strict=True) if not path.exists()}
    if not missing:
        return paths
    each = _BYTES_PER_MATCH + _BYTES_PER_LOG // log_every
    needed = sum(stored for stored, _ in missing.values()) * each
    if shutil.disk_usage(folder).free < needed:
        raise CannotMeasure(f"{folder} needs {needed / 1e9:.0f} GB free. Try --log-every 10.")
    server = bench.start("dicehall", "templates")
    with closing(Rest(server.port)) as rest:
        templates = play_templates(rest)
    server.stop()
    for path, size in missing.items():
        began, unfinished = time.monotonic(), path.with_suffix(".filling")
        bench.callback(unfinished.unlink, missing_ok=True)
        shutil.copy(bench.database("templates"), unfinished)
        archive.fill(unfinished, templates, *size, log_every)
        unfinished.rename(path)
        print(f"Filled {path} in {time.monotonic() - began:.0f} s.", file=sys.stderr)
    return paths


def _time_start_up(bench: Bench, databases: list[Path], repeats: int, costs: Costs) -> list[Server]:
    """The last pair of servers is left running."""
    started: list[Server] = []
    for _ in range(repeats):
        for server in started:
            server.stop()
        started = [bench.dicehall(database) for database in databases]
        for samples, server in zip(costs["Start-up, ms"], started, strict=True):
            samples.append(server.start_seconds * 1000)
    return started


def _time_reads(started: list[Server], requests: int, costs: Costs) -> None:
    with closing(Rest(started[0].port)) as short, closing(Rest(started[1].port)) as long:
        sides = [(rest, _reads(rest)) for rest in (short, long)]
        for name in sides[0][1]:
            for _ in range(requests):
                for samples, (rest, reads) in zip(costs[f"{name}, ms"], sides, strict=True):
                    path, token = reads[name]
                    answer = rest.call(path, token=token)
                    if any(found == [] for key, found in answer.items() if key != "errors"):
                        raise CannotMeasure(f"{path} lists nothing, so its time means nothing.")
                    samples.append(rest.seconds * 1000)


def _reads(rest: Rest) -> dict[str, tuple[str, str | None]]:
    """Each read's path and token, once the lobby has something in it."""
    regular, typical = (rest.call("/v1/logins", {"name": n, "password": PASSWORD}) for n in NAMES)
    host, guest = (rest.call("/v1/guests", {})["token"] for _ in range(2))
    listed = {"game": "poker_dice", "opponents": [{"kind": "open"}], "visibility": "public"}
    for number in range(2 * _PAGE):
        match = rest.call("/v1/matches", listed, host)["id"]
        if number % 2:
            rest.call(f"/v1/matches/{match}/join", {}, guest)
    page, sitting = f"limit={_PAGE}", to_wire(system_clock() - 3600 * SECOND)
    regulars, typicals = (f"/v1/accounts/{who['account']['id']}" for who in (regular, typical))
    return {
        "Lobby, waiting": (f"/v1/lobby?status=waiting&{page}", None),
        "Lobby, playing": (f"/v1/lobby?status=playing&{page}", None),
        "Leaderboard": (f"/v1/leaderboards/poker_dice?{page}", None),
        "Own history, typical": (f"/v1/me/matches?{page}", typical["token"]),
        "Own history, regular": (f"/v1/me/matches?{page}", regular["token"]),
        "Public history, regular": (f"{regulars}/matches?{page}", None),
        "Rating history, regular": (f"{regulars}/ratings/poker_dice?{page}", None),
        "Profile and statistics, typical": (typicals, None),
        "Profile and statistics, regular": (regulars, None),
        "Own statistics, regular": ("/v1/me/stats", regular["token"]),
        "A sitting's statistics, regular": (f"/v1/me/stats?since={sitting}", regular["token"]),
        "Trends, regular": ("/v1/me/trends/poker_dice", regular["token"]),
    }


def _time_moves(loads: list[ClosedLoop], flags: Namespace, costs: Costs) -> list[Window]:
    for load in loads:
        load.warm_up(min(1, flags.duration))
    runs = []
    for _ in range(flags.repeats):
        for side, load in enumerate(loads):
            runs.append(window := load.measure(flags.duration))
            costs["A move, µs of the server's time"][side].append(1e6 / window.rate)
            costs["A move, µs of CPU"][side].append(window.cpu_per_move(SERVER))
            costs["A move's p99, ms"][side].append(window.milliseconds(99))
    return runs

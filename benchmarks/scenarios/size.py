"""The bytes of a finished match on both databases, and what it costs to pack one."""

import asyncio
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, closing
from functools import partial
from statistics import median

from sqlalchemy import Connection

from benchmarks.harness import archive, figures, replaying
from benchmarks.harness.bench import Bench
from benchmarks.harness.flags import count
from benchmarks.harness.machine import CannotMeasure
from benchmarks.harness.replaying import Past, Played
from benchmarks.harness.rest import Rest
from benchmarks.harness.stores import FREE, PostgresStore, SqliteStore, Store
from benchmarks.harness.templates import play_templates
from benchmarks.scenarios.postgres import start_services
from dicehall.storage import Database, change_queries, packing, schema

_OF_0_1_0, _BEFORE_PACKS = "0003", "0012"
_WAVES = 10
_TARGET = 0.5
_PARTS = {
    "Log": ("changes", "packs", FREE),
    "`matches`": ("matches",),
    "Seats, ratings, results": ("seats", "rating_changes", "public_results"),
    "Notices, for 30 days": ("notices",),
}

Sizes = dict[str, float]
"""The bytes that each table takes for each match."""


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--stored", type=count, default=3000, help="finished matches, in the mix of `history`")
    add("--matches", type=count, default=100, help="matches in play at once")


def run(bench: Bench, flags: Namespace) -> None:
    if flags.stored < _WAVES:
        raise CannotMeasure(f"--stored must be at least {_WAVES}.")
    postgres, _ = start_services(bench)
    server, database = bench.start("dicehall"), bench.database("dicehall")
    with closing(Rest(server.port)) as rest:
        templates = play_templates(rest)
    server.stop()
    archive.fill(database, templates, flags.stored, 1, 1, notices=True)
    past = replaying.read_past(database, flags.matches)
    changes = sum(len(match.log) for match in past.matches) / len(past.matches)
    print(f"{len(past.matches):,} matches, of {changes:.0f} changes on average. Bytes for each:\n")
    asyncio.run(_measure("SQLite", lambda name: SqliteStore(bench.database(name)), past))
    asyncio.run(_measure("PostgreSQL", lambda _: PostgresStore(postgres), past))


async def _measure(title: str, new_store: Callable[[str], Store], past: Past) -> None:
    stored, sizes = len(past.matches), {}
    async with _opened(new_store("old"), _OF_0_1_0, past) as old:
        empty = old.sizes()
        await _play(old, past.matches)
        sizes["In the tables of 0.1.0"] = _growth(old, empty, stored)
        whole_upgrade = await _migrate(old.db)

    async with _opened(new_store("upgraded"), _BEFORE_PACKS, past) as upgraded:
        empty = upgraded.sizes()
        await _play(upgraded, past.matches)
        sizes["Before packing"] = _growth(upgraded, empty, stored)
        migration = await _migrate(upgraded.db)
        own_cpu, other_cpu = time.process_time(), upgraded.cpu_seconds()
        writes = await _pack(upgraded.db)
        own_cpu, other_cpu = time.process_time() - own_cpu, upgraded.cpu_seconds() - other_cpu
        upgraded.shrink()
        sizes["Packed, and the space given back"] = _growth(upgraded, empty, stored)
        await upgraded.db.read(partial(_check_logs, past.matches))

    async with _opened(new_store("running"), "head", past) as running:
        await _play(running, past.matches[: stored // 2], packed=True)
        settled = running.sizes()
        await _play(running, later := past.matches[stored // 2 :], packed=True)
        sizes["Growth of a running hall"] = _growth(running, settled, len(later))

    _print_sizes(title, sizes)
    outside = f", and {other_cpu / stored * 1e6:,.0f} µs in {title}" if other_cpu else ""
    print(
        f"The migrations since packs came took {migration * 1000:,.0f} ms, and all those since "
        f"0.1.0 {whole_upgrade * 1000:,.0f} ms. Packing took "
        f"{own_cpu / stored * 1e6:,.0f} µs of CPU a match in the node{outside}. Its {len(writes)} "
        f"transactions took {median(writes) * 1000:.1f} ms at the median, and "
        f"{max(writes) * 1000:.1f} ms at most. Every log read back as it was written.\n"
    )


@asynccontextmanager
async def _opened(store: Store, revision: str, past: Past) -> AsyncIterator[Store]:
    try:
        await store.db.write(partial(schema.upgrade, to=revision))
        await store.db.write(partial(replaying.write_accounts, past))
        yield store
    finally:
        await store.db.close()


async def _migrate(db: Database) -> float:
    began = time.perf_counter()
    await db.migrate()
    return time.perf_counter() - began


async def _play(store: Store, played: Sequence[Played], *, packed: bool = False) -> None:
    step = len(played) * 2 // _WAVES
    for start in range(0, len(played), step):
        await store.db.write(partial(replaying.write_matches, played[start : start + step]))
        if packed:
            await _pack(store.db)
        store.allow_reuse()


async def _pack(db: Database) -> list[float]:
    """One pass, with no rests. Gives the seconds that each of its writes took."""
    after, writes = "", []
    while True:
        window = await db.read(partial(packing.read_window, after=after, now=0, wait=0))
        for batch in packing.batches(window):
            packed = packing.compress(await db.read(partial(packing.read_batch, batch)))
            began = time.perf_counter()
            await db.write(partial(packing.store, batch, packed))
            writes.append(time.perf_counter() - began)
        if not (after := window.up_to):
            return writes


def _check_logs(played: Sequence[Played], conn: Connection) -> None:
    for log, _ in played:
        match_id, last_change, _, _ = log[-1]
        if change_queries.read(conn, match_id, 1, last_change) != [row[1:] for row in log]:
            raise CannotMeasure(f"The log of {match_id} was changed by packing.")


def _growth(store: Store, before: Counter[str], matches: int) -> Sizes:
    return {table: (size - before[table]) / matches for table, size in store.sizes().items()}


def _print_sizes(title: str, sizes: dict[str, Sizes]) -> None:
    parts = {
        name: [sum(each.get(table, 0) for table in tables) for tables in _PARTS.values()]
        for name, each in sizes.items()
    }
    totals = [sum(each) for each in parts.values()]
    rows = [
        [name, *(f"{size:,.0f}" for size in (*each, total)), f"{total / totals[0]:.2f} ×"]
        for (name, each), total in zip(parts.items(), totals, strict=True)
    ]
    figures.print_table([title, *_PARTS, "In all", "Ratio"], rows)
    ratio = max(totals[2:]) / totals[0]
    figures.print_targets([(f"At most {_TARGET} × of 0.1.0", f"{ratio:.2f} ×", ratio <= _TARGET)])

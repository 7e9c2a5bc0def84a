"""What a result and a pairing cost in an arena of 100 entries, and in one of 1,000.

    python benchmarks/arena.py [--entries 100 1000] [--played 4] [--samples 60]

Both arenas run in one node on SQLite, with everyone at a table and `--played` matches each behind
them. Samples alternate between the two. A cost is the median CPU time of the change's transaction
and of all that the director does about it, without HTTP. It fails if a ratio is above 10.
"""

import argparse
import asyncio
import random
import socket
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from statistics import median

from sqlalchemy import Connection

from dicehall.app import running
from dicehall.hall import Hall
from dicehall.settings import Settings
from dicehall.tournaments import pausing, results
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import Fixture, entries_in, find_fixtures, in_play
from dicehall.tournaments.requests import NewResult
from dicehall_client import Client

MOST = 10
LOT = random.Random(1)


class Arena:
    def __init__(self, hall: Hall, id: str) -> None:
        self._hall, self._id = hall, id
        self.costs: dict[str, list[float]] = defaultdict(list)

    async def change(self, work: Callable[[TournamentEdit], None]) -> float:
        def transaction(conn: Connection) -> None:
            with self._hall.tournaments.edit(conn, self._id) as edit:
                work(edit)

        began = time.process_time()
        await self._hall.core.db.write(transaction)
        await self._hall.tournaments.director.update(self._id)
        return time.process_time() - began

    async def in_play(self) -> list[Fixture]:
        return await self._hall.core.db.read(lambda conn: find_fixtures(conn, self._id, in_play()))

    async def sample(self) -> None:
        """Two tables end while their players are paused, and one of each then comes back."""
        playing = await self.in_play()
        tables = LOT.sample(playing, 2)
        await self.change(partial(_set_paused, tables, (0, 1), True))
        for table in tables:
            self.costs["result"].append(await self.change(partial(_decide, [table])))
        for seat in (0, 1):
            cost = await self.change(partial(_set_paused, tables, (seat,), False))
            self.costs["pairing"].append(cost)
        assert len(await self.in_play()) == len(playing), "they were not all paired again"


def _decide(tables: Sequence[Fixture], edit: TournamentEdit) -> None:
    for table in tables:
        results.enter(edit, table.id, NewResult(winners=[LOT.choice(table.entries)]))


def _set_paused(
    tables: Sequence[Fixture], seats: Sequence[int], paused: bool, edit: TournamentEdit
) -> None:
    people = entries_in(edit.conn, *tables)
    for entry in (table.entries[seat] for table in tables for seat in seats):
        pausing.set_paused(edit, people[entry], paused)


async def _under_way(hall: Hall, client: Client, entries: int, played: int) -> Arena:
    calls = client.tournaments
    made = await calls.create("Arena", "farkle", "arena", online=False)
    names = "".join(f"Player {number}\n" for number in range(entries))
    await calls.import_entries(made.id, f"name\n{names}".encode())
    await calls.start(made.id)
    arena = Arena(hall, made.id)
    for _ in range(played):
        await arena.change(partial(_decide, await arena.in_play()))
    return arena


async def measure(sizes: Sequence[int], played: int, samples: int) -> list[Arena]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(port=port, database=f"sqlite:///{folder}/arena.db")
        async with running(settings) as (hall, *_), Client(f"http://127.0.0.1:{port}") as client:
            await client.guest()
            arenas = [await _under_way(hall, client, size, played) for size in sizes]
            for _ in range(samples):
                for arena in arenas:
                    await arena.sample()
    return arenas


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, nargs=2, default=[100, 1000])
    parser.add_argument("--played", type=int, default=4)
    parser.add_argument("--samples", type=int, default=60)
    given = parser.parse_args()
    small, large = asyncio.run(measure(given.entries, given.played, given.samples))
    ratios = []
    for what in ("result", "pairing"):
        less, more = (1000 * median(arena.costs[what]) for arena in (small, large))
        ratios.append(more / less)
        print(
            f"A {what}: {less:.1f} ms with {given.entries[0]:,} entries, "
            f"{more:.1f} ms with {given.entries[1]:,}, a ratio of {ratios[-1]:.2f}"
        )
    return max(ratios) > MOST


if __name__ == "__main__":
    sys.exit(main())

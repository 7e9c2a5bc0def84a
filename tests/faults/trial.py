"""One run: start the service, play, break it again and again, and check what is left."""

import asyncio
import json
import time
from collections import Counter
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from random import Random

from tests.faults.checker import check
from tests.faults.history import gather
from tests.faults.nemesis import ClusterNemesis, FileNemesis
from tests.faults.relay import Relay
from tests.faults.workload import Workload
from tests.support.servers import ServerProcess
from tests.support.services import Postgres, Redis


@dataclass
class Report:
    faults: Counter
    matches: int
    tournaments: int
    moves: int
    pushed_events: int
    slowest_refusal: float
    problems: dict[str, list[str]]


class _Node(ServerProcess):
    async def _healthy(self):
        await asyncio.sleep(0.2)  # asking without pause would take the processor from the players
        return await super()._healthy()


async def trial(backend, folder, *, seed, faults=None, tables=6, leave_out=(), tell=None):
    """Without a number of `faults`, each kind happens once."""
    chance = Random(seed)
    async with AsyncExitStack() as stack:
        nodes, make_nemesis = await _start(backend, folder, stack)
        relay = await stack.enter_async_context(Relay([node.port for node in nodes], chance))
        workload = Workload(relay.url, seed, tables=tables)
        history = (await stack.enter_async_context(workload)).history
        nemesis = make_nemesis(nodes, relay, history, chance)
        kinds = [kind for kind in nemesis.faults() if kind.__name__ not in leave_out]
        schedule = _schedule(kinds, faults, Random(seed))
        async with workload.running():
            for number, fault in enumerate(schedule, 1):
                await nemesis.play_goes_on(chance.randrange(30, 30 + 15 * tables))
                if tell:
                    tell(f"{number:4} {fault.__name__:20} after {len(history.moves):,} moves")
                await fault()
                assert all(node.process.poll() is None for node in nodes), "a node died by itself"
            await nemesis.play_goes_on()
        problems = await settled_problems(workload)
        if errors := [line for node in nodes for line in _errors(node.log())]:
            problems["nodes_logged_no_error"] = errors
    items = (item for links in history.traffic.values() for link in links for item in link)
    return Report(
        faults=Counter(fault.__name__ for fault in schedule),
        matches=len(history.commitments),
        tournaments=len(history.tournaments),
        moves=len({(move.match, move.seq) for move in history.moves}),
        pushed_events=sum(len(getattr(item, "events", ())) for item in items),
        slowest_refusal=nemesis.slowest_refusal,
        problems=problems,
    )


async def settled_problems(workload, seconds=20):
    """What the checker finds. Ratings follow a match's end, so they alone get time to settle."""
    deadline = time.monotonic() + seconds
    while True:
        problems = check(workload.history, await gather(workload.history, workload.players))
        if list(problems) != ["ratings_equal_a_recount"] or time.monotonic() > deadline:
            return problems
        await asyncio.sleep(0.5)


async def _start(backend, folder, stack):
    settings = {"cache_dir": folder, "log_format": "json", "log_level": "warning"}
    if backend == "sqlite":
        settings["database"] = f"sqlite:///{folder / 'dicehall.db'}"
        count, make_nemesis = 1, FileNemesis
    else:
        postgres = stack.enter_context(closing(Postgres(durable=True)))
        bus = stack.enter_context(closing(Redis()))
        settings |= {"database": postgres.new_database(), "bus": bus.url}
        count, make_nemesis = 2, partial(ClusterNemesis, postgres, bus)
    nodes = [_Node(folder / f"node-{n}.log", **settings) for n in range(count)]
    for node in nodes:
        stack.push_async_callback(node.close)
    await asyncio.gather(*(node.start() for node in nodes))
    return nodes, make_nemesis


def _schedule(kinds, count, chance):
    """Every kind in a random order, again and again."""
    schedule = []
    while len(schedule) < (count or len(kinds)):
        schedule += chance.sample(kinds, len(kinds))
    return schedule[:count]


def _errors(log):
    for line in log.splitlines():
        with suppress(ValueError):
            if json.loads(line)["level"] in ("info", "warning"):
                continue
        yield line

"""One run: start the service, play, break it again and again, and check what is left."""

import asyncio
import json
import time
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from random import Random

from dicehall.deliveries.queue import LEASE
from tests.faults.checker import check
from tests.faults.delivery_checks import (
    due_deliveries_arrived,
    only_what_was_committed_was_delivered,
)
from tests.faults.history import gather, gather_what_follows
from tests.faults.one_file import OneFile
from tests.faults.players import PATIENCE
from tests.faults.recounts import ratings_equal_a_recount
from tests.faults.two_nodes import TwoNodes

SET_UPS = {"postgres": TwoNodes, "sqlite": OneFile}

_FOLLOW_PLAY = (
    ratings_equal_a_recount,
    due_deliveries_arrived,
    only_what_was_committed_was_delivered,
)


@dataclass
class Report:
    faults: Counter
    counts: Counter
    slowest_refusal: float
    problems: dict[str, list[str]]


@asynccontextmanager
async def service(backend, folder, *, seed, tables):
    """The `Nemesis` of a running service, whose players have not begun."""
    async with AsyncExitStack() as stack:
        nemesis = SET_UPS[backend](Random(seed))
        await nemesis.start(stack, folder, seed, tables)
        yield nemesis


async def trial(backend, folder, faults, *, seed, tables=6, tell=None):
    """`faults` is their names, in order."""
    async with service(backend, folder, seed=seed, tables=tables) as nemesis:
        history = nemesis.workload.history
        async with nemesis.workload.running():
            await nemesis.play_goes_on(20)
            for number, fault in enumerate(faults, 1):
                if tell:
                    tell(f"{number:4} {fault:28} after {len(history.moves):,} moves")
                await getattr(nemesis, fault)()
                await nemesis.service_is_back()
        for node in nemesis.nodes:  # rather than wait for the leases of nodes that were killed
            node.set_clock(LEASE / 1000)
        problems = await settled_problems(nemesis.workload)
        if errors := [line for node in nemesis.nodes for line in _errors(node.log())]:
            problems["nodes_logged_no_error"] = errors
    return Report(Counter(faults), _counts(history), nemesis.slowest_refusal, problems)


async def settled(workload, seconds=PATIENCE):
    """What the service holds. Ratings and deliveries follow play, so they get time to settle."""
    history, players = workload.history, workload.players
    outcome = await gather(history, players)
    deadline = time.monotonic() + seconds
    while check(history, outcome, _FOLLOW_PLAY) and time.monotonic() < deadline:
        await asyncio.sleep(1)
        await gather_what_follows(history, players, outcome)
    return outcome


async def settled_problems(workload, seconds=PATIENCE):
    return check(workload.history, await settled(workload, seconds))


def _counts(history):
    items = (item for links in history.traffic.values() for link in links for item in link)
    deliveries = len({post.id for post in history.posts})
    return Counter(
        {
            "matches": len(history.commitments),
            "tournaments": len(history.tournaments),
            "deals": len(history.deals),
            "acknowledged moves": len({(move.match, move.seq) for move in history.moves}),
            "pushed events": sum(len(getattr(item, "events", ())) for item in items),
            "time-outs": len(history.time_outs),
            "deliveries": deliveries,
            "repeated posts": len(history.posts) - deliveries,
        }
    )


def _errors(log):
    for line in log.splitlines():
        with suppress(ValueError):
            if json.loads(line)["level"] in ("info", "warning"):
                continue
        yield line

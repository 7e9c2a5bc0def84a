"""What the guest's own process is asked to do. Apart, its work cannot delay those who measure."""

import asyncio
import os
from collections import Counter

from benchmarks.neighbour import loads
from benchmarks.neighbour.client import Client

_runner = asyncio.Runner()
_prepared: list[tuple[loads.Guest, loads.Step]] = []


def begin() -> None:
    os.nice(10)  # it shares a core with those who measure


def play_long_match(port: int, events: int) -> loads.LongMatch:
    return _runner.run(loads.play_long_match(port, events))


def prepare(port: int, load: str, long_match: loads.LongMatch) -> None:
    async def make() -> None:
        guest = loads.Guest(await Client.guest(port), long_match)
        _prepared[:] = [(guest, await loads.LOADS[load](guest))]
        guest.client.answers.clear()

    _runner.run(make())


def send(seconds: float, at_once: int) -> Counter[str]:
    """Repeat the prepared step for this long, and then hang up. Gives the answers that came."""
    [(guest, step)] = _prepared

    async def repeat() -> None:
        while True:
            await step()

    async def run() -> None:
        lanes = [asyncio.create_task(repeat()) for _ in range(at_once)]
        failed, _ = await asyncio.wait(lanes, timeout=seconds, return_when="FIRST_EXCEPTION")
        for lane in lanes:
            lane.cancel()
        await asyncio.gather(*lanes, return_exceptions=True)
        guest.client.hang_up()
        for lane in failed:
            lane.result()

    _runner.run(run())
    return guest.client.answers.copy()


def tidy() -> None:
    _runner.run(_prepared[0][0].stop_everything())

"""The faults that any set-up can suffer. Each is undone before the next, and checks what must hold
while it lasts."""

import asyncio
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from random import Random

import psutil

from dicehall.core.uptime import LONGEST_GAP
from dicehall_client import Client
from tests.faults.history import WrongClocks
from tests.faults.players import PATIENCE
from tests.faults.relay import Relay
from tests.faults.workload import Workload
from tests.support.receivers import LOOPBACK
from tests.support.wire import eventually, refusal

PROMPT = 30
"""Seconds, on a busy machine, for an answer whose deadline is `database_seconds`."""

_LONG_TURN = 300
_SETTINGS = {
    "log_format": "json",
    "log_level": "warning",
    "webhook_networks": LOOPBACK,
    "pack_after_seconds": 4,  # so that logs are packed under the faults too
}


class Nemesis:
    """A subclass names its `faults`, and makes its `nodes` in `set_up`."""

    def __init__(self, chance):
        self.chance = chance
        self.nodes = []
        self.slowest_refusal = 0

    async def start(self, stack, folder, seed, tables):
        """Start the service, and register the players. `stack` ends it all."""
        await self.set_up(stack, folder, {**_SETTINGS, "cache_dir": folder})
        for node in self.nodes:
            stack.push_async_callback(node.hang_up)
            await node.start()
        ports = [node.port for node in self.nodes]
        self.relay = await stack.enter_async_context(Relay(ports, Random(seed)))
        workload = Workload(self.relay.url, seed, tables=tables)
        self.workload = await stack.enter_async_context(workload)

    async def play_goes_on(self, moves=5):
        """Wait until so many moves have been both sent and acknowledged from now on."""
        made, now = self.workload.history.moves, time.monotonic()
        known = len(made)
        with self.workload.briskly():
            await eventually(lambda: sum(m.sent_at > now for m in made[known:]) >= moves, PATIENCE)

    async def service_is_back(self):
        """Every node writes again, and play goes on. So the next fault meets moves on their way."""
        await asyncio.gather(*map(self._writes, self.nodes))
        await self.play_goes_on(10)

    async def kill_node(self):
        node = self.chance.choice(self.nodes)
        await node.kill()
        await self._bring_back(node)

    async def restart_node(self):
        node = self.chance.choice(self.nodes)
        assert await node.stop() == 0, node.log()
        await self._bring_back(node)

    async def freeze_node(self):
        with frozen([self.chance.choice(self.nodes).process]):
            await asyncio.sleep(self.chance.uniform(0.5, 6))

    async def cut_sockets(self):
        self.relay.cut(0.6)
        await self.play_goes_on()
        self.relay.cut(0.6)

    async def jump_clocks_forward(self):
        await self._jump_clocks(+1)

    async def jump_clocks_back(self):
        await self._jump_clocks(-1)

    async def _jump_clocks(self, sign):
        """All together, and later back again. A turn's deadline follows them both times."""
        async with self._bystander() as client:
            match = await client.matches.create("poker_dice", [], turn_seconds=_LONG_TURN)

            async def deadline_has_followed(error):
                deadline = (await client.matches.get(match.id)).deadline.timestamp()
                await asyncio.sleep(0.1)
                return 0 < deadline - (time.time() + error) < 1.5 * _LONG_TURN

            with self._wrong_clocks(cost=2 * LONGEST_GAP / 1000):
                for error in (sign * self.chance.choice([600, 3600, 20 * 3600]), 0):
                    for node in self.nodes:
                        node.set_clock(error)
                    await eventually(lambda e=error: deadline_has_followed(e), PATIENCE)
                    await self._turns_time_out(client)

    async def _turns_time_out(self, client):
        match = await client.matches.create("poker_dice", [], turn_seconds=1)
        await self.play_goes_on()

        async def timed_out():
            await asyncio.sleep(0.2)
            events = (await client.matches.record(match.id))["events"]
            return any(event["type"] == "timed_out" for event in events)

        await eventually(timed_out, PATIENCE)

    @contextmanager
    def _wrong_clocks(self, cost):
        began = time.monotonic()
        yield
        self.workload.history.wrong_clocks.append(WrongClocks(began, time.monotonic(), cost))

    @asynccontextmanager
    async def _bystander(self):
        async with Client(self.relay.url, patience=PATIENCE) as client:
            await client.guest()
            yield client

    async def _bring_back(self, *nodes):
        await asyncio.gather(*(node.start() for node in nodes))
        self.relay.cut(0.5)  # or else nobody would move to the node that came back

    async def _writes(self, node):
        async def made_a_guest():
            assert node.alive, f"a node died by itself: {node.log()}"
            return (await node.nobody.request("POST", "/v1/guests", {})).is_success

        await eventually(made_a_guest, PATIENCE)

    async def _refuses_promptly(self, node):
        began = time.monotonic()
        answer = await node.nobody.request("POST", "/v1/guests", {}, timeout=PROMPT)
        self.slowest_refusal = max(self.slowest_refusal, time.monotonic() - began)
        assert refusal(answer) == (503, "unavailable")
        assert answer.headers["retry-after"]
        assert (await node.nobody.request("GET", "/livez")).status_code == 200


@contextmanager
def frozen(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.suspend()
    try:
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()

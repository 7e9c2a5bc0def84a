"""The faults. Each is undone before the next, and says what must hold while it lasts."""

import asyncio
import resource
import signal
import time
from contextlib import contextmanager, suppress

import psutil
from redis import Redis

from tests.support.wire import eventually, refusal

PROMPT = 15
"""Seconds, on a busy machine, for an answer whose deadline is `database_seconds`."""


class Nemesis:
    """Faults that any set-up can suffer."""

    def __init__(self, nodes, relay, history, chance):
        self.nodes = nodes
        self.relay = relay
        self.chance = chance
        self.slowest_refusal = 0
        self._history = history

    async def play_goes_on(self, moves=30):
        enough = len(self._history.moves) + moves
        await eventually(lambda: len(self._history.moves) >= enough, 60)

    async def kill_node(self):
        node = self.chance.choice(self.nodes)
        await node.kill()
        await self._bring_back(node)

    async def restart_node(self):
        node = self.chance.choice(self.nodes)
        assert await node.stop() == 0, node.log()
        await self._bring_back(node)

    async def freeze_node(self):
        process = self.chance.choice(self.nodes).process
        process.send_signal(signal.SIGSTOP)
        try:
            await asyncio.sleep(self.chance.uniform(0.5, 6))
        finally:
            process.send_signal(signal.SIGCONT)

    async def cut_sockets(self):
        for _ in range(3):
            self.relay.cut(0.6)
            await self.play_goes_on(10)

    async def _bring_back(self, *nodes):
        await asyncio.gather(*(node.start() for node in nodes))
        self.relay.cut(0.5)  # or else nobody would move to the node that came back

    async def _refuses_promptly(self, node):
        began = time.monotonic()
        answer = await node.nobody.request("POST", "/v1/guests", {}, timeout=PROMPT)
        self.slowest_refusal = max(self.slowest_refusal, time.monotonic() - began)
        assert refusal(answer) == (503, "unavailable")
        assert answer.headers["retry-after"]
        assert (await node.nobody.request("GET", "/livez")).status_code == 200


class FileNemesis(Nemesis):
    """One node on SQLite."""

    def faults(self):
        full_disk = [self.fill_disk, self.fill_disk_then_kill] * hasattr(resource, "prlimit")
        return [self.kill_node, self.cut_sockets, *full_disk]

    async def fill_disk(self):
        [node] = self.nodes
        before = resource.prlimit(node.process.pid, resource.RLIMIT_FSIZE)
        await self._run_out_of_space(node, before[1])
        resource.prlimit(node.process.pid, resource.RLIMIT_FSIZE, before)

    async def fill_disk_then_kill(self):
        [node] = self.nodes
        await self._run_out_of_space(node, resource.getrlimit(resource.RLIMIT_FSIZE)[1])
        await self.kill_node()

    async def _run_out_of_space(self, node, hard):
        """The kernel refuses writes past an offset: first one that tears a commit, then all."""
        [log] = node.log_path.parent.glob("*.db-wal")
        for room in (log.stat().st_size + self.chance.randrange(20_000), 0):
            resource.prlimit(node.process.pid, resource.RLIMIT_FSIZE, (room, hard))
            await asyncio.sleep(0.3)
        await self._refuses_promptly(node)


class ClusterNemesis(Nemesis):
    """Two nodes on PostgreSQL and a bus."""

    def __init__(self, postgres, bus, *others):
        super().__init__(*others)
        self.postgres = postgres
        self.bus = bus

    def faults(self):
        return [
            self.kill_node,
            self.kill_both_nodes,
            self.restart_node,
            self.freeze_node,
            self.cut_sockets,
            self.restart_postgres,
            self.crash_postgres,
            self.freeze_postgres,
            self.restart_bus,
            self.freeze_bus,
            self.drop_bus_messages,
        ]

    async def kill_both_nodes(self):
        await asyncio.gather(*(node.kill() for node in self.nodes))
        await self._bring_back(*self.nodes)

    async def restart_postgres(self, crash=False):
        await asyncio.to_thread(self.postgres.stop, crash=crash)
        await asyncio.gather(*map(self._refuses_promptly, self.nodes))
        await asyncio.to_thread(self.postgres.start)

    async def crash_postgres(self):
        await self.restart_postgres(crash=True)

    async def freeze_postgres(self):
        main = psutil.Process(self.postgres.process.pid)
        with _frozen([main]), _frozen(main.children()):
            await asyncio.gather(*map(self._refuses_promptly, self.nodes))

    async def restart_bus(self):
        self.bus.stop()
        await self.play_goes_on()
        await asyncio.to_thread(self.bus.start)

    async def freeze_bus(self):
        with _frozen([psutil.Process(self.bus.process.pid)]):
            await self.play_goes_on()

    async def drop_bus_messages(self):
        """The nodes stay subscribed, so they cannot tell that they are missing anything."""
        with Redis.from_url(self.bus.url) as bus:

            def dropped():
                return bus.info("commandstats").get("cmdstat_publish", {}).get("rejected_calls", 0)

            for _ in range(3):
                before = dropped()
                bus.execute_command("ACL", "SETUSER", "default", "-publish")
                await eventually(lambda before=before: dropped() > before + 1)
                bus.execute_command("ACL", "SETUSER", "default", "+publish")
                await self.play_goes_on(10)


@contextmanager
def _frozen(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.suspend()
    try:
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()

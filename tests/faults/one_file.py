"""One node on SQLite, and its faults."""

import asyncio
import resource
from contextlib import closing

from tests.faults.disk import Disk
from tests.faults.nemesis import Nemesis
from tests.faults.nodes import Launcher, Node

FAULTS = (
    *("kill_node", "cut_sockets", "fill_disk", "fill_disk_then_kill", "cut_power"),
    *("jump_clocks_forward", "jump_clocks_back"),
)


class OneFile(Nemesis):
    faults = FAULTS

    async def set_up(self, stack, folder, settings):
        self.disk = stack.enter_context(closing(Disk()))
        launcher = await stack.enter_async_context(Launcher(self.disk.environment))
        database = f"sqlite:///{self.disk.files / 'dicehall.db'}"
        self.nodes.append(Node(launcher, folder / "node.log", database=database, **settings))

    async def cut_power(self):
        [node] = self.nodes
        await node.kill()
        self.disk.lose_unsynced()
        await self._bring_back(node)

    async def fill_disk(self):
        [node] = self.nodes
        before = node.process.rlimit(resource.RLIMIT_FSIZE)
        await self._run_out_of_space(node, before[1])
        node.process.rlimit(resource.RLIMIT_FSIZE, before)

    async def fill_disk_then_kill(self):
        [node] = self.nodes
        await self._run_out_of_space(node, resource.getrlimit(resource.RLIMIT_FSIZE)[1])
        await self.kill_node()

    async def _run_out_of_space(self, node, hard):
        """The kernel refuses writes past an offset: first one that tears a commit, then all."""
        [log] = self.disk.files.glob("*.db-wal")
        for room in (log.stat().st_size + self.chance.randrange(20_000), 0):
            node.process.rlimit(resource.RLIMIT_FSIZE, (room, hard))
            await asyncio.sleep(0.3)
        await self._refuses_promptly(node)

"""Two nodes on PostgreSQL and a bus, and their faults."""

import asyncio
from contextlib import closing, contextmanager

import psutil
from redis.asyncio import Redis as RedisClient

from tests.faults import replication
from tests.faults.nemesis import Nemesis, frozen
from tests.faults.nodes import Launcher, Node
from tests.faults.players import PATIENCE
from tests.faults.relay import Relay
from tests.support.services import Redis
from tests.support.wire import eventually

FAULTS = (
    *("kill_node", "kill_both_nodes", "restart_node", "freeze_node", "cut_sockets"),
    *("restart_postgres", "crash_postgres", "freeze_postgres", "cut_power"),
    *("fail_over", "lose_standby_then_fail_over"),
    *("restart_bus", "freeze_bus", "drop_bus_messages"),
    *("block_database_requests", "block_database_answers"),
    *("block_bus_requests", "block_bus_answers"),
    *("skew_clock_ahead", "skew_clock_behind", "jump_clocks_forward", "jump_clocks_back"),
)
_PUBLISHING = ("publish", "spublish")


class TwoNodes(Nemesis):
    faults = FAULTS

    async def set_up(self, stack, folder, settings):
        """Each node reaches the database and the bus through relays of its own."""
        self.postgres = stack.enter_context(closing(replication.Replicated(folder)))
        self.bus = stack.enter_context(closing(Redis()))
        self._to_database, self._to_bus = {}, {}
        launcher = await stack.enter_async_context(Launcher())
        await self.postgres.start()
        for number in range(2):
            database, bus = [
                await stack.enter_async_context(Relay([port], self.chance))
                for port in (self.postgres.primary.port, self.bus.port)
            ]
            node = Node(
                launcher,
                folder / f"node-{number}.log",
                database=replication.url(database.port),
                bus=f"redis://127.0.0.1:{bus.port}",
                database_connections=4,
                **settings,
            )
            self.nodes.append(node)
            self._to_database[node], self._to_bus[node] = database, bus

    async def kill_both_nodes(self):
        await asyncio.gather(*(node.kill() for node in self.nodes))
        await self._bring_back(*self.nodes)

    async def restart_postgres(self):
        await self.postgres.primary.stop()
        await self._all_refuse_promptly()
        await self.postgres.primary.start()

    async def crash_postgres(self):
        self.postgres.primary.kill()
        await self._all_refuse_promptly()
        await self.postgres.primary.start()

    async def freeze_postgres(self):
        main = psutil.Process(self.postgres.primary.process.pid)
        with frozen([main]), frozen(main.children()):
            await self._all_refuse_promptly()

    async def cut_power(self):
        """To every machine at once."""
        self.postgres.kill()
        await asyncio.gather(*(node.kill() for node in self.nodes))
        self.bus.stop()
        await asyncio.to_thread(self.postgres.disk.lose_unsynced)
        await asyncio.to_thread(self.bus.start)
        await self.postgres.primary.start()
        await self.postgres.standby.start()
        await self.postgres.until_synchronous()
        await self._bring_back(*self.nodes)

    async def fail_over(self):
        await self.postgres.promote()
        for relay in self._to_database.values():
            relay.ports = [self.postgres.primary.port]
        await self.postgres.add_standby()

    async def lose_standby_then_fail_over(self):
        """Commits that the standby never got outlast their deadlines, and then are lost."""
        self.postgres.standby.kill()
        for _ in range(2):
            await self._all_refuse_promptly()
        self.postgres.primary.kill()
        await self.postgres.standby.start()
        await self.fail_over()

    async def restart_bus(self):
        self.bus.stop()
        await self.play_goes_on()
        await asyncio.to_thread(self.bus.start)

    async def freeze_bus(self):
        with frozen([psutil.Process(self.bus.process.pid)]):
            await self.play_goes_on()

    async def drop_bus_messages(self):
        """The nodes stay subscribed, so they cannot tell that they are missing anything."""
        async with RedisClient.from_url(self.bus.url, decode_responses=True) as bus:
            known = [name for name in _PUBLISHING if name in await bus.acl_cat("pubsub")]

            async def allow(sign):
                await bus.execute_command("ACL SETUSER", "default", *(sign + n for n in known))

            async def some_were_dropped():
                calls = await bus.info("commandstats")
                return (
                    sum(calls.get(f"cmdstat_{n}", {}).get("rejected_calls", 0) for n in known) > 1
                )

            await bus.config_resetstat()
            await allow("-")
            await self.play_goes_on()
            await eventually(some_were_dropped, PATIENCE)
            await allow("+")

    async def block_database_requests(self):
        await self._block_database("requests")

    async def block_database_answers(self):
        """So a commit goes through, and the node is not told."""
        await self._block_database("answers")

    async def _block_database(self, direction):
        node, other = self.chance.sample(self.nodes, 2)
        with self._blocked(self._to_database[node], direction):
            await asyncio.gather(self._refuses_promptly(node), self._writes(other))

    async def block_bus_requests(self):
        await self._block_bus("requests")

    async def block_bus_answers(self):
        await self._block_bus("answers")

    async def _block_bus(self, direction):
        node = self.chance.choice(self.nodes)
        with self._blocked(relay := self._to_bus[node], direction):
            await self.play_goes_on()
            await eventually(relay.holds_anything, PATIENCE)
            await asyncio.gather(self._writes(node), asyncio.sleep(self.chance.uniform(0, 6)))

    @contextmanager
    def _blocked(self, relay, direction):
        relay.block(direction)
        yield
        relay.heal(deliver=self.chance.random() < 0.5)

    async def skew_clock_ahead(self):
        await self._skew_clock(+1)

    async def skew_clock_behind(self):
        await self._skew_clock(-1)

    async def _skew_clock(self, sign):
        """One node's clock jumps, stays wrong for a while, and is set right."""
        node, seconds = self.chance.choice(self.nodes), self.chance.choice([0.4, 3, 8, 20])
        async with self._bystander() as client:
            with self._wrong_clocks(cost=seconds):
                node.set_clock(sign * seconds)
                await self._turns_time_out(client)
                node.set_clock(0)
                await self._turns_time_out(client)

    async def _all_refuse_promptly(self):
        await asyncio.gather(*map(self._refuses_promptly, self.nodes))

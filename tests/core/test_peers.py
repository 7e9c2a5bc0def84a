"""When a node trusts the bus to have brought every hint."""

from types import SimpleNamespace

import pytest
from sqlalchemy import select

from dicehall.core.peers import Peers
from dicehall.storage.tables.service import nodes


class FakeBus:
    joins_nodes = True

    def __init__(self, node):
        self.node = node
        self.heard = set()
        self.doubts = self.losses = 0

    def hears(self, node):
        return node in self.heard

    def admit_loss(self):
        self.losses += 1


@pytest.fixture
async def service(server):
    """Our node, which hears one other. Their clocks are nowhere near each other."""
    clock = SimpleNamespace(now=0.0)
    bus = FakeBus("ours")
    bus.heard.add("other")
    ours = Peers(server.db, bus, lambda: clock.now)
    other = Peers(server.db, FakeBus("other"), lambda: clock.now + 1e6)
    await ours.start()
    await other.start()

    async def seconds(count, *, alive=(other,)):
        trusted = []
        for _ in range(count):
            clock.now += 1
            for peer in alive:
                await peer.all_heard()
            await ours.admit_failures()
            trusted.append(await ours.all_heard())
        return trusted

    return SimpleNamespace(clock=clock, bus=bus, seconds=seconds)


async def test_one_doubt_costs_one_full_check(service):
    assert await service.seconds(2) == [True, True]
    service.bus.doubts += 1
    assert await service.seconds(2) == [False, True]


async def test_a_node_that_lives_but_is_not_heard_is_never_trusted(service):
    service.bus.heard.clear()
    assert not any(await service.seconds(30))


async def test_a_dead_node_is_waited_for_while_its_last_commit_may_land(service, server):
    await service.seconds(1)
    service.bus.heard.clear()
    assert await service.seconds(13, alive=()) == [False] * 11 + [True] * 2
    assert await server.db.read(lambda conn: conn.scalars(select(nodes.c.id)).all()) == ["ours"]
    assert await service.seconds(1) == [False]  # it was only frozen


async def test_a_failed_transaction_is_admitted_to_the_others_for_ten_seconds(service, server):
    server.db.failures += 1
    assert await service.seconds(11) == [False] * 10 + [True]
    assert service.bus.losses == 10


async def test_nothing_is_trusted_after_a_pause(service):
    service.clock.now += 5
    assert await service.seconds(2) == [False, True]

"""A reader who asks for the notices after the last one seen misses none."""

import asyncio
from functools import partial

import pytest

from dicehall.storage import before_commit
from dicehall.times import DAY
from tests.support.online import members
from tests.support.races import PostgresLock
from tests.support.wire import eventually


class Reader:
    def __init__(self, player):
        self._player = player
        self._after = 0
        self.seen = []

    async def catch_up(self):
        for notice in (await self._player.get("/v1/me/notices", after=self._after))["notices"]:
            self._after = notice["notice_id"]
            self.seen.append(notice["match"])
        return self.seen


def send(server, to, match, conn):
    server.hall.notices.send(conn, [player.id for player in to], "match_ready", match=match)


async def notify(server, player, match):
    await server.db.write(partial(send, server, [player], match))


async def test_a_notice_that_is_slow_to_commit_is_not_passed_by_a_later_one(nodes):
    ada = await nodes[0].guest()
    reader = Reader(ada)
    async with PostgresLock(nodes[0]) as lock:

        def send_and_stall(conn):
            send(nodes[0], [ada], "slow", conn)
            before_commit(conn, lock.wait, None)

        slow = asyncio.create_task(nodes[0].db.write(send_and_stall))
        await lock.blocked(1)
        quick = asyncio.create_task(notify(nodes[1], ada, "quick"))

        async def went_as_far_as_it_can():
            return quick.done() or await lock.count_blocked() == 2

        await eventually(went_as_far_as_it_can)
        await reader.catch_up()
    await asyncio.gather(slow, quick)
    assert await reader.catch_up() == ["slow", "quick"]


async def test_a_notice_from_a_node_whose_clock_is_behind_still_comes_after(nodes):
    ada = await nodes[0].guest()
    reader = Reader(ada)
    nodes[1].hall.core.now = lambda: nodes[0].clock() - DAY
    for number, node in enumerate(nodes * 2):
        await notify(node, ada, str(number))
        await reader.catch_up()
    assert reader.seen == ["0", "1", "2", "3"]


async def test_transactions_that_notify_two_accounts_in_opposite_orders_do_not_deadlock(nodes):
    ada, bo = await nodes[0].guest(), await nodes[0].guest()
    attempts = []

    def send_both(node, first, second, conn):
        attempts.append(node)
        send(node, [first], "first", conn)
        lock.wait(conn)
        send(node, [second], "second", conn)

    async with PostgresLock(nodes[0]) as lock:
        both = asyncio.gather(
            nodes[0].db.write(partial(send_both, nodes[0], ada, bo)),
            nodes[1].db.write(partial(send_both, nodes[1], bo, ada)),
        )
        await lock.blocked(2)
    await both
    assert len(attempts) == 2
    for player in (ada, bo):
        assert sorted(await Reader(player).catch_up()) == ["first", "second"]


@pytest.mark.both_databases
async def test_notices_of_one_transaction_keep_their_order(server):
    ada, bo = await server.guest(), await server.guest()

    def send_three(conn):
        for to, match in (([ada], "a"), ([ada, bo], "b"), ([ada], "c")):
            send(server, to, match, conn)

    await server.db.write(send_three)
    assert await Reader(ada).catch_up() == ["a", "b", "c"]
    assert await Reader(bo).catch_up() == ["b"]


async def test_a_cursor_still_works_after_its_notice_has_been_forgotten(server):
    [ada] = await members(server, "Ada")
    reader = Reader(ada)
    await notify(server, ada, "old")
    await reader.catch_up()
    await server.pass_time(31 * 86_400)
    assert await Reader(ada).catch_up() == []
    await notify(server, ada, "new")
    assert await reader.catch_up() == ["old", "new"]

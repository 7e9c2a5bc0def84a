"""A node finds each change whose hint was lost, and reads little while none is."""

import asyncio
from contextlib import closing, contextmanager
from unittest.mock import patch

import pytest
from redis import Redis as Client

from dicehall.matches import checks, queries
from tests.support.services import Redis
from tests.support.wire import eventually, quick_move


@pytest.fixture(autouse=True)
def quick_beats(monkeypatch):
    monkeypatch.setattr("dicehall.bus.redis.BEAT_SECONDS", 0.1)
    monkeypatch.setattr("dicehall.bus.beats.SILENT_SECONDS", 0.4)


@pytest.fixture
def read(monkeypatch):
    """The matches of each read that a check makes."""
    reads, read_heads = [], queries.read_heads

    def noting(conn, match_ids):
        reads.append(match_ids)
        return read_heads(conn, match_ids)

    monkeypatch.setattr(queries, "read_heads", noting)
    return reads


def check_of(node):
    """The node's check, which from now on runs only when the test calls it."""
    checker = node.hall.matches.cache.following.checks
    run, checker.run = checker.run, lambda: asyncio.sleep(0)
    return run


class Watched:
    """A match that is played on one node and watched on another, with no sample to fall back on."""

    @classmethod
    async def start(cls, mover, watcher, read, monkeypatch):
        monkeypatch.setattr(checks, "SAMPLE", 0)
        self = cls()
        self.check, self._read = check_of(watcher), read
        self.player = await mover.guest()
        self.match = (await self.player.create())["id"]
        self.socket = await watcher.nobody.socket()
        await self.socket.subscribe(self.match)
        return self

    async def calm(self):
        async def reads_nothing():
            self._read.clear()
            await self.check()
            return not self._read

        await eventually(reads_nothing)

    async def move(self):
        state = await self.player.state(self.match)
        return (await self.player.act(self.match, quick_move(state)))["events"]

    async def finds(self, events):
        assert await self.next_found() == events

    async def next_found(self):
        update = asyncio.ensure_future(self.socket.next("update"))

        async def found():
            await self.check()
            return update.done()

        await eventually(found)
        return update.result()["events"]


@contextmanager
def refusing_to_publish(server):
    with Client.from_url(server.url) as client:
        client.execute_command("ACL SETUSER default -spublish -publish")
        yield
        client.execute_command("ACL SETUSER default +spublish +publish")


@contextmanager
def stopped(server):
    server.stop()
    yield
    server.start()


async def test_each_fault_of_the_bus_is_found_though_the_clocks_differ(
    postgres_url, serve, read, monkeypatch
):
    with closing(Redis()) as server:
        mover, watcher = [await serve(database=postgres_url, bus=server.url) for _ in range(2)]
        mover.hall.core.now = lambda: watcher.clock() - 3_600_000
        watched = await Watched.start(mover, watcher, read, monkeypatch)
        sending, receiving = mover.hall.core.bus, watcher.hall.core.bus._shards
        for fault in (
            lambda: stopped(server),
            lambda: refusing_to_publish(server),
            lambda: patch.object(sending, "_send"),  # dropped, and neither node is told
            lambda: patch.object(receiving, "received"),  # cut in the other direction
        ):
            await watched.calm()
            with fault():
                await watched.finds(await watched.move())


async def test_a_loss_between_two_beats_is_found_when_its_sender_knows_of_it(
    nodes, read, monkeypatch
):
    watched = await Watched.start(*nodes, read, monkeypatch)
    await watched.calm()
    cache = nodes[0].hall.matches.cache
    tell_others = cache.tell_others

    def with_a_full_queue(*change):
        with patch("dicehall.bus.shard._MAX_UNSENT", 0):
            tell_others(*change)

    cache.tell_others = with_a_full_queue
    await watched.finds(await watched.move())


async def test_the_last_commit_of_a_node_that_died_before_it_published_is_found(
    nodes, read, monkeypatch
):
    watched = await Watched.start(*nodes, read, monkeypatch)
    await watched.calm()
    nodes[0].hall.matches.cache.tell_others = lambda *_: None
    events = await watched.move()
    await nodes[0].stop()
    await watched.finds(events)


async def test_a_commit_whose_answer_was_lost_is_found(nodes, read, monkeypatch):
    watched = await Watched.start(*nodes, read, monkeypatch)
    await watched.calm()
    state, db = await watched.player.state(watched.match), nodes[0].db
    run = db._run

    async def losing_the_answer(engine, work):
        result = await run(engine, work)
        if engine in (db._moves, db._lone_moves):
            raise ConnectionResetError
        return result

    with patch.object(db, "_run", losing_the_answer):
        refusal = await watched.player.act_refused(watched.match, quick_move(state))
    assert refusal == (503, "unavailable")
    await watched.finds((await watched.player.events(watched.match))[state["seq"] :])


async def test_a_lone_node_finds_a_commit_that_lands_after_it_gave_up(
    postgres_url, serve, read, monkeypatch
):
    monkeypatch.setattr("dicehall.core.peers.LATE_SECONDS", 600)
    node = await serve(database=postgres_url)
    watched = await Watched.start(node, node, read, monkeypatch)
    await watched.calm()
    state, run, late = await watched.player.state(watched.match), node.db._run, []

    async def giving_up(engine, work):
        if engine not in (node.db._moves, node.db._lone_moves):
            return await run(engine, work)
        late.append((engine, work))
        raise TimeoutError

    with patch.object(node.db, "_run", giving_up):
        refusal = await watched.player.act_refused(watched.match, quick_move(state))
    assert refusal == (503, "unavailable")
    assert (await watched.player.state(watched.match))["seq"] == state["seq"]
    await run(*late[0])
    assert [event["seq"] for event in await watched.next_found()] == [state["seq"] + 1]


async def test_with_no_sign_of_a_loss_a_sample_is_read_and_each_match_has_its_turn(
    nodes, read, monkeypatch
):
    watched = await Watched.start(*nodes, read, monkeypatch)
    others = [(await watched.player.create())["id"] for _ in range(5)]
    for match in others:
        await watched.socket.subscribe(match)
    monkeypatch.setattr(checks, "SAMPLE", 2)
    nodes[0].hall.matches.cache.tell_others = lambda *_: None

    async def one_round():
        read.clear()
        for _ in range(3):
            await watched.check()
        return [len(each) for each in read] == [2, 2, 2]

    await eventually(one_round)
    assert {match for each in read for match in each} == {watched.match, *others}
    await watched.finds(await watched.move())

"""The bus keeps its promises on one server, on one without sharded pub/sub, and on a cluster."""

import signal
from contextlib import closing

import limits
import pytest
from redis import Redis as Client

from dicehall.bus import Answers
from tests.support.services import Redis, free_port
from tests.support.wire import eventually

CHANNELS = [f"table:{number}" for number in range(60)]


@pytest.fixture(scope="module")
def unsharded():
    """A server whose user has only the commands that Redis 6 has."""
    with closing(Redis()) as server, Client.from_url(server.url) as client:
        client.execute_command("ACL SETUSER default -spublish -ssubscribe -sunsubscribe")
        yield server


@pytest.fixture(params=["redis", "unsharded", "cluster"])
def url(request):
    return request.getfixturevalue(request.param).url


async def test_a_node_hears_just_the_channels_that_it_follows(join, url):
    speaker, hearer = await join(url), await join(url)
    await speaker.hear(*CHANNELS)
    await hearer.hear(*CHANNELS[:40], *CHANNELS[:10])
    for channel in CHANNELS[:20]:
        hearer.unfollow(channel)
    for channel in CHANNELS[:20]:
        await hearer.in_effect(channel)
    # The unwanted go first, so on each shard they would arrive before the others.
    for channel in CHANNELS[10:20] + CHANNELS[40:] + CHANNELS[:10] + CHANNELS[20:40]:
        speaker.say(channel, channel)
    wanted = CHANNELS[:10] + CHANNELS[20:40]
    await eventually(lambda: set(wanted) <= set(hearer.heard))
    assert sorted(hearer.heard) == sorted(wanted)
    assert speaker.heard == []


async def test_a_channel_keeps_its_order_and_its_service(join, url):
    speaker, hearer, stranger = await join(url), await join(url), await join(url, "another")
    await hearer.hear("table")
    stranger.say("astray", "table")
    await stranger.close()
    for number in range(300):
        speaker.say(number, "table")
    await speaker.close()
    await eventually(lambda: 299 in hearer.heard)
    assert hearer.heard == list(range(300))


async def test_a_question_is_answered_by_the_other_nodes_that_follow_its_channel(join, url):
    asker, *others = [await join(url) for _ in range(3)]
    for node in others:
        node.answer("who", lambda question, node=node: {"node": node.node, **question})
    assert await asker.ask("who", {}, "table") == Answers([], complete=True)
    for node in (asker, others[0]):
        await node.hear("table")
    answers = await asker.ask("who", {"n": 1}, "table")
    assert answers == Answers([{"node": others[0].node, "n": 1}], complete=True)


async def test_nodes_share_their_counts_of_a_limit(join, url):
    nodes, rate = [await join(url), await join(url)], limits.parse("2/hour")
    for who in "abcdef":
        waits = [await nodes[n % 2].count(rate, "guests", who, 1) for n in range(3)]
        assert waits[:2] == [0, 0]
        assert 3000 < waits[2] <= 3600


async def test_a_loss_that_a_node_admits_makes_the_others_doubt(join, url):
    loser, other = await join(url), await join(url)
    await eventually(lambda: other.hears(loser.node))
    doubts = other.doubts
    loser.admit_loss()
    await eventually(lambda: other.doubts > doubts)


async def test_sharded_pub_sub_is_used_where_the_server_has_it(join, service, redis, unsharded):
    for server, listing in ((redis, "SHARDCHANNELS"), (unsharded, "CHANNELS")):
        await (await join(server.url)).hear("table")
        with Client.from_url(server.url) as client:
            assert client.execute_command("PUBSUB", listing, f"dicehall:{service}:table")


async def test_nothing_waits_for_a_bus_that_is_away(join):
    node = await join(f"redis://127.0.0.1:{free_port()}")
    await node.hear("table")
    assert not node.healthy
    assert await node.ask("who", {}, "table") == Answers([], complete=False)
    assert await node.count(limits.parse("2/hour"), "guests", "a", 1) is None


async def test_subscriptions_are_renewed_after_a_restart_and_the_gap_is_doubted(join):
    with closing(Redis()) as server:
        hearer = await join(server.url)
        await hearer.hear("before")
        server.stop()
        await eventually(lambda: not hearer.healthy)
        await hearer.hear("meanwhile")
        doubts = hearer.doubts
        server.start()
        await eventually(lambda: hearer.healthy)
        assert hearer.doubts > doubts
        speaker = await join(server.url)
        for channel in ("before", "meanwhile"):
            speaker.say(channel, channel)
        await eventually(lambda: hearer.heard == ["before", "meanwhile"])


async def test_a_frozen_server_holds_up_little_and_is_given_up(join, monkeypatch):
    with closing(Redis()) as server:
        node = await join(server.url)
        monkeypatch.setattr("dicehall.bus.redis._WAIT_SECONDS", 0.1)
        monkeypatch.setattr("dicehall.bus.shard._PING_SECONDS", 0.05)
        doubts = node.doubts
        server.process.send_signal(signal.SIGSTOP)
        await node.hear("table")
        assert await node.ask("who", {}, "table") == Answers([], complete=False)
        await eventually(lambda: not node.healthy)
        monkeypatch.setattr("dicehall.bus.shard._PING_SECONDS", 1)
        server.process.send_signal(signal.SIGCONT)
        await eventually(lambda: node.healthy)
        assert node.doubts > doubts


async def test_a_message_that_no_node_sent_is_ignored(join, service, redis):
    speaker, hearer = await join(redis.url), await join(redis.url)
    await hearer.hear("table")
    with Client.from_url(redis.url) as client:
        for data in ("", "x" * 29 + "7", "x" * 29 + "[[], 1]", "x" * 99):
            assert client.execute_command("SPUBLISH", f"dicehall:{service}:table", data) == 1
    speaker.say("after", "table")
    await eventually(lambda: hearer.heard == ["after"])

"""A cluster of three shards serves as the bus, through changes to the cluster."""

import asyncio

import limits

from tests.support.wire import ROLL, eventually

CHANNELS = [f"table:{number}" for number in range(60)]


async def gets_through(speaker, hearer, channels):
    """Say something new on each channel until it has been heard."""
    mark = len(hearer.heard)

    def heard():
        missing = set(channels) - set(hearer.heard[mark:])
        for channel in missing:
            speaker.say(channel, channel)
        return not missing

    await eventually(heard)


async def test_the_channels_are_spread_over_the_shards(join, service, cluster):
    await (await join(cluster.url)).hear(*CHANNELS)
    pattern = f"dicehall:{service}:table:*"
    counts = [len(shard.do("PUBSUB", "SHARDCHANNELS", pattern)) for shard in cluster.shards]
    assert sum(counts) == len(CHANNELS)
    assert all(counts)


async def test_a_channel_follows_its_slot_and_the_move_is_doubted(join, service, cluster):
    speaker, hearer = await join(cluster.url), await join(cluster.url)
    await hearer.hear("table")
    await eventually(lambda: hearer.hears(speaker.node))
    doubts = hearer.doubts
    cluster.move(f"dicehall:{service}:table")
    await gets_through(speaker, hearer, ["table"])
    await eventually(lambda: hearer.doubts > doubts and hearer.hears(speaker.node))


async def test_the_other_shards_go_on_while_one_is_dead(join, service, cluster):
    speaker, hearer = await join(cluster.url), await join(cluster.url)
    await hearer.hear(*CHANNELS)
    dying = cluster.shards[0]
    spared = [each for each in CHANNELS if cluster.owner(f"dicehall:{service}:{each}") is not dying]
    dying.stop()
    try:
        await eventually(lambda: not hearer.healthy)
        assert not hearer.hears(speaker.node)
        await gets_through(speaker, hearer, spared)
    finally:
        await asyncio.to_thread(dying.start)
        await asyncio.to_thread(cluster.wait_until_whole)
    await gets_through(speaker, hearer, CHANNELS)
    await eventually(lambda: hearer.hears(speaker.node))


async def test_a_replica_takes_the_place_of_the_server_that_was_named(join, cluster):
    speaker, hearer = await join(cluster.url), await join(cluster.url)
    await hearer.hear(*CHANNELS)
    rate = limits.parse("1000000/hour")

    async def counted():
        return [await hearer.count(rate, "guests", who, 1) for who in CHANNELS[:20]] == [0] * 20

    assert await counted()
    await asyncio.to_thread(cluster.replace, cluster.shards[0])
    await gets_through(speaker, hearer, CHANNELS)
    await eventually(lambda: hearer.hears(speaker.node))
    await asyncio.to_thread(cluster.wait_until_whole)
    await eventually(counted)


async def test_two_nodes_are_one_service_on_a_cluster(postgres_url, serve, cluster, monkeypatch):
    monkeypatch.setattr("dicehall.bus.counters._TIMEOUT", 60)
    monkeypatch.setattr("dicehall.matches.checks.Checks.run", lambda _: asyncio.sleep(0))
    settings = {"database": postgres_url, "rate_guests": "2/hour"}
    here, there = [await serve(bus=shard.url, **settings) for shard in cluster.shards[:2]]
    match, ada, bo = await here.table()
    assert await there.nobody.refused("POST", "/v1/guests", {}) == (429, "rate_limited")
    hers, his = await ada.socket(), await bo.on(there).socket()
    for socket in (hers, his):
        await socket.subscribe(match)
    await his.next("presence", present=[True, True])
    rolled = await ada.act(match, ROLL)
    assert (await his.next("update"))["events"] == rolled["events"]
    await ada.post(f"/v1/matches/{match}/chat", {"text": "Good luck"})
    await his.next("chat", text="Good luck")

from dicehall.lobby.bots import FORGOTTEN_AFTER
from tests.support.online import every_page, members
from tests.support.wire import eventually


async def online(player):
    found = await every_page(player, "/v1/lobby/bots", "accounts", limit=1)
    return {account["name"] for account in found}


async def shown(player, *names):
    async def is_so():
        return await online(player) == set(names)

    return await eventually(is_so, 10)


async def test_a_bot_is_listed_while_it_has_a_socket_that_may_play(server):
    ada, rollo, tumbler, reader = await members(server, "Ada", "Rollo", "Tumbler", "Reader")
    for bot in (rollo, reader):
        await bot.patch("/v1/me", {"bot": True})
    assert await online(ada) == set()
    first, second = await rollo.socket(), await rollo.socket()
    for player in (ada, tumbler, await reader.with_scopes("read")):
        await player.socket()
    assert await online(ada) == {"Rollo"}
    await tumbler.patch("/v1/me", {"bot": True})
    await first.close()
    assert await shown(ada, "Rollo", "Tumbler")
    await tumbler.put(f"/v1/me/blocks/{ada.id}")
    assert await online(ada) == {"Rollo"}
    await second.close()
    assert await shown(server.nobody, "Tumbler")


async def test_another_nodes_bots_are_listed_until_that_node_falls_silent(nodes):
    (rollo,) = await members(nodes[0], "Rollo")
    await rollo.patch("/v1/me", {"bot": True})
    await rollo.socket()
    await nodes[0].settle()
    assert await shown(nodes[1].nobody, "Rollo")
    await nodes[0].stop()
    await nodes[1].pass_time(FORGOTTEN_AFTER / 1000 + 1)
    assert await online(nodes[1].nobody) == set()

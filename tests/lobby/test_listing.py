import pytest

from tests.support.online import POKER, ban, every_page, guests
from tests.support.wire import OPEN, RESIGN


async def listed(server, **query):
    return await every_page(server.nobody, "/v1/lobby", "matches", limit=2, **query)


async def watcher(server):
    socket = await server.nobody.socket()
    assert (await socket.ask("watch", topic="lobby"))["type"] == "ok"
    return socket


@pytest.mark.both_databases
async def test_the_lobby_lists_public_matches_to_join_and_to_watch_newest_first(server):
    ada, bo = await guests(server, 2)
    games = ["poker_dice", "farkle", "poker_dice", "farkle", "farkle"]
    waiting = [(await ada.create(game, [OPEN], visibility="public"))["id"] for game in games]
    await ada.create("farkle", [OPEN])
    await ada.create("farkle", [OPEN], visibility="private")
    await ada.create("farkle", [{"kind": "invite", "account_id": bo.id}], visibility="public")
    await ada.post("/v1/queue", POKER)
    queued = (await bo.post("/v1/queue", POKER))["match"]

    assert [match["id"] for match in await listed(server)] == waiting[::-1]
    assert [match["id"] for match in await listed(server, game="poker_dice")] == waiting[2::-2]
    assert [match["id"] for match in await listed(server, status="playing")] == [queued]
    for query in ("status=finished", "game=chess", "limit=0"):
        assert await ada.refused("GET", f"/v1/lobby?{query}") == (422, "invalid_request")


@pytest.mark.both_databases
async def test_each_push_is_what_the_list_then_shows(server):
    ada, bo, cy = await guests(server, 3)
    socket = await watcher(server)

    async def pushed():
        push = await socket.next("lobby")
        assert push["match"] == match
        shown = await listed(server) + await listed(server, status="playing")
        assert shown == ([push["summary"]] if push["summary"] else [])
        return push["summary"]

    await ada.create("farkle", [OPEN])  # unlisted, so it is never pushed
    fields = {"visibility": "public", "clock": {"turn_seconds": 90}}
    match = (await ada.create("farkle", [OPEN, OPEN], **fields))["id"]
    assert (await pushed())["clock"] == {"turn_seconds": 90}
    await bo.join(match)
    assert [seat["kind"] for seat in (await pushed())["seats"]] == ["person", "person", "open"]
    await ada.patch("/v1/me", {"name": "Ada"})
    assert (await pushed())["seats"][0]["name"] == "Ada"
    ada.account["name"] = "Ada"
    await ban(server, ada)
    assert await pushed() is None
    await ban(server, ada, False)
    assert (await pushed())["status"] == "waiting"
    await cy.join(match)
    assert (await pushed())["status"] == "playing"
    await ada.act(match, RESIGN), await bo.act(match, RESIGN)
    assert await pushed() is None


async def test_a_waiting_match_leaves_when_its_creator_resigns_not_when_they_disconnect(server):
    ada = await server.guest()
    match = (await ada.create("farkle", [OPEN], visibility="public"))["id"]
    own, socket = await ada.socket(), await watcher(server)
    await own.subscribe(match)
    await own.close()
    await server.settle()
    assert [each["id"] for each in await listed(server)] == [match]
    await ada.act(match, RESIGN)
    assert await socket.next("lobby") == {"type": "lobby", "match": match, "summary": None}
    assert await listed(server) == []
    assert (await socket.ask("watch", topic="lobby:2"))["code"] == "not_found"


async def test_a_watcher_hears_once_of_a_match_made_on_another_node(nodes):
    socket = await watcher(nodes[1])
    ada = await nodes[0].guest()
    match = (await ada.create("farkle", [OPEN], visibility="public"))["id"]
    await ada.act(match, RESIGN)
    assert (await socket.next("lobby"))["summary"]["id"] == match
    assert (await socket.next("lobby"))["summary"] is None

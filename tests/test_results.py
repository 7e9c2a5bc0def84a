"""The list of public results, and its topic."""

import pytest

from tests.support.online import ban
from tests.support.wire import RESIGN, eventually, play_out, start_match

pytestmark = pytest.mark.both_databases


async def listed(server, **query):
    return [each["match"] for each in (await server.nobody.get("/v1/results", **query))["results"]]


async def finished(players, game="farkle", visibility="public"):
    match = await start_match(players, game, visibility=visibility)
    await players[1].act(match, RESIGN)
    return match


async def test_public_matches_are_pushed_and_paged_and_no_others(server):
    players = ada, bo = await server.guest("Ada"), await server.guest("Bo")
    watcher = await server.nobody.socket()
    assert (await watcher.ask("watch", topic="results:x"))["code"] == "not_found"
    await watcher.ask("watch", topic="results")
    await finished(players, visibility="unlisted")
    invitation = [{"kind": "invite", "account_id": bo.id}]
    private = (await ada.create("farkle", invitation, visibility="private"))["id"]
    await bo.join(private)
    await bo.act(private, RESIGN)
    await play_out((await ada.create(visibility="public"))["id"], ada)
    first, second, third = [await finished(players, g) for g in ("farkle", "yatzy", "farkle")]

    page = await server.nobody.get("/v1/results", limit=2)
    assert [each["match"] for each in page["results"]] == [third, second]
    assert await listed(server, cursor=page["next"]) == [first]
    assert await listed(server, game="farkle") == [third, first]
    pushed = [(await watcher.next("result"))["result"] for _ in range(3)]
    assert pushed[:0:-1] == page["results"]
    assert [(seat["name"], seat["total"]) for seat in pushed[0]["seats"]] == [("Ada", 0), ("Bo", 0)]
    assert pushed[0]["winners"] == [0]
    await ban(server, bo)
    assert await listed(server) == []


@pytest.mark.parametrize("visibility", ["public", "unlisted", "private"])
async def test_a_tournaments_matches_are_listed_only_if_it_is_public(server, visibility):
    ada, bo = await server.register("Ada"), await server.guest()
    settings = {"name": "Cup", "game": "farkle", "format": "swiss", "visibility": visibility}
    cup = f"/v1/tournaments/{(await ada.post('/v1/tournaments', settings))['id']}"
    await ada.put(f"{cup}/invitations/{bo.id}")
    for player in (ada, bo):
        await player.post(f"{cup}/entries")
    await ada.post(f"{cup}/start")

    async def made():
        return (await ada.get(f"{cup}/pairings"))["pairings"][0]["matches"]

    (match,) = await eventually(made)
    await bo.act(match, RESIGN)
    results = (await server.nobody.get("/v1/results"))["results"]
    shown = [(each["match"], each["tournament_name"]) for each in results]
    assert shown == ([(match, "Cup")] if visibility == "public" else [])


async def test_a_hall_for_members_shows_no_result_to_others(serve):
    nobody = (await serve(members_only=True)).nobody
    assert await nobody.refused("GET", "/v1/results") == (401, "unauthenticated")
    socket = await nobody.site.connect()
    await socket.send(type="hello")
    await socket.send(type="watch", topic="results")
    assert (await socket.next("error"))["code"] == "unauthenticated"

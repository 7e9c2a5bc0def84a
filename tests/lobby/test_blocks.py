"""A block keeps two accounts apart wherever they could choose each other, whichever made it."""

import pytest

from tests.support.online import guests
from tests.support.wire import OPEN, RESIGN, start_match

FORBIDDEN = (403, "forbidden")


@pytest.fixture(params=["the host blocks", "the visitor blocks"])
def block(request):
    async def make(host, visitor):
        one, other = (host, visitor) if "host" in request.param else (visitor, host)
        await one.put(f"/v1/me/blocks/{other.id}")
        return lambda: one.delete(f"/v1/me/blocks/{other.id}")

    return make


async def listed(player):
    return [match["id"] for match in (await player.get("/v1/lobby"))["matches"]]


def inviting(*players):
    seats = [{"kind": "invite", "account_id": player.id} for player in players]
    return {"game": "farkle", "opponents": seats}


@pytest.mark.both_databases
async def test_a_table_is_neither_listed_nor_pushed_nor_open(server, block):
    ada, bo, cy = await guests(server, 3)
    undo = await block(ada, bo)
    sockets = [await bo.socket(), await cy.socket()]
    for socket in sockets:
        await socket.ask("watch", topic="lobby")
    match = (await ada.create("farkle", [OPEN], visibility="public"))["id"]
    assert [bool((await each.next("lobby"))["summary"]) for each in sockets] == [False, True]
    assert [await listed(each) for each in (ada, bo, cy)] == [[match], [], [match]]
    assert await bo.refused("POST", f"/v1/matches/{match}/join", {}) == FORBIDDEN
    await undo()
    assert await listed(bo) == [match]
    assert (await bo.join(match))["status"] == "playing"


async def test_a_third_players_table_does_not_bring_them_together(server, block):
    ada, bo, cy = await guests(server, 3)
    await block(ada, bo)
    match = (await cy.create("farkle", [OPEN, OPEN], visibility="public"))["id"]
    await ada.join(match)
    assert await listed(bo) == []
    assert await bo.refused("POST", f"/v1/matches/{match}/join", {}) == FORBIDDEN
    assert await cy.refused("POST", "/v1/matches", inviting(ada, bo)) == FORBIDDEN


async def test_there_is_no_invitation_or_rematch_even_if_it_was_offered_before(server, block):
    ada, bo = await guests(server, 2)
    paths = []
    for _ in range(2):
        match = await start_match([ada, bo])
        await ada.act(match, RESIGN)
        paths.append(f"/v1/matches/{match}/rematch")
    await ada.post(paths[0])
    await block(ada, bo)
    assert await ada.refused("POST", "/v1/matches", inviting(bo)) == FORBIDDEN
    for path in paths:
        assert await bo.refused("POST", path, {}) == FORBIDDEN
        assert (await bo.get(path))["refusal"]

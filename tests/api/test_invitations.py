import asyncio

from tests.support.wire import OPEN, RESIGN


def invite(player):
    return [{"kind": "invite", "account_id": player.id}]


async def kinds(player):
    return [notice["kind"] for notice in (await player.get("/v1/me/notices"))["notices"]]


async def test_an_invitation_is_pushed_kept_and_accepted_by_joining(server):
    ada, bo, cy = [await server.guest() for _ in range(3)]
    socket = await bo.socket()
    state = await ada.create("farkle", invite(bo))
    pushed = await socket.next("notice")
    assert (pushed["kind"], pushed["match"], pushed["account_id"]) == (
        "invited",
        state["id"],
        ada.id,
    )
    assert (await bo.get("/v1/me/invitations"))["matches"] == [state]
    assert (await bo.get("/v1/me/matches"))["matches"] == []
    assert await cy.refused("POST", f"/v1/matches/{state['id']}/join", {}) == (409, "match_full")
    assert (await bo.join(state["id"]))["status"] == "playing"
    assert (await bo.get("/v1/me/invitations"))["matches"] == []
    missed = await bo.get("/v1/me/notices", after=pushed["notice_id"])
    assert [notice["kind"] for notice in missed["notices"]] == ["match_ready"] == await kinds(ada)


async def test_declining_or_cancelling_calls_the_match_off_and_tells_the_other(server):
    ada, bo, cy = [await server.guest() for _ in range(3)]
    declined, cancelled = [(await ada.create("farkle", invite(bo)))["id"] for _ in "12"]
    assert await cy.refused("POST", f"/v1/matches/{declined}/decline", {}) == (403, "forbidden")
    state = await bo.post(f"/v1/matches/{declined}/decline")
    assert (state["status"], state["result"]["reason"]) == ("abandoned", "cancelled")
    assert await bo.post(f"/v1/matches/{declined}/decline") == state
    await ada.act(cancelled, RESIGN)
    assert await kinds(ada) == ["invitation_declined"]
    assert await kinds(bo) == ["invited", "invited", "invitation_cancelled"]


async def test_nobody_can_invite_themselves_a_ghost_or_one_who_blocks_them(server):
    ada, bo = await server.guest(), await server.guest()
    await bo.put(f"/v1/me/blocks/{ada.id}")
    assert (await bo.get("/v1/me/blocks"))["accounts"] == [ada.account]
    ghost = [{"kind": "invite", "account_id": "nobody"}]
    for opponents, status in [(invite(ada), 422), (ghost, 404), (invite(bo), 403)]:
        body = {"game": "farkle", "opponents": opponents}
        assert (await ada.refused("POST", "/v1/matches", body))[0] == status
    await bo.delete(f"/v1/me/blocks/{ada.id}")
    assert (await ada.create("farkle", invite(bo)))["status"] == "waiting"


async def test_a_rated_match_seats_no_guest(server):
    ada, guest = await server.register("Ada"), await server.guest()
    body = {"game": "farkle", "opponents": [OPEN], "rated": True}
    assert await guest.refused("POST", "/v1/matches", body) == (403, "forbidden")
    match = (await ada.post("/v1/matches", body))["id"]
    assert await guest.refused("POST", f"/v1/matches/{match}/join", {}) == (403, "forbidden")


async def test_a_rematch_keeps_the_terms_and_the_other_player_starts(server):
    terms = {"options": {"target": 2000}, "clock": {"turn_seconds": 90}}
    match, ada, bo = await server.table("farkle", **terms)
    path = f"/v1/matches/{match}/rematch"
    assert await ada.refused("POST", path, {}) == (409, "conflict")
    await ada.act(match, RESIGN)
    declined = await ada.post(path)
    await bo.post(f"/v1/matches/{declined['id']}/decline")
    assert "rematch_offered" in await kinds(bo)

    offers = await asyncio.gather(ada.post(path), bo.post(path))
    assert offers[0]["id"] == offers[1]["id"] != declined["id"]
    state = await ada.state(offers[0]["id"])
    assert state["seats"][state["turn"]]["account_id"] == bo.id
    assert (state["options"]["target"], state["clock"]) == (2000, terms["clock"])

from functools import partial

import pytest
from sqlalchemy import select

from dicehall.storage.tables import all_tables
from dicehall.storage.tables.online import deletions
from tests.support.online import POKER, WAITING, all_rated, beat, count, guests, members
from tests.support.wire import OPEN, PASSWORD, ROLL, start_match

DELETION = "/v1/me/deletion"
KEY = {"Idempotency-Key": "first"}


def invite(player):
    return {"kind": "invite", "account_id": player.id}


async def tables_holding(server, text):
    def search(conn):
        tables = all_tables().tables.values()
        return {t.name for t in tables if text in str(conn.execute(select(t)).all()).casefold()}

    return await server.db.read(search)


async def test_deletion_needs_the_password_and_frees_the_name(server):
    ada = await server.register("Ada")
    for body in ({}, {"password": "not her password"}):
        assert await ada.refused("POST", DELETION, body) == (403, "forbidden")
    socket, program = await ada.socket(), await ada.with_scopes("play")
    await ada.post(DELETION, {"password": PASSWORD})
    assert await socket.close_code() == 1008
    for caller in (ada, program):
        assert await caller.refused("GET", "/v1/me") == (401, "unauthenticated")
    login = {"name": "Ada", "password": PASSWORD}
    assert await server.nobody.refused("POST", "/v1/logins", login) == (401, "unauthenticated")
    assert await server.nobody.refused("GET", f"/v1/accounts/{ada.id}") == (404, "not_found")
    assert await tables_holding(server, "argon2") == set()
    assert (await server.register("Ada")).id != ada.id


@pytest.mark.both_databases
async def test_nothing_that_names_the_person_is_left_in_any_table(server):
    zed, bo = await guests(server, 2)
    await zed.patch("/v1/me", {"name": "Zedekiah"})
    await zed.post("/v1/me/tokens", {"name": "Zedekiah's laptop", "scopes": ["read"]})
    invitation = {**POKER, "opponents": [invite(zed)]}
    match = (await bo.post("/v1/matches", invitation, headers=KEY))["id"]
    await zed.join(match)
    await zed.post(f"/v1/matches/{match}/chat", {"text": "Zedekiah here"}, headers=KEY)
    cup = await bo.post("/v1/tournaments", {**POKER, "name": "Cup", "format": "swiss"})
    entries = f"/v1/tournaments/{cup['id']}/entries"
    entry = await bo.post(entries, {"name": "Zedekiah Smith"}, headers=KEY)
    await zed.post("/v1/claims", {"code": entry["claim_code"]})
    await bo.post(entries)
    await bo.post(f"/v1/tournaments/{cup['id']}/start")
    await server.settle()
    named = {"accounts", "tokens", "receipts", "chat_messages", "seats", "tournament_entries"}
    assert await tables_holding(server, "zedekiah") >= named

    await zed.post(DELETION)
    assert await tables_holding(server, "zedekiah") == set()
    again = await bo.post("/v1/matches", invitation, headers=KEY)
    assert (again["id"], again["seats"][1]["name"]) == (match, None)
    assert again["seats"][0]["name"] == bo.account["name"]
    assert "Zedekiah" not in str(await bo.get("/v1/me/export"))


async def test_an_earlier_name_and_a_tournament_that_was_left_keep_no_trace(server):
    zed, bo = await server.guest("Zedekiah"), await server.guest()
    cup = {**POKER, "name": "Cup", "format": "swiss"}
    left, kept = [f"/v1/tournaments/{(await bo.post('/v1/tournaments', cup))['id']}" for _ in "ab"]
    await zed.post(f"{kept}/entries")
    entry = await zed.post(f"{left}/entries")
    await zed.delete(f"{left}/entries/{entry['id']}")
    await bo.put(f"{left}/organisers/{zed.id}"), await bo.delete(f"{left}/organisers/{zed.id}")
    await bo.post("/v1/matches", {**POKER, "opponents": [invite(zed)]}, headers=KEY)
    await zed.patch("/v1/me", {"name": "Zed"})
    await zed.post(DELETION)
    assert await tables_holding(server, "zedekiah") == set()


@pytest.mark.both_databases
async def test_every_seat_is_given_up_and_opponents_keep_their_records(server):
    ada, bo, cy = await members(server, "Ada", "Bo", "Cy")
    past = await beat(ada, bo)
    duel, trio = await start_match([ada, bo], rated=True), await start_match([bo, ada, cy])
    await ada.act(duel, ROLL)
    own = (await ada.create("farkle", [OPEN]))["id"]
    joined, invited, accepted = [
        (await bo.create("farkle", [seat, OPEN]))["id"] for seat in (OPEN, invite(ada), invite(ada))
    ]
    await ada.join(joined), await ada.join(accepted), await ada.post("/v1/queue", POKER)
    await server.hall.deletions.delete(ada.id)

    assert (await bo.state(duel))["result"] == {"winners": [1], "reason": "resigned"}
    state = await bo.state(trio)
    assert (state["status"], state["seats"][1]["left"]) == ("playing", True)
    assert {(await bo.state(m))["status"] for m in (own, invited, accepted)} == {"abandoned"}
    assert [seat["kind"] for seat in (await bo.state(joined))["seats"]][1:] == ["open", "open"]
    assert await cy.post("/v1/queue", POKER) == WAITING
    assert (await all_rated(server))[bo.id, "poker_dice"].games == 2
    record = await bo.get(f"/v1/matches/{past}/record")
    assert [seat["name"] for seat in record["seats"]] == [None, "Bo"]


@pytest.mark.both_databases
async def test_a_deletion_cut_short_is_finished_after_a_restart(server):
    match, ada, bo = await server.table()
    await server.hall.core.jobs.close()
    await server.db.write(partial(server.hall.deletions.erase, ada.id))
    assert (await bo.state(match))["status"] == "playing"
    await server.restart()
    await server.settle()
    assert (await bo.state(match))["result"]["winners"] == [1]
    await server.pass_time(61)
    assert await count(server, deletions) == 0


async def test_another_node_drops_the_name_and_the_sockets(nodes):
    match, ada, bo = await nodes[0].table()
    own, opponent = await ada.on(nodes[1]).socket(), await bo.on(nodes[1]).socket()
    await opponent.subscribe(match)
    await ada.post(DELETION)
    assert await own.close_code() == 1008
    while (state := (await opponent.next("update"))["state"])["status"] == "playing":
        pass
    assert (state["result"]["winners"], state["seats"][0]["name"]) == ([1], None)

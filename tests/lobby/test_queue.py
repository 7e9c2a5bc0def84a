import pytest
from sqlalchemy import update

from dicehall.lobby import entries
from dicehall.storage.tables.online import queue_entries, ratings
from tests.support.online import (
    IDLE,
    POKER,
    WAITING,
    all_rated,
    ban,
    beat,
    count,
    guests,
    members,
    notices_of,
)
from tests.support.wire import RESIGN

pytestmark = pytest.mark.both_databases

QUEUE = "/v1/queue"


async def test_two_who_queue_meet_at_once_and_are_matched_until_the_match_ends(server):
    ada, bo = await guests(server, 2)
    socket = await ada.socket()
    assert await ada.get(QUEUE) == IDLE
    assert await ada.post(QUEUE, POKER) == WAITING
    matched = await bo.post(QUEUE, POKER)
    assert matched["status"] == "matched"
    assert (await socket.next("notice", kind="match_ready"))["match"] == matched["match"]
    state = await server.nobody.state(matched["match"])
    assert {seat["account_id"] for seat in state["seats"]} == {ada.id, bo.id}
    assert (state["status"], state["visibility"], state["rated"]) == ("playing", "public", False)
    assert state["clock"] == {"turn_seconds": 60}

    assert await ada.delete(QUEUE) == await ada.get(QUEUE) == matched
    assert await ada.post(QUEUE, {"game": "farkle"}) == matched
    await ada.act(matched["match"], RESIGN)
    assert await ada.get(QUEUE) == await bo.delete(QUEUE) == IDLE
    assert await ada.post(QUEUE, POKER) == WAITING
    await server.settle()
    assert await count(server, queue_entries) == 1


async def test_only_the_same_game_options_and_rating_choice_meet(server):
    ada, bo, cy, di = await members(server, "Ada", "Bo", "Cy", "Di")
    assert await ada.post(QUEUE, POKER) == WAITING
    assert await bo.post(QUEUE, {**POKER, "rated": True}) == WAITING
    assert await cy.post(QUEUE, {"game": "farkle"}) == WAITING
    assert await di.post(QUEUE, {"game": "farkle", "options": {"target": 2000}}) == WAITING

    replaced = await ada.post(QUEUE, {"game": "farkle", "options": {"entry": 500}})
    assert (replaced["status"], await cy.get(QUEUE)) == ("matched", replaced)
    rated = await di.post(QUEUE, {**POKER, "rated": True})
    assert (await bo.state(rated["match"]))["rated"]


async def test_a_refused_entry_leaves_the_earlier_one(serve):
    server = await serve(max_open_matches=1)
    ada = await server.guest()
    await ada.post(QUEUE, POKER)
    assert await ada.refused("POST", QUEUE, {**POKER, "rated": True}) == (403, "forbidden")
    for body in ({"game": "chess"}, {**POKER, "options": {"target": 1000}}, {**POKER, "rated": 1}):
        assert await ada.refused("POST", QUEUE, body) == (422, "invalid_request")
    await ada.create()
    assert await ada.refused("POST", QUEUE, POKER) == (429, "rate_limited")
    assert await ada.get(QUEUE) == WAITING


async def test_distant_ratings_meet_only_after_waiting_and_asking_again_keeps_the_wait(server):
    ada, bo = await members(server, "Ada", "Bo")
    await beat(ada, bo)
    await all_rated(server)
    stronger = update(ratings).where(ratings.c.account_id == ada.id).values(rating=2600)
    await server.db.write(lambda conn: conn.execute(stronger).close())
    await ada.socket(), await bo.socket()
    assert await ada.post(QUEUE, POKER) == await bo.post(QUEUE, POKER) == WAITING
    await server.pass_time(24)
    assert await ada.post(QUEUE, POKER) == await bo.post(QUEUE, POKER) == WAITING
    await server.pass_time(25)
    assert (await ada.get(QUEUE))["status"] == "matched"


async def test_blocked_and_banned_accounts_are_not_met(server):
    ada, bo, cy, di = await guests(server, 4)
    await cy.post(QUEUE, POKER)
    await ban(server, cy)
    await bo.put(f"/v1/me/blocks/{ada.id}")
    assert await ada.post(QUEUE, POKER) == await bo.post(QUEUE, POKER) == WAITING
    assert await di.post(QUEUE, POKER) == await ada.get(QUEUE) != WAITING


async def test_an_entry_lapses_after_30_seconds_with_neither_a_socket_nor_a_look(server):
    silent, looking, connected = players = await guests(server, 3)
    await connected.socket()
    for target, player in enumerate(players, 1):
        await player.post(QUEUE, {"game": "farkle", "options": {"target": target * 1000}})
    await server.pass_time(16)
    assert await count(server, queue_entries) == 3
    await looking.get(QUEUE)
    await server.pass_time(15)
    assert [await player.get(QUEUE) for player in players] == [IDLE, WAITING, WAITING]
    assert [len(await notices_of(player, "queue_dropped")) for player in players] == [1, 0, 0]
    assert await silent.delete(QUEUE) == IDLE


async def test_someone_who_went_while_the_server_was_down_is_not_paired(server):
    ada, bo = await guests(server, 2)
    await ada.post(QUEUE, POKER)
    await server.restart(down_for=31)
    assert await bo.post(QUEUE, POKER) == WAITING


@pytest.mark.parametrize("change", ["leaves", "asks for another game"])
async def test_a_pair_is_not_seated_if_one_has_changed_its_mind(server, change):
    ada, bo = await guests(server, 2)
    await ada.put(f"/v1/me/blocks/{bo.id}")  # keeps the real sweep from pairing them
    await ada.post(QUEUE, POKER), await bo.post(QUEUE, POKER)
    pair = (await server.db.read(entries.waiting)).seekers
    assert await server.db.write(lambda conn: entries.claim(conn, pair))
    await (bo.delete(QUEUE) if change == "leaves" else bo.post(QUEUE, {"game": "farkle"}))
    assert not await server.db.write(lambda conn: entries.claim(conn, pair))

"""Running totals agree with the matches that they sum."""

import asyncio
from importlib import import_module

import pytest
from sqlalchemy import delete, update

from dicehall.matches import totals
from dicehall.storage.tables.totals import account_totals
from tests.support.online import all_rated, members
from tests.support.practice import play_badly
from tests.support.wire import RESIGN, ROLL, play_out, start_match


async def differences(server):
    return await server.db.read(lambda conn: list(totals.differences(conn)))


@pytest.mark.both_databases
async def test_totals_equal_a_recount_and_what_the_migration_fills_in(server):
    ada, bo = await members(server, "Ada", "Bo")
    invitation = [{"kind": "invite", "account_id": bo.id}]
    for visibility in ("public", "unlisted", "private"):
        for rated, loser in ((True, bo), (False, ada)):
            fields = {"visibility": visibility, "rated": rated, "first_seat": 0}
            await bo.join(match := (await ada.create("poker_dice", invitation, **fields))["id"])
            await ada.act(match, ROLL)
            await loser.act(match, RESIGN)
    solo = await play_out((await ada.create(visibility="public"))["id"], ada)
    await all_rated(server)
    profile = await bo.get(f"/v1/accounts/{ada.id}")
    figures = {"played": 7, "wins": 3, "best_total": solo["seats"][0]["total"]}
    assert profile["stats"]["poker_dice"].items() >= figures.items()
    assert (profile["hidden_matches"], profile["hidden_rated_matches"]) == (3, 1)
    assert await ada.get("/v1/me/stats", since="2000-01-01T00:00:00Z") == profile["stats"]
    assert await differences(server) == []

    migration = import_module("dicehall_migrations.versions.0012_getting_better")
    await server.db.write(lambda conn: conn.execute(delete(account_totals)).close())
    await server.db.write(lambda conn: conn.exec_driver_sql(migration.FILL_TOTALS).close())
    assert await bo.get(f"/v1/accounts/{ada.id}") == profile

    wrong = update(account_totals).where(account_totals.c.account_id == ada.id).values(wins=9)
    await server.db.write(lambda conn: conn.execute(wrong).close())
    assert await differences(server) == [
        f"Account {ada.id}, poker_dice: wins is 9, and the matches give 3."
    ]
    await server.db.write(totals.rebuild)
    assert await differences(server) == []


async def test_an_attempt_counts_only_once_its_deal_has_closed(server):
    ada, bo = await server.guest(), await server.guest()
    deal = f"/v1/deals/{(await ada.post('/v1/deals', {'game': 'poker_dice'}))['id']}"
    blank = await bo.get(f"/v1/accounts/{ada.id}")
    match = await play_badly(ada, state=await ada.post(f"{deal}/attempts"))
    await ada.post("/v1/me/reviews")
    assert {each["match"] for each in (await ada.get("/v1/me/practice"))["positions"]} == {match}
    assert await bo.get(f"/v1/accounts/{ada.id}") == blank
    assert await ada.get("/v1/me/stats", since="2000-01-01T00:00:00Z") == blank["stats"]
    assert await bo.refused("POST", "/v1/me/reviews", {"match": match}) == (404, "not_found")

    await ada.post(f"{deal}/close")
    await server.settle()
    assert (await bo.get(f"/v1/accounts/{ada.id}"))["stats"]["poker_dice"]["played"] == 1
    assert await differences(server) == []


async def test_matches_that_two_nodes_race_to_end_count_once(nodes):
    first, second = nodes
    ada, bo = await first.guest(), await first.guest()
    played = [await start_match([ada, bo] if n % 2 else [bo, ada]) for n in range(8)]
    await asyncio.gather(
        *(
            player.request("POST", f"/v1/matches/{match}/actions", {"action": RESIGN})
            for match in played
            for player in (ada, bo.on(second))
        )
    )
    figures = [(await player.get("/v1/me/stats"))["poker_dice"] for player in (ada, bo)]
    assert [each["played"] for each in figures] == [8, 8]
    assert sum(each["wins"] for each in figures) == 8
    assert await differences(first) == []

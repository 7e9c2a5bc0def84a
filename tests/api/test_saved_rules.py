import asyncio

import pytest

from dicehall import saved_rules

pytestmark = pytest.mark.both_databases

PATH = "/v1/me/rules"


def rules(name, game="farkle", **options):
    return {"game": game, "name": name, "options": options}


async def test_saved_rules_are_their_owners_alone_and_start_a_match(server):
    ada, bo = await server.guest(), await server.guest()
    saved = await ada.put(PATH, rules("<b>Gran's</b>", target=5000))
    assert (await ada.get(PATH), await bo.get(PATH)) == ({"rules": [saved]}, {"rules": []})
    match = await ada.create("farkle", options=saved["options"])
    assert (saved["name"], match["options"]["target"]) == ("<b>Gran's</b>", 5000)
    assert (await bo.request("DELETE", f"{PATH}/{saved['id']}")).status_code == 404
    await ada.delete(f"{PATH}/{saved['id']}")
    assert await ada.get(PATH) == {"rules": []}


async def test_a_name_that_is_saved_again_replaces_its_rules_in_that_game_only(server):
    ada = await server.guest()
    first = await ada.put(PATH, rules("club", target=5000))
    other = await ada.put(PATH, rules("club", "poker_dice"))
    again = await ada.put(PATH, rules("Club", target=2000))
    assert (again["id"], again["name"], again["options"]["target"]) == (first["id"], "Club", 2000)
    refused = await ada.request("PUT", PATH, rules("Club", target=7))
    assert (refused.status_code, refused.json()["detail"][:15]) == (422, "options.target:")
    assert await ada.get(PATH) == {"rules": [again, other]}


async def test_saves_that_race_stop_at_the_limit_and_replacing_still_works(server, monkeypatch):
    monkeypatch.setattr(saved_rules, "MAX_SAVED_RULES", 3)
    ada = await server.guest()
    answers = await asyncio.gather(*(ada.request("PUT", PATH, rules(name)) for name in "abcdef"))
    assert sorted(answer.status_code for answer in answers) == [200] * 3 + [409] * 3
    kept = (await ada.get(PATH))["rules"][0]
    assert (await ada.put(PATH, rules(kept["name"], target=2000)))["id"] == kept["id"]


async def test_saved_rules_are_exported_and_go_with_the_account(server):
    ada = await server.guest()
    saved = await ada.put(PATH, rules("Club"))
    assert (await ada.get("/v1/me/export"))["saved_rules"] == [saved]
    await ada.post("/v1/me/deletion", {})
    assert await server.hall.core.db.read(lambda conn: saved_rules.all_of(conn, ada.id)) == []

import pytest

from dicehall.api.routes.privacy import Export
from tests.support.online import all_rated, beat, every_page, members

pytestmark = pytest.mark.both_databases


async def test_the_export_holds_all_of_an_accounts_data_and_no_secret(server):
    ada, bo = await members(server, "Ada", "Bo")
    token = await ada.with_scopes("read")
    poker, farkle = await beat(ada, bo), await beat(bo, ada, "farkle")
    for _ in range(20):  # more than one batch
        live = await ada.create()
    for player, text in ((ada, "well played"), (bo, "thanks")):
        await player.post(f"/v1/matches/{poker}/chat", {"text": text})
    await ada.put(f"/v1/me/blocks/{bo.id}")
    await ada.post("/v1/tournaments", {"name": "Cup", "game": "farkle", "format": "swiss"})
    await all_rated(server)

    response = await ada.request("GET", "/v1/me/export")
    export = response.json()
    assert set(export) == Export.model_validate(export).model_fields_set
    assert export["account"] == await ada.get("/v1/me")
    logs = [match.pop("events") for match in export["matches"]]
    assert export["matches"] == await every_page(ada, "/v1/me/matches", "matches")
    assert (len(logs), logs[-1]) == (22, await ada.events(poker))
    changes = [(change["game"], change["match"]) for change in export["rating_history"]]
    assert changes == [("poker_dice", poker), ("farkle", farkle)]
    assert [line["text"] for line in export["chat"]] == ["well played"]
    assert export["notices"] == (await ada.get("/v1/me/notices"))["notices"] != []
    assert [other["name"] for other in export["blocks"]] == ["Bo"]
    assert [each["tournament"]["name"] for each in export["tournaments"]] == ["Cup"]
    assert (len(export["roster"]), len(export["tokens"]), len(export["ratings"])) == (13, 1, 2)
    secret = (await server.hall.matches.view(live["id"], None)).setup.secret.hex()
    assert not any(each in response.text for each in (secret, ada.token, token.token))


async def test_a_new_guests_export_is_whole(server):
    export = Export.model_validate(await (await server.guest()).get("/v1/me/export"))
    assert export.matches == export.chat == export.rating_history == []

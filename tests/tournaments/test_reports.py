"""Players report their results, and the organiser settles disagreements."""

import asyncio

import pytest

from tests.support.tournaments import Cup

pytestmark = pytest.mark.both_databases


async def reporting(server, format="swiss", names="ABCD", **settings):
    settings = {"online": False, "reporting": "players", **settings}
    return await Cup.online(server, format, names, **settings)


async def report(cup, name, pairing, **totals):
    body = {"totals": {cup.ids[each]: total for each, total in totals.items()}}
    path = f"{cup.path}/pairings/{pairing['id']}/report"
    return await cup.players[name].request("PUT", path, body)


async def kinds(player):
    return [notice["kind"] for notice in (await player.get("/v1/me/notices"))["notices"]]


async def test_a_result_stands_once_another_player_reports_the_same(server):
    cup = await reporting(server, "tables", table_size=4, rounds=2)
    pairing, totals = await cup.pairing("A"), {"A": 900, "B": 700, "C": 500, "D": 0}
    for _ in range(2):
        waiting = (await report(cup, "A", pairing, **totals)).json()
        assert (waiting["result"], waiting["disputed"]) == (None, False)
    seen = (await cup.players["C"].get(f"{cup.path}/me"))["pairing"]["reports"]
    assert [(said["entry_id"], said["winners"]) for said in seen] == [
        (cup.ids["A"], [cup.ids["A"]])
    ]
    assert await kinds(cup.players["C"]) == ["result_reported"]

    answers = await asyncio.gather(*(report(cup, name, pairing, **totals) for name in "BCD"))
    assert {answer.json()["result"]["source"] for answer in answers} == {"players"}
    assert (await cup.state())["round"] == 2
    assert [line["action"] for line in await cup.all("audit")].count("result_reported") == 1
    assert (await report(cup, "D", pairing, **totals | {"D": 9999})).status_code == 409


async def test_a_disagreement_goes_to_the_organiser_whose_word_is_final(server):
    cup = await reporting(server)
    pairing = await cup.pairing("A")
    await report(cup, "A", pairing, A=900, C=700)
    disputed = (await report(cup, "C", pairing, A=700, C=900)).json()
    assert (disputed["result"], disputed["disputed"]) == (None, True)
    assert await kinds(cup.organiser) == ["result_disputed"]
    assert "“C” says: “A” lost with 700" in (await cup.all("audit"))[0]["text"]

    settled = await cup.result(totals={"A": 800, "C": 800})
    assert (settled["reports"], settled["disputed"]) == ([], False)
    for name in "AC":
        assert (await report(cup, name, pairing, A=900, C=700)).status_code == 409
    assert (await cup.points())["A"] == 0.5


async def test_a_slip_is_mended_by_reporting_again_or_taking_the_report_back(server):
    cup = await reporting(server)
    pairing = await cup.pairing("A")
    await report(cup, "A", pairing, A=900, C=700)
    await cup.players["A"].delete(f"{cup.path}/pairings/{pairing['id']}/report")
    assert (await report(cup, "C", pairing, A=900, C=700)).json()["result"] is None
    assert (await report(cup, "A", pairing, A=90, C=700)).json()["disputed"]
    assert (await report(cup, "A", pairing, A=900, C=700)).json()["status"] == "decided"


async def test_only_the_players_of_an_open_pairing_report_and_only_if_allowed(server):
    cup = await reporting(server, "round_robin")
    now, later = await cup.pairing("A", 1), await cup.pairing("A", 2)
    totals = dict.fromkeys(now["names"], 5)
    outsider = min(set("ABCD") - set(totals))
    assert (await report(cup, outsider, now, **totals)).status_code == 403
    assert (await report(cup, "A", now, A=5)).status_code == 422
    assert (await report(cup, "A", later, **dict.fromkeys(later["names"], 5))).status_code == 409
    await cup.organiser.patch(cup.path, {"reporting": "organisers"})
    assert (await report(cup, "A", now, **totals)).status_code == 403

"""Tournaments that are played online."""

import asyncio

import pytest
from sqlalchemy import func, select

from dicehall.storage.tables.matches import matches
from dicehall.storage.tables.service import outbox
from tests.support.tournaments import Cup
from tests.support.wire import RESIGN, ROLL, eventually, play_out

pytestmark = pytest.mark.both_databases


async def rows_in(server, table):
    return await server.db.read(lambda conn: conn.scalar(select(func.count()).select_from(table)))


async def decided(cup, name, round):
    async def result():
        return (await cup.pairing(name, round))["result"]

    return await eventually(result)


async def test_players_are_told_of_their_match_and_its_result_flows_in(server):
    cup = await Cup.online(server, "swiss", "AB", start=False)
    socket = await cup.players["B"].socket()
    await cup.post("start")
    notice = await socket.next("notice", kind="match_ready", tournament=cup.id)
    last = await play_out(notice["match"], *cup.players.values())
    await cup.reaches(status="finished")
    result = (await cup.pairing("A"))["result"]
    assert result["winners"] == [cup.ids["AB"[seat]] for seat in last["result"]["winners"]]
    assert [result["totals"][cup.ids[name]] for name in "AB"] == [s["total"] for s in last["seats"]]


async def test_starting_twice_makes_one_match_for_each_pairing(server):
    cup = await Cup.online(server, "swiss", "ABCD", start=False)
    await asyncio.gather(*(cup.post("start") for _ in range(3)))
    assert [len(pairing["matches"]) for pairing in await cup.all("pairings")] == [1, 1]
    assert await rows_in(server, matches) == 2


async def test_in_a_best_of_three_byes_need_no_games_and_the_start_alternates(server):
    cup = await Cup.online(server, "single_elimination", "ABC", best_of=3)
    starters = []
    for loser in "BCB":
        match = await cup.match(loser)
        state = await server.nobody.state(match)
        starters.append(state["seats"][state["turn"]]["name"])
        await cup.players[loser].act(match, RESIGN)
    assert starters == ["B", "C", "B"]
    assert (await decided(cup, "B", 1))["winners"] == [cup.ids["C"]]
    assert (await cup.pairing("A", 1))["matches"] == []


async def test_a_drawn_knockout_match_is_followed_by_another(server):
    cup = await Cup.online(server, "single_elimination", "AB", game="poker_dice", options={})
    drawn = await cup.match("A")
    await server.hall.matches.rule(drawn, [0, 1])
    again = await cup.match("A")
    assert (await cup.pairing("A"))["matches"] == [drawn, again]
    await cup.players["A"].act(again, RESIGN)
    await cup.reaches(status="finished")
    assert await cup.ranks() == [(1, "B"), (2, "A")]


async def test_when_neither_turns_up_both_forfeit_and_the_bracket_passes_a_bye_on(server):
    cup = await Cup.online(server, "single_elimination", "ABCD", grace_seconds=7 * 86_400)
    await cup.players["B"].state(await cup.match("B"))
    await server.pass_time(6 * 86_400)
    assert len(await cup.open()) == 2
    await server.pass_time(86_401)
    await cup.reaches(status="finished")
    assert (await cup.pairing("A"))["result"]["forfeits"] == [cup.ids["A"], cup.ids["D"]]
    assert (await cup.pairing("B", 1))["result"]["forfeits"] == [cup.ids["C"]]
    assert (await cup.pairing("B", 2))["bye"] == "pairing"


async def test_two_no_shows_withdraw_an_entry(server):
    cup = await Cup.online(server, "swiss", "A", start=False, rounds=3)
    await cup.post("entries/bots", level="casual", count=3)
    await cup.post("start")
    for round in (1, 2):
        await cup.reaches(round=round)
        await cup.match("A")
        await server.pass_time(601)
    await cup.reaches(status="finished")
    assert (await cup.organiser.get(cup.entry("A")))["left_because"] == "no_shows"
    assert (await cup.pairing("A"))["round"] == 2


async def test_a_pause_holds_back_no_shows_and_the_next_round(server):
    cup = await Cup.online(server, "swiss", "ABCD")
    await cup.post("pause")
    await server.pass_time(3600)
    for loser in "CD":
        await cup.players[loser].act(await cup.match(loser), RESIGN)
        assert (await decided(cup, loser, 1))["forfeits"] == []
    assert (await cup.post("pause"))["round"] == 1
    assert (await cup.post("resume"))["round"] == 2
    await cup.post("pause")
    await cup.post("resume")
    await server.pass_time(601)
    await cup.reaches(status="finished")


async def test_an_entered_result_stops_the_match_and_stands(server):
    cup = await Cup.online(server, "swiss", "ABCD")
    match = await cup.match("C")
    await cup.result("C")
    assert (await server.nobody.state(match))["result"] == {"winners": [1], "reason": "ruling"}
    await server.settle()
    assert (await cup.pairing("C"))["result"]["source"] == "organiser"


async def test_a_bracket_is_rerouted_only_until_the_next_match_has_begun(server):
    cup = await Cup.online(server, "single_elimination", "ABCD")
    await cup.finish_round()
    mistaken = await cup.match("A")
    await cup.result("D", round=1, reason="Misread")
    assert (await server.nobody.state(mistaken))["status"] == "abandoned"
    await cup.players["D"].act(await cup.match("D"), ROLL)
    refused = await cup.attempt(await cup.pairing("A"), "A", reason="Or not")
    assert (refused.status_code, "(D v B)" in refused.json()["detail"]) == (409, True)
    assert (await cup.refusal("POST", "undo"))[0] == 409


async def test_a_table_plays_on_without_one_who_withdraws(server):
    cup = await Cup.online(server, "tables", "ABC", rounds=1)
    match = await cup.match("A")
    await cup.players["A"].delete(cup.entry("A"))
    await play_out(match, cup.players["B"], cup.players["C"])
    await cup.reaches(status="finished")
    assert (await cup.ranks())[-1] == (3, "A")


async def test_cancelling_stops_the_matches_and_tells_the_players(server):
    cup = await Cup.online(server, "swiss", "AB")
    match, socket = await cup.match("A"), await cup.players["A"].socket()
    assert (await cup.post("cancel", reason="Flood"))["note"] == "Flood"
    assert (await server.nobody.state(match))["status"] == "abandoned"
    await socket.next("notice", kind="tournament_cancelled")
    assert (await cup.refusal("POST", "start"))[0] == 409


async def test_whoever_opens_a_claim_link_plays_as_its_entry_until_it_is_reissued(server):
    cup = await Cup.new(server)
    await cup.add("Ada", "Bo")
    await cup.post("start")
    (match,) = (await cup.pairing("Ada"))["matches"]
    phone, laptop = await server.guest(), await server.guest()
    code = {"code": cup.codes["Ada"]}
    assert code["code"] not in str([await cup.all("entries"), await cup.all("audit")])
    assert (await server.nobody.post("/v1/claims/preview", code))["entry"]["name"] == "Ada"

    await phone.post("/v1/claims", code)
    assert (await phone.act(match, ROLL))["state"]["seats"][0]["name"] == "Ada"
    assert await phone.refused("POST", "/v1/claims", {"code": cup.codes["Bo"]}) == (409, "conflict")
    await laptop.post("/v1/claims", code)
    assert await phone.act_refused(match, RESIGN) == (403, "forbidden")

    fresh = await cup.organiser.post(f"{cup.entry('Ada')}/claim-link")
    assert fresh["claim_url"] == f"{server.url}/claim#{fresh['claim_code']}"
    assert await laptop.act_refused(match, RESIGN) == (403, "forbidden")
    assert await laptop.refused("POST", "/v1/claims", code) == (404, "not_found")
    await phone.post("/v1/claims", {"code": fresh["claim_code"]})
    assert [entry["name"] for entry in (await cup.post("claim-links"))["entries"]] == ["Bo"]


async def test_a_result_is_counted_once_when_the_server_stops_before_counting_it(server):
    cup = await Cup.online(server, "swiss", "AB", best_of=3)
    match = await cup.match("A")
    await server.hall.core.jobs.close()  # as if it died right after the commit
    await cup.players["B"].act(match, RESIGN)
    assert await rows_in(server, outbox) == 1
    for _ in range(2):
        await server.restart()
        await server.settle()
    await cup.match("A")
    pairing = await cup.pairing("A")
    assert (pairing["match_wins"][cup.ids["A"]], len(pairing["matches"])) == (1, 2)


async def test_a_no_show_at_a_table_forfeits_while_the_others_play(server):
    cup = await Cup.online(server, "tables", "ABC", rounds=1)
    match = await cup.match("A")
    for name in "BC":
        await cup.players[name].state(match)
    await server.pass_time(601)
    await play_out(match, cup.players["B"], cup.players["C"])
    await cup.reaches(status="finished")
    assert (await cup.pairing("A"))["result"]["forfeits"] == [cup.ids["A"]]
    assert (await cup.points())["A"] == 0

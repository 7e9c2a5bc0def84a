"""Rounds and results at real tables, where the organiser enters everything."""

import asyncio

import pytest

from tests.support.tournaments import Cup

pytestmark = pytest.mark.both_databases

FORMATS = ["swiss", "round_robin", "single_elimination", "double_elimination", "tables"]


async def test_every_format_runs_to_its_end_on_its_defaults(server):
    for format in FORMATS:
        cup = await Cup.offline(server, format, "ABCDE")
        while await cup.open():
            await cup.finish_round()
        state = await cup.state()
        assert (state["status"], state["round"]) == ("finished", state["rounds"])
        assert (await cup.ranks())[0] == (1, "A")
        assert not any(pairing["matches"] for pairing in await cup.all("pairings"))


async def test_in_an_odd_swiss_the_bye_scores_a_win_and_goes_round(server):
    cup = await Cup.offline(server, "swiss", "ABC", rounds=3)
    assert await cup.points() == {"A": 0, "B": 0, "C": 1}
    for _ in range(3):
        await cup.finish_round()
    byes = [p for p in await cup.all("pairings") if p["bye"]]
    assert [(p["names"], p["table"]) for p in byes] == [(["C"], None), (["B"], None), (["A"], None)]


async def test_too_many_rounds_are_refused_at_the_start_with_the_most_that_fit(server):
    cup = await Cup.offline(server, "swiss", "ABCD", start=False, rounds=4)
    status, detail = await cup.refusal("POST", "start")
    assert (status, "at most 3 rounds" in detail) == (409, True)
    await cup.organiser.patch(cup.path, {"rounds": 3})
    assert (await cup.post("start"))["round"] == 1


async def test_a_rematch_that_withdrawals_force_is_stated(server):
    cup = await Cup.offline(server, "swiss", "ABCD", rounds=3)
    for name in "BD":
        await cup.organiser.delete(cup.entry(name))
    await cup.result("A")
    assert (await cup.pairing("A"))["rematch"]
    assert "rematches" in (await cup.state())["note"]


@pytest.mark.parametrize("leaving", ["ABCDE", "BCDE"])
async def test_it_ends_cleanly_when_all_or_all_but_one_withdraw(server, leaving):
    for format in FORMATS:
        cup = await Cup.offline(server, format, "ABCDE")
        await cup.post("pause")
        for name in leaving:
            await cup.organiser.delete(cup.entry(name))
        assert (await cup.post("resume"))["status"] == "finished"
        assert all(pairing["result"] for pairing in await cup.all("pairings"))
        assert len(await cup.ranks()) == 5


async def test_two_results_that_finish_a_round_at_once_bring_one_next_round(server):
    cup = await Cup.offline(server, "swiss", "ABCD", rounds=3)
    await asyncio.gather(cup.result("A", round=1), cup.result("B", round=1))
    assert [p["round"] for p in await cup.all("pairings")] == [1, 1, 2, 2]


async def test_a_correction_needs_a_reason_moves_the_standings_and_is_audited(server):
    cup = await Cup.offline(server, "swiss", "ABCD", rounds=2)
    pairing = await cup.result(totals={"A": 900, "C": 400})
    await cup.result("B")
    assert (await cup.attempt(pairing, totals={"A": 900, "C": 400})).status_code == 200
    assert (await cup.attempt(pairing, "C")).status_code == 422
    await cup.result("C", round=1, reason="Swapped cards")
    assert await cup.points() == {"A": 0, "B": 1, "C": 1, "D": 0}
    line = (await cup.all("audit"))[0]
    assert (line["action"], line["reason"]) == ("result_corrected", "Swapped cards")
    assert (line["before"]["winners"], line["after"]["winners"]) == ([cup.ids["A"]], [cup.ids["C"]])
    assert line["account_id"] == cup.organiser.id
    assert len(await cup.all("audit", limit=1)) == line["seq"]


async def test_a_result_that_makes_no_sense_is_refused(server):
    cup = await Cup.offline(server, "single_elimination", "ABC")
    pairing = await cup.pairing("B")
    for wrong in [
        {},
        {"winners": "A"},
        {"winners": "BC"},
        {"winners": "B", "forfeits": "B"},
        {"totals": {"B": 5}},
        {"totals": {"B": 5, "C": 5}},
    ]:
        assert (await cup.attempt(pairing, **wrong)).status_code == 422, wrong
    assert (await cup.attempt(await cup.pairing("A"), forfeits="A", reason="x")).status_code == 409
    assert (await cup.pairing("B"))["result"] is None


async def test_a_bracket_is_rerouted_until_the_next_pairing_has_a_result(server):
    cup = await Cup.offline(server, "single_elimination", "ABCDEFGH")
    assert await cup.names(1) == ["AH", "DE", "BG", "CF"]
    await cup.finish_round()
    await cup.result("H", round=1, reason="Misread")
    assert await cup.names(2) == ["HD", "BC"]
    await cup.result("D")
    refused = await cup.attempt(await cup.pairing("A"), "A", reason="Misread again")
    assert refused.status_code == 409
    assert "round 2, table 1 (H v D)" in refused.json()["detail"]
    assert (await cup.pairing("A"))["result"]["winners"] == [cup.ids["H"]]


async def test_a_corrected_grand_final_reopens_the_event_for_a_deciding_one(server):
    cup = await Cup.offline(server, "double_elimination", "ABC")
    while await cup.open():
        await cup.finish_round()
    await cup.result("B", reason="Wrong way round")
    assert (await cup.state())["status"] == "running"
    slots = (await cup.organiser.get(f"{cup.path}/bracket"))["slots"]
    assert [side["name"] for side in slots[-1]["sides"]] == ["B", "A"]
    assert slots[-1]["label"] == "Deciding final"
    await cup.result("B")
    assert await cup.ranks() == [(1, "B"), (2, "A"), (3, "C")]


async def test_pairings_open_at_the_same_time_never_share_a_table(server):
    cup = await Cup.offline(server, "double_elimination", "ABCDEFGHIJK")
    while open_ := await cup.open():
        assert len({pairing["table"] for pairing in open_}) == len(open_)
        await cup.attempt(open_[-1], open_[-1]["names"][:1])


@pytest.mark.parametrize("format", FORMATS)
async def test_rounds_wait_for_the_organiser_and_an_unplayed_one_can_be_undone(server, format):
    cup = await Cup.offline(server, format, "ABCDEF", advance="manual")
    assert (await cup.refusal("POST", "advance"))[0] == 409
    await cup.finish_round()
    assert (await cup.state())["awaiting_advance"]
    assert await cup.open() == []
    assert (await cup.post("advance", round=1))["round"] == 2
    assert (await cup.refusal("POST", "advance", round=1))[0] == 409
    before = await cup.names(2)

    undone = await cup.post("undo")
    assert (undone["round"], undone["awaiting_advance"], await cup.open()) == (1, True, [])
    assert "a result stands" in (await cup.refusal("POST", "undo"))[1]
    await cup.post("advance")
    assert await cup.names(2) == before


async def test_a_round_that_is_undone_is_paired_from_the_corrected_results(server):
    cup = await Cup.offline(server, "swiss", "ABCD")
    await cup.finish_round()
    await cup.post("undo")
    await cup.result("C", round=1, reason="Misheard")
    assert await cup.open() == []
    await cup.post("advance")
    assert sorted((await cup.pairing("C"))["names"]) == ["B", "C"]


async def test_undoing_the_first_round_reopens_entry(server):
    cup = await Cup.offline(server, "single_elimination", "ABC")
    assert (await cup.refusal("POST", "entries", name="D"))[0] == 409
    assert (await cup.post("undo"))["status"] == "open"
    await cup.add("D")
    await cup.post("start")
    assert await cup.names(1) == ["AD", "BC"]


async def test_a_round_robin_lists_its_schedule_and_takes_results_early(server):
    cup = await Cup.offline(server, "round_robin", "ABCD", cycles=2)
    statuses = [pairing["status"] for pairing in await cup.all("pairings", limit=5)]
    assert statuses == ["playing"] * 2 + ["scheduled"] * 10
    await cup.result("D", round=6)
    assert ((await cup.points())["D"], (await cup.state())["round"]) == (1, 1)


async def test_tables_rank_by_total_and_ask_for_every_total(server):
    cup = await Cup.offline(server, "tables", "ABCD", scoring="total", rounds=1)
    refused = await cup.attempt(await cup.pairing("A"), totals={"A": 5, "B": 6, "D": 1})
    assert refused.json()["detail"] == "totals: there is none for C."
    await cup.organiser.delete(cup.entry("C"))
    await cup.result(totals={"A": 5, "B": 6, "D": 1})
    assert list((await cup.points()).items()) == [("B", 6), ("A", 5), ("D", 1), ("C", 0)]


async def test_a_swiss_can_be_cut_short_or_given_another_round(server):
    cup = await Cup.offline(server, "swiss", "ABCD", rounds=3)
    await cup.organiser.patch(cup.path, {"rounds": 1})
    await cup.finish_round()
    assert (await cup.state())["status"] == "finished"
    assert (await cup.refusal("PATCH", rounds=4))[0] == 409
    assert (await cup.organiser.patch(cup.path, {"rounds": 2}))["round"] == 2


async def test_watchers_are_pushed_the_pairings_and_standings(server):
    cup = await Cup.offline(server, "swiss", "ABCD", start=False)
    socket = await server.nobody.socket()
    await socket.ask("watch", topic=f"tournament:{cup.id}")
    await cup.post("start")
    while not (push := await socket.next("tournament"))["pairings"]:
        pass
    assert [pairing["names"] for pairing in push["pairings"]] == [["A", "C"], ["D", "B"]]
    await cup.result("D")
    push = await socket.next("tournament")
    assert [pairing["names"] for pairing in push["pairings"]] == [["D", "B"]]
    assert (push["standings"][0]["name"], push["standings"][0]["points"]) == ("D", 1)


async def test_a_push_never_outgrows_a_socket_message(server):
    cup = await Cup.new(server, "tables", online=False, table_size=6)
    await cup.upload("".join(f"{'骰' * 70} {n}\n" for n in range(300)).encode())
    socket = await server.nobody.socket(max_size=64 * 1024)
    await socket.ask("watch", topic=f"tournament:{cup.id}")
    await cup.post("start")
    while not (push := await socket.next("tournament"))["pairings"]:
        pass
    assert push["partial"]


async def test_an_event_that_a_mistaken_withdrawal_ended_goes_on_once_it_is_put_right(server):
    cup = await Cup.offline(server, "swiss", "ABC", rounds=3)
    for name in "BC":
        await cup.organiser.delete(cup.entry(name))
    assert "ended early" in (await cup.state())["note"]
    await cup.organiser.post(f"{cup.entry('C')}/reinstate")
    assert sorted((await cup.pairing("A", 2))["names"]) == ["A", "C"]

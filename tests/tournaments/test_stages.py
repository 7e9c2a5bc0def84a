"""One format followed by another, and the cut between them."""

import pytest

from tests.support.tournaments import Cup

SEMIS = [{"take": 4, "format": "single_elimination"}]
FINAL = [{"take": 2, "format": "single_elimination"}]


async def league(server, then=SEMIS, names="ABCDEF", **settings):
    """A round robin that has been played, in which the alphabet was the order of strength."""
    cup = await Cup.offline(server, "round_robin", names, then=then, **settings)
    for _ in range((await cup.state())["rounds"]):
        await cup.finish_round()
    return cup


async def cut(cup, **query):
    shown = await cup.organiser.get(f"{cup.path}/cut", **query)
    named = {id: name for name, id in cup.ids.items()}
    parts = ("".join(row["name"] for row in shown[part]) for part in ("qualifiers", "reserves"))
    return shown["status"], *parts, "".join(named[entry] for entry in shown["tied"])


@pytest.mark.both_databases
async def test_the_best_go_on_seeded_by_rank_and_all_rank_by_how_far_they_got(server):
    cup = await league(server, names="FEDCBA")
    assert await cup.names(6) == ["AD", "BC"]
    bracket = await cup.organiser.get(f"{cup.path}/bracket")
    assert [slot["round"] for slot in bracket["slots"]] == [6, 6, 7]
    assert (await cup.refusal("POST", "entries", name="Late"))[0] == 409
    await cup.finish_round()
    await cup.result("D", round=6, reason="Misheard")
    assert await cup.names(7) == ["DB"]
    await cup.finish_round()

    state = await cup.state()
    assert [state[name] for name in ("status", "stage", "round", "rounds")] == ["finished", 2, 7, 7]
    assert await cup.ranks() == [(1, "B"), (2, "D"), (3, "A"), (3, "C"), (5, "E"), (6, "F")]
    assert [row["stage"] for row in await cup.all("standings")] == [2, 2, 2, 2, 1, 1]
    assert [row["name"] for row in await cup.all("standings", stage=1)] == list("ABCDEF")
    assert {(p["stage"], p["round"]) for p in await cup.all("pairings", stage=2)} == {
        (2, 6),
        (2, 7),
    }
    assert len((await cup.all("crosstable"))[0]["rounds"]) == 7
    for sheet, last in (("standings", "6,F,0,0,0,0,5,0,0,5,1,active,1"), ("crosstable", "6,6,F,L")):
        text = (await cup.organiser.request("GET", f"{cup.path}/{sheet}?format=csv")).text
        assert text.splitlines()[-1].startswith(last)
    assert (await cup.refusal("GET", "standings?stage=3"))[0] == 404


async def test_a_cut_that_is_to_be_confirmed_waits_and_can_be_undone(server):
    cup = await Cup.offline(server, "swiss", "ABCD", rounds=1, then=FINAL, confirm_cuts=True)
    assert (await cut(cup))[0] == "provisional"
    await cup.finish_round()
    assert (await cup.state())["awaiting_cut"]
    assert await cut(cup) == ("waiting", "AB", "CD", "")
    await cup.post("advance")
    assert await cup.names(2) == ["AB"]
    assert (await cup.post("undo"))["awaiting_cut"]
    await cup.result("D", reason="Misheard")
    assert (await cup.post("advance"))["stage"] == 2
    assert await cup.names(2) == ["AD"]


async def test_a_tie_on_the_line_waits_for_the_organiser(server):
    cup = await Cup.offline(server, "swiss", "ABCDEF", rounds=1, then=FINAL)
    await cup.finish_round()
    assert await cut(cup) == ("waiting", "AB", "CDEF", "ABC")
    assert (await cup.refusal("PUT", "cut", entries=[cup.ids["A"]] * 2))[0] == 422
    await cup.organiser.put(f"{cup.path}/cut", {"entries": [cup.ids["C"], cup.ids["A"]]})
    assert await cut(cup) == ("waiting", "CA", "BDEF", "")
    await cup.post("advance")
    assert await cup.names(2) == ["CA"]


async def test_a_reserve_takes_the_place_of_a_qualifier_who_left(server):
    cup = await league(server)
    await cup.result("B", round=6)
    await cup.organiser.delete(cup.entry("D"))
    assert await cup.names(7) == ["AB"]
    assert (await cup.refusal("POST", "cut/replace", entry=cup.ids["C"]))[0] == 409
    await cup.post("cut/replace", entry=cup.ids["D"])
    assert [pairing["names"] for pairing in await cup.open()] == [["A", "E"]]
    assert await cut(cup) == ("made", "ABCE", "F", "")


async def test_a_correction_to_an_earlier_stage_says_what_it_would_change(server):
    cup = await league(server)
    [pairing] = [p for p in await cup.all("pairings") if set(p["names"]) == {"D", "E"}]
    path = f"{cup.path}/pairings/{pairing['id']}/result"
    body = {"winners": [cup.ids["E"]], "reason": "Misheard"}
    for suffix, points in (("?dry_run=true", 1), ("", 2)):
        [warning] = (await cup.organiser.put(path + suffix, body))["warnings"]
        assert "E would have gone on instead of D" in warning
        assert (await cup.points())["E"] == points
    assert await cup.names(6) == ["AD", "BC"]
    assert (await cup.organiser.request("DELETE", path)).status_code == 409


async def test_the_top_of_each_group_goes_on(server):
    cup = await league(server, names="ABCDEFG", groups=2)
    rows = await cup.all("standings", stage=1)
    groups = [[row["name"] for row in rows if row["group"] == number] for number in (1, 2)]
    assert groups == [list("ADE"), list("BCFG")]
    assert [row["group_rank"] for row in rows] == [1, 1, 2, 2, 3, 3, 4]
    assert await cut(cup) == ("made", "ABCD", "FEG", "")


async def test_a_later_stage_takes_byes_and_withdrawals_by_the_tournaments_rounds(server):
    cup = await league(server, [{"take": 4, "format": "swiss"}])
    await cup.organiser.put(f"{cup.entry('D')}/byes/7", {"points": 0.5})
    await cup.organiser.delete(cup.entry("C"))
    await cup.finish_round()
    assert await cup.names(7) == ["BA", "D"]
    assert (await cup.points()).items() >= {"A": 1, "B": 1, "C": 0, "D": 0.5}.items()


async def test_a_final_can_be_added_after_the_end_but_a_begun_stage_is_fixed(server):
    cup = await league(server, [], "ABC")
    assert (await cup.organiser.patch(cup.path, {"then": FINAL}))["awaiting_cut"]
    state = await cup.post("advance")
    await cup.organiser.patch(cup.path, {"then": state["then"], "rounds": state["rounds"]})
    assert (await cup.refusal("PATCH", then=SEMIS))[0] == 409


async def test_later_stages_that_cannot_be_played_are_refused(server):
    cup = await Cup.new(server)
    for then, cause in (
        ([{"take": 4, "format": "swiss", "rounds": 9}], "then.0: 4 entries can play at most 3"),
        ([{"take": 4, "format": "swiss", "table_size": 5}], "then.0.table_size"),
        ([*FINAL, *SEMIS], "then.1.take: at most 2"),
        ([{"format": "swiss"}], "then.0.take"),
    ):
        status, detail = await cup.refusal("PATCH", then=then)
        assert (status, detail[: len(cause)]) == (422, cause)

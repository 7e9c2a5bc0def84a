"""The organiser's hand: keeping apart, swapping, clearing, and results that need a warning."""

from itertools import pairwise, product

import pytest
from sqlalchemy import select

from dicehall.errors import Conflict
from dicehall.storage.tables.matches import matches
from dicehall.tournaments import launching, rounds
from tests.support.tournaments import Cup
from tests.support.wire import RESIGN, ROLL


async def keep_apart(cup, *groups):
    body = {"groups": [[cup.ids[name] for name in group] for group in groups]}
    return (await cup.organiser.put(f"{cup.path}/apart", body))["warnings"]


async def swap(cup, names):
    return await cup.post("swap", entries=[cup.ids[name] for name in names])


async def clear(cup, name, round):
    path = f"{cup.path}/pairings/{(await cup.pairing(name, round))['id']}/result"
    return await cup.organiser.request("DELETE", path)


@pytest.mark.parametrize(
    ("format", "own", "groups"),
    [
        ("swiss", {}, ["AE", "BF"]),
        ("tables", {"rounds": 3}, ["AB", "CD", "EF"]),
        ("round_robin", {"groups": 2}, ["AD", "BC"]),
        ("arena", {}, ["AB", "AC", "AD"]),
        ("single_elimination", {}, ["AH", "DE"]),
    ],
)
async def test_entries_are_kept_apart(server, format, own, groups):
    cup = await Cup.offline(server, format, "ABCDEFGH", start=False, **own)
    await keep_apart(cup, *groups)
    await cup.post("start")
    await cup.finish_round()
    met = [set(pairing["names"]) for pairing in await cup.all("pairings")]
    assert len(met) >= 4
    assert [group for group in groups for table in met if set(group) <= table] == []
    assert (await cup.state())["note"] is None


async def test_it_is_said_when_they_cannot_be_kept_apart(server):
    cup = await Cup.offline(server, "swiss", "ABCD", start=False)
    assert "can separate at most 2" in (await keep_apart(cup, "ABC"))[0]
    assert (await cup.post("start"))["note"] == "Round 1 could not keep every group apart."
    assert "apart_broken" in [line["action"] for line in await cup.all("audit")]
    assert (await cup.refusal("PUT", "apart", groups=[["x", "y"]]))[0] == 422


@pytest.mark.both_databases
async def test_a_swap_makes_new_matches_until_play_has_begun(server):
    cup = await Cup.online(server, "swiss", "ABCDE")
    old = await cup.match("A")
    await swap(cup, "AE")
    assert await cup.names(1) == ["EC", "DB", "A"]
    assert (await cup.points())["A"] == 1
    assert (await server.nobody.state(old))["status"] == "abandoned"
    await cup.players["E"].act(await cup.match("E"), ROLL)
    assert (await cup.refusal("POST", "swap", entries=[cup.ids["C"], cup.ids["B"]]))[0] == 409


async def test_a_swap_warns_of_a_rematch(server):
    cup = await Cup.offline(server, "swiss", "ABCD")
    await cup.finish_round()
    assert len((await swap(cup, "BC"))["warnings"]) == 2


@pytest.mark.parametrize(("format", "games"), [("single_elimination", 4), ("round_robin", 10)])
async def test_a_swap_in_a_fixed_draw_leaves_it_whole(server, format, games):
    cup = await Cup.offline(server, format, "ABCDE")
    await swap(cup, "AE")
    assert (await cup.pairing("E", 1))["bye"]
    while await cup.open():
        await cup.finish_round()
    met = {frozenset(p["names"]) for p in await cup.all("pairings") if not p["bye"]}
    assert (len(met), (await cup.state())["status"], (await cup.ranks())[0]) == (
        games,
        "finished",
        (1, "A"),
    )


async def test_a_cleared_result_is_unplayed_and_takes_back_what_it_led_to(server):
    cup = await Cup.offline(server, "single_elimination", "ABCD")
    await cup.result(forfeits="D")
    await cup.finish_round()
    await cup.finish_round()
    assert (await clear(cup, "A", 1)).status_code == 409
    assert (await clear(cup, "A", 2)).json()["status"] == "playing"
    assert (await cup.state())["status"] == "running"
    await clear(cup, "A", 1)
    assert [pairing["names"] for pairing in await cup.open()] == [["A", "D"]]
    assert (await cup.organiser.get(cup.entry("D")))["no_shows"] == 0


async def test_a_late_entry_gets_no_bye_while_another_can_take_it(server):
    cup = await Cup.offline(server, "swiss", "ABCDEF", rounds=3)
    await cup.add("Z")
    await cup.finish_round()
    await cup.finish_round()
    byes = [p["names"] for p in await cup.all("pairings") if p["bye"]]
    assert len(byes) == 2
    assert ["Z"] not in byes


async def test_odd_results_and_withdrawals_are_warned_of(server):
    cup = await Cup.offline(server, "swiss", "ABCD", max_no_shows=1)
    odd = await cup.result("A", totals={"A": -200, "C": 10_000})
    assert odd["warnings"] == ["A is named as the winner with -200, but C has 10,000."]
    assert (await cup.result(forfeits="D"))["warnings"][0].startswith("D is withdrawn")


async def test_changing_one_option_keeps_the_others(server):
    cup = await Cup.new(server, options={"entry": 300})
    options = (await cup.organiser.patch(cup.path, {"options": {"target": 5000}}))["options"]
    assert (options["entry"], options["target"]) == (300, 5000)


async def test_a_table_of_eight_plays_several_games_with_another_starter(server):
    cup = await Cup.online(server, "tables", "ABCDEFGH", table_size=8, games_per_round=2, rounds=1)
    starters = []
    for _ in range(2):
        match = await cup.match("A")
        starters.append((await server.nobody.state(match))["turn"])
        for name in "BCDEFGH":
            await cup.players[name].act(match, RESIGN)
    await cup.reaches(status="finished")
    assert (starters, (await cup.points())["A"]) == ([0, 1], 8)
    body = {"name": "Cup", "game": "poker_dice", "format": "tables", "table_size": 8}
    assert "at most 6 seats" in (await cup.organiser.request("POST", "/v1/tournaments", body)).text


async def test_only_matches_between_registered_accounts_are_rated(server):
    cup = await Cup.online(server, "swiss", "", start=False, rated=True)
    await cup.enter(await server.register("Ann"))
    await cup.add("Named")
    await cup.enter(await server.register("Ben"))
    await cup.enter(await server.register("Cat"))
    await cup.post("start")
    rated = [(await server.nobody.state(await cup.match(n)))["rated"] for n in ("Ann", "Cat")]
    assert rated == [True, False]


async def test_computers_have_a_bounded_number_of_live_matches_and_people_never_wait(
    server, monkeypatch
):
    monkeypatch.setattr(launching, "LIVE_COMPUTER_MATCHES", 0)
    cup = await Cup.online(server, "swiss", "A", start=False, rounds=1)
    await cup.post("entries/bots", level="casual", count=7)
    await cup.post("start")
    assert [len(pairing["matches"]) for pairing in await cup.all("pairings")] == [1, 0, 0, 0]
    monkeypatch.setattr(launching, "LIVE_COMPUTER_MATCHES", 1)
    await cup.players["A"].act(await cup.match("A"), RESIGN)
    await cup.reaches(status="finished")
    spans = select(matches.c.created_at, matches.c.finished_at).order_by(matches.c.created_at)
    _, *of_computers = await server.db.read(lambda conn: conn.execute(spans).all())
    assert [a.finished_at <= b.created_at for a, b in pairwise(of_computers)] == [True, True]


@pytest.mark.both_databases
async def test_a_schedule_that_is_cut_short_is_hidden_and_then_completed(server, monkeypatch):
    def fail(edit, draft):
        raise Conflict("The last part is lost.")

    monkeypatch.setattr(rounds, "ROWS_AT_ONCE", 4)
    cup = await Cup.offline(server, "round_robin", "ABCDEF", start=False)
    with monkeypatch.context() as broken:
        broken.setattr(rounds, "take", fail)
        await cup.refusal("POST", "start")
        assert await cup.all("pairings") == []
    await cup.post("start")
    listed = await cup.all("pairings")
    assert len({frozenset(pairing["names"]) for pairing in listed}) == 15
    assert [(p["round"], p["table"]) for p in listed] == list(product(range(1, 6), range(1, 4)))

"""Rounds with dates, postponed pairings and the round timer."""

import pytest

from dicehall.times import DAY, to_wire
from tests.support.tournaments import Cup
from tests.support.wire import RESIGN, eventually

WEEK = 7 * 86_400


def weekly(server, rounds):
    return [to_wire(server.clock() + 7 * DAY * week) for week in range(rounds)]


async def postpone(cup, name):
    pairing = await cup.pairing(name, (await cup.state())["round"])
    return await cup.organiser.put(f"{cup.path}/pairings/{pairing['id']}/postponement", {})


@pytest.mark.parametrize("format", ["round_robin", "swiss"])
async def test_a_round_begins_on_its_date_whether_or_not_the_last_is_complete(server, format):
    dates, own = weekly(server, 3), {"rounds": 3} if format == "swiss" else {}
    cup = await Cup.offline(server, format, "ABCD", round_dates=dates, **own)
    await cup.finish_round()
    state = await cup.state()
    assert (state["round"], state["awaiting_advance"], state["next_round_at"]) == (
        1,
        False,
        dates[1],
    )
    assert (await cup.post("advance"))["round"] == 2
    await server.pass_time(WEEK + 60)
    await cup.result("A", round=2)
    assert (await cup.state())["round"] == 2
    await server.pass_time(WEEK)
    await cup.reaches(round=3)
    assert [pairing["round"] for pairing in await cup.open()] == [2, 3, 3]


@pytest.mark.both_databases
async def test_a_postponed_pairing_holds_up_only_the_end(server):
    cup = await Cup.offline(server, "round_robin", "ABCD")
    assert (await postpone(cup, "A"))["postponed"] == "organiser"
    for round in (1, 2, 3):
        for pairing in await cup.all("pairings", round=round):
            if not pairing["postponed"]:
                await cup.attempt(pairing, [min(pairing["names"])])
    state = await cup.state()
    assert (state["status"], state["round"]) == ("running", 3)
    await cup.result("A", round=1)
    assert (await cup.state())["status"] == "finished"


async def test_a_postponed_match_has_no_deadline_even_after_a_pause(server):
    cup = await Cup.online(server, "swiss", "AB")
    me = f"{cup.path}/me"
    assert (await cup.players["A"].get(me))["no_show_at"]
    await postpone(cup, "A")
    await cup.post("pause")
    await cup.post("resume")
    await server.pass_time(WEEK)
    assert (await cup.players["A"].get(me))["no_show_at"] is None
    await cup.players["A"].act(await cup.match("A"), RESIGN)
    await cup.reaches(status="finished")
    assert await cup.points() == {"B": 1, "A": 0}


async def test_players_who_came_but_never_met_go_to_the_organiser(server):
    cup = await Cup.online(server, "round_robin", "AB", cycles=2, grace_seconds=WEEK)
    for name in "AB":
        socket = await cup.players[name].socket()
        await socket.ask("subscribe", match=await cup.match(name))
        await socket.close()
        await server.pass_time(WEEK * 0.6)
    await cup.reaches(round=2)

    async def has_new_match():
        pairing = await cup.pairing("A", 1)
        return len(pairing["matches"]) == 2 and pairing

    pairing = await eventually(has_new_match)
    assert (pairing["postponed"], pairing["result"]) == ("never_met", None)
    assert [entry["no_shows"] for entry in await cup.all("entries")] == [0, 0]


async def test_the_round_timer_starts_with_each_round(server):
    cup = await Cup.offline(server, "swiss", "ABCD", round_seconds=1800)
    await server.pass_time(600)
    assert (await cup.post("pause"))["seconds_left"] == pytest.approx(1200, abs=30)
    before = (await cup.post("resume"))["ends_at"]
    await cup.finish_round()
    assert (await cup.state())["ends_at"] > before
    assert (await cup.post("pause"))["seconds_left"] == pytest.approx(1800, abs=30)


async def test_dates_must_rise(server):
    cup = await Cup.new(server)
    status, detail = await cup.refusal("PATCH", round_dates=weekly(server, 2)[::-1])
    assert (status, detail) == (422, "round_dates: each must be later than the one before.")

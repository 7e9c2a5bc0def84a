"""An arena: whoever is free is paired again, for a set time."""

from datetime import datetime

import pytest

from tests.support.tournaments import Cup
from tests.support.wire import RESIGN


async def playing(cup):
    return {"".join(sorted(p["names"])) for p in await cup.all("pairings", status="playing")}


async def seconds_left(cup, server):
    ends_at = datetime.fromisoformat((await cup.state())["ends_at"])
    return ends_at.timestamp() - server.clock() / 1000


@pytest.mark.both_databases
async def test_the_free_meet_the_nearest_in_points_but_not_their_last_opponent(server):
    cup = await Cup.offline(server, "arena", "ABCD", duration_seconds=600)
    assert await playing(cup) == {"AB", "CD"}
    await cup.result("A")
    assert await playing(cup) == {"CD"}
    await cup.result("D")
    assert await playing(cup) == {"AD", "BC"}

    await server.pass_time(601)
    await cup.result("A")
    await cup.add("E")
    assert (await playing(cup), (await cup.state())["status"]) == ({"BC"}, "running")
    await cup.result("BC")
    assert (await cup.state())["status"] == "finished"
    assert await cup.points() == {"A": 2, "D": 1, "B": 0.5, "C": 0.5, "E": 0}


async def test_players_join_pause_and_leave(server):
    cup = await Cup.offline(server, "arena", "")
    await cup.add("A", "B", "C")
    assert (await cup.organiser.put(f"{cup.entry('C')}/pause"))["paused"]
    await cup.result("A")
    assert await playing(cup) == set()
    await cup.organiser.delete(f"{cup.entry('C')}/pause")
    assert await playing(cup) == {"BC"}
    await cup.organiser.delete(cup.entry("B"))
    assert await playing(cup) == {"AC"}
    assert await cup.points() == {"A": 1, "C": 1, "B": -1}
    await cup.result(forfeits="C")
    assert (await cup.organiser.get(cup.entry("C")))["paused"]
    for action in ("advance", "undo"):
        assert (await cup.refusal("POST", action))[0] == 409


async def test_giving_up_costs_a_point_and_feeds_a_friend_only_once(server):
    cup = await Cup.online(server, "arena", "AB")
    for _ in range(3):
        await cup.players["B"].act(await cup.match("B"), RESIGN)
    await cup.match("B")
    assert await cup.points() == {"A": 1, "B": -3}
    decided = await cup.all("pairings", status="decided")
    assert [p["points"][cup.ids["A"]] for p in decided] == [1, 0, 0]
    assert [p["names"][0] for p in decided] == ["A", "B", "A"]


async def test_a_pause_and_downtime_are_not_taken_from_its_time(server):
    cup = await Cup.offline(server, "arena", "AB", duration_seconds=600)
    await server.pass_time(100)
    paused = await cup.post("pause")
    assert (paused["ends_at"], paused["seconds_left"]) == (None, pytest.approx(500, abs=30))
    await server.restart(down_for=1000)
    await cup.post("resume")
    assert await seconds_left(cup, server) == pytest.approx(500, abs=30)
    await server.restart(down_for=1000)
    await cup.result("A")
    assert await playing(cup) == {"AB"}
    assert await seconds_left(cup, server) == pytest.approx(500, abs=30)
    await cup.organiser.patch(cup.path, {"duration_seconds": 900})
    assert await seconds_left(cup, server) == pytest.approx(800, abs=30)


async def test_an_arena_can_come_before_and_after_a_cut(server):
    then = [{"take": 2, "format": "arena", "duration_seconds": 600}]
    cup = await Cup.offline(server, "arena", "ABCD", duration_seconds=600, then=then)
    await server.pass_time(601)
    await cup.finish_round()
    assert await playing(cup) == {"AC"}
    await cup.result("C")
    assert await playing(cup) == {"AC"}
    assert await cup.ranks() == [(1, "C"), (2, "A"), (3, "B"), (3, "D")]

"""Hints in a match, and their agreement with its review."""

import pytest

from dicehall.coach import solving_ahead
from dicehall.games import GAMES
from tests.support.tournaments import Cup
from tests.support.wire import RESIGN, eventually, refusal

BOT = {"kind": "bot", "level": "casual"}
SHORT = {"farkle": {"target": 1000}}


async def patiently(player, path):
    async def answered():
        response = await player.request("GET", path)
        return response.status_code != 503 and response.json()

    return await eventually(answered, 120)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("bots", [0, 1, 2])
async def test_a_player_who_follows_every_hint_is_never_marked_down(server, game, bots):
    ada = await server.guest()
    match = (await ada.create(game, [BOT] * bots, options=SHORT.get(game)))["id"]
    path, hinted = f"/v1/matches/{match}", {}

    async def her_turn():
        state = await ada.get(path)
        return state if state["turn"] in (0, None) else None

    while (state := await eventually(her_turn))["status"] == "playing":
        advice = await patiently(ada, f"{path}/advice")
        assert (advice["objective"] == "win") == bool(bots)
        hinted[state["seq"] + 1] = best = advice["choices"][0]["action"]
        await ada.act(match, best)

    analysis = await patiently(ada, f"{path}/analysis")
    own = [decision for decision in analysis["decisions"] if decision["seat"] == 0]
    assert {(each["mark"], each["judgement"]["loss"]) for each in own} == {("fine", 0)}
    assert [each["judgement"]["best"] for each in own] == [hinted[each["seq"]] for each in own]
    assert analysis["seats"][0]["judged_accuracy"] == 100


async def test_there_are_no_hints_against_a_person_in_a_tournament_or_after_the_end(server):
    match, ada, _ = await server.table()
    assert await ada.refused("GET", f"/v1/matches/{match}/advice") == (403, "forbidden")
    waiting = (await ada.create("farkle", [{"kind": "open"}]))["id"]
    assert await ada.refused("GET", f"/v1/matches/{waiting}/advice") == (403, "forbidden")

    cup = await Cup.online(server, "swiss", ["Cy"], start=False)
    await cup.post("entries", name="Robot", bot="casual")
    await cup.post("start")
    cy = cup.players["Cy"]

    async def paired():
        return (await cy.get("/v1/me/matches"))["matches"]

    [state] = await eventually(paired)
    assert await cy.refused("GET", f"/v1/matches/{state['id']}/advice") == (403, "forbidden")

    solo = (await ada.create("farkle"))["id"]
    assert await cy.refused("GET", f"/v1/matches/{solo}/advice") == (403, "forbidden")
    await ada.act(solo, RESIGN)
    assert await ada.refused("GET", f"/v1/matches/{solo}/advice") == (409, "match_over")


async def test_house_rules_are_solved_from_the_start_of_a_match(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(solving_ahead, "DELAY_SECONDS", 0)
    ada = await (await serve(cache_dir=tmp_path)).guest()
    match = await ada.create(
        "farkle", [{"kind": "bot", "level": "casual"}], options={"target": 1050}
    )
    await eventually(lambda: list(tmp_path.glob("tables/*.npy")), 120)
    assert (await ada.get(f"/v1/matches/{match['id']}/advice"))["exact"]


async def test_a_solve_that_is_under_way_tells_its_progress(serve, tmp_path):
    ada = await (await serve(cache_dir=tmp_path)).guest()
    match = (await ada.create("farkle", [BOT], options={"target": 15_000}))["id"]

    async def progress():
        response = await ada.request("GET", f"/v1/matches/{match}/advice")
        assert refusal(response) == (503, "unavailable")
        return response.json()["progress"]

    assert 0 < await eventually(progress, 120) < 1

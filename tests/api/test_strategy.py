"""Bots in real matches, and the analysis of matches that have ended."""

import pytest

from dicehall.api.models.strategy import Analysis
from dicehall.games.strategy import LEVELS
from tests.support.wire import OPEN, RESIGN, ROLL, play_out

SHEET = 229.6384995505


def bots(*levels):
    return [{"kind": "bot", "level": level} for level in levels]


async def analysis_of(player, match):
    analysis = await player.get(f"/v1/matches/{match}/analysis")
    assert Analysis.model_validate(analysis).model_dump(exclude_unset=True) == analysis
    return analysis


def balances(analysis):
    return [SHEET + seat["luck"] - seat["error"] for seat in analysis["seats"]]


async def test_every_level_plays_poker_dice_and_the_books_balance(server):
    ada = await server.guest()
    match = (await ada.create("poker_dice", bots(*LEVELS)))["id"]
    assert await ada.refused("GET", f"/v1/matches/{match}/analysis") == (409, "conflict")
    end = await play_out(match, ada)
    analysis = await analysis_of(server.nobody, match)
    assert balances(analysis) == pytest.approx([seat["total"] for seat in end["seats"]], abs=1e-6)
    assert analysis["seats"][1 + LEVELS.index("expert")]["error"] == 0
    assert analysis["seats"][0]["accuracy"] < 60


async def test_every_level_plays_farkle_and_several_seats_are_judged_in_points(server):
    ada = await server.guest()
    match = (await ada.create("farkle", bots(*LEVELS), options={"target": 1000}))["id"]
    assert (await play_out(match, ada))["result"]["reason"] == "completed"
    analysis = await analysis_of(ada, match)
    assert (analysis["unit"], analysis["chances"]) == ("points", None)
    assert analysis["seats"][1 + LEVELS.index("greedy")]["error"] == 0


async def test_farkle_against_master_is_judged_in_winning_chances(server):
    ada = await server.guest()
    match = (await ada.create("farkle", bots("master"), options={"table": "box"}))["id"]
    end = await play_out(match, ada)
    analysis = await analysis_of(ada, match)
    assert analysis["unit"] == "win_chance"
    assert analysis["seats"][1]["error"] < 1e-6
    first, *_, last = analysis["chances"]
    assert round(first["seats"][0], 6) == 0.528845
    assert last["seq"] == end["seq"]
    assert [seat for seat in (0, 1) if last["seats"][seat]] == end["result"]["winners"]


async def test_a_recording_is_analysed_like_any_seat(server):
    ada = await server.guest()
    match = (await ada.create("poker_dice", [{"kind": "roster"}]))["id"]
    totals = [seat["total"] for seat in (await play_out(match, ada))["seats"]]
    assert balances(await analysis_of(ada, match)) == pytest.approx(totals, abs=1e-6)


@pytest.mark.parametrize("game", ["poker_dice", "farkle"])
async def test_time_outs_are_errors_and_a_resignation_is_not(server, game):
    match, ada, bo = await server.table(game, clock={"turn_seconds": 600})
    await server.pass_time(601)
    await bo.act(match, ROLL)
    await bo.act(match, RESIGN)
    analysis = await analysis_of(ada, match)
    (lapse,) = analysis["decisions"]
    assert (lapse["seat"], lapse["timed_out"], lapse["mark"]) == (0, True, "blunder")
    assert [seat["error"] for seat in analysis["seats"]] == [lapse["loss"], 0]
    assert analysis["chances"][-1]["seats"] == [1, 0]


async def test_an_analysis_is_as_private_as_its_match_and_needs_a_start(server):
    ada = await server.guest()
    private = (await ada.create("farkle", visibility="private"))["id"]
    unstarted = (await ada.create("farkle", [OPEN]))["id"]
    for match in (private, unstarted):
        await ada.act(match, RESIGN)
    assert (await analysis_of(ada, private))["seats"][0]["accuracy"] == 100
    assert await server.nobody.refused("GET", f"/v1/matches/{private}/analysis") == (
        404,
        "not_found",
    )
    assert await ada.refused("GET", f"/v1/matches/{unstarted}/analysis") == (409, "conflict")

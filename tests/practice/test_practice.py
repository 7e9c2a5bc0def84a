"""Practice sets the positions that a review marks, and brings back those that are missed."""

import asyncio
from math import fsum

import pytest

from dicehall.games.base import Action
from dicehall.games.farkle.strategy.error_kinds import KINDS as FARKLE
from dicehall.games.sheet.strategy.error_kinds import KINDS as SHEET
from dicehall.practice import reviews
from dicehall.storage.tables import practice as tables
from dicehall.storage.tables.totals import account_totals
from dicehall_client import Client
from tests.support.online import count
from tests.support.practice import play_badly
from tests.support.servers import FixedChance
from tests.support.wire import RESIGN, ROLL, play_out, quick_move, start_match

LIST, REVIEWS = "/v1/me/practice", "/v1/me/reviews"


@pytest.fixture
async def server(serve):
    return await serve(FixedChance())


def path(position):
    return f"{LIST}/{position['match']}/{position['seq']}"


async def decisions_of(player, match):
    analysis = await player.get(f"/v1/matches/{match}/analysis")
    return {decision["seq"]: decision for decision in analysis["decisions"]}


async def test_a_match_sets_its_five_costliest_decisions_as_they_stood(server):
    ada = await server.guest()
    match = await play_badly(ada, turns=8)
    assert await count(server, tables.reviews) == 0
    assert await ada.post(REVIEWS, {"match": match}) == {"reviewed": 1, "waiting": 0}
    assert await ada.post(REVIEWS, {"match": match}) == {"reviewed": 0, "waiting": 0}

    decisions = await decisions_of(ada, match)
    costliest = sorted(decisions.values(), key=lambda each: -each["judgement"]["loss"])[:5]
    listed = (await ada.get(LIST, match=match))["positions"]
    assert [(each["seq"], each["mark"]) for each in listed] == [
        (each["seq"], each["mark"]) for each in costliest
    ]
    for position, decision in zip(listed, costliest, strict=True):
        state = (await ada.get(path(position)))["state"]
        assert (state["table"]["dice"], state["seq"]) == (decision["dice"], decision["seq"] - 1)
        assert (state["status"], state["result"], state["secret"]) == ("playing", None, None)
        verdict = await ada.post(path(position), {"action": decision["made"]})
        assert (verdict["right"], verdict["made"]) == (False, decision["made"])
        assert verdict["loss"] == decision["judgement"]["loss"]
        boxes = {each["action"].get("category") for each in verdict["choices"]}
        assert boxes == {each["action"].get("category") for each in state["legal"]}


@pytest.mark.both_databases
async def test_a_missed_position_comes_back_until_it_is_learnt(server):
    ada = await server.guest()
    decisions = await decisions_of(ada, match := await play_badly(ada, turns=2))
    await ada.post(REVIEWS)
    missed, easy = (await ada.get(LIST))["positions"][::-1]

    async def answer(position, right):
        decision = decisions[position["seq"]]
        action = decision["judgement"]["best"] if right else decision["made"]
        # As a client does that has lost the first answer.
        verdicts = [await ada.post(path(position), {"action": action}) for _ in range(2)]
        assert [verdict["right"] for verdict in verdicts] == [right, right]

    async def standing():
        found = await ada.get(LIST)
        return [each["seq"] for each in found["positions"]], found["later"], found["learnt"]

    await answer(missed, False)
    assert await standing() == ([easy["seq"]], 1, 0)
    await server.pass_time(600)
    assert await standing() == ([missed["seq"], easy["seq"]], 0, 0)
    await answer(easy, True)
    for wait in (86_400, 7 * 86_400):
        await answer(missed, True)
        await server.pass_time(wait - 60)
        assert await standing() == ([], 1, 1)
        await server.pass_time(60)
        assert await standing() == ([missed["seq"]], 0, 1)
    await answer(missed, True)
    assert await standing() == ([], 0, 2)
    assert len((await ada.get(LIST, match=match))["positions"]) == 2


async def test_trends_are_the_analysis_of_the_players_own_seat(server):
    ada, bo = await server.guest(), await server.guest()
    match = await start_match([ada, bo], "farkle")
    state = await ada.state(match)
    while state["seq"] < 30:
        state = (await (ada, bo)[state["turn"]].act(match, quick_move(state)))["state"]
    await ada.act(match, RESIGN)
    before = await bo.get("/v1/me/trends/farkle")
    assert (before["waiting"], before["matches"][0]["accuracy"]) == (1, None)

    await bo.post(REVIEWS, {"game": "farkle"})
    trends = await bo.get("/v1/me/trends/farkle")
    analysis = await bo.get(f"/v1/matches/{match}/analysis")
    (point,), seat = trends["matches"], analysis["seats"][1]
    assert (point["accuracy"], point["luck"]) == (seat["judged_accuracy"], seat["luck"])
    assert (point["total"], point["unit"]) == (state["seats"][1]["total"], "win_chance")
    marked = [d for d in analysis["decisions"] if d["seat"] == 1 and d["mark"] != "fine"]
    assert sum(kind["count"] for kind in trends["errors"]) == len(marked) > 0
    lost = fsum(decision["judgement"]["loss"] for decision in marked)
    assert fsum(kind["cost"] for kind in trends["errors"]) == pytest.approx(lost / 0.01)
    assert "Banking too soon" in [kind["label"] for kind in trends["errors"]]
    assert (await ada.get("/v1/me/trends/farkle"))["waiting"] == 1


async def test_a_time_out_is_a_kind_of_error_but_no_position(server):
    ada = await server.guest()
    match = (await ada.create(clock={"turn_seconds": 60}))["id"]
    await ada.act(match, ROLL)
    await server.pass_time(70)
    await ada.act(match, RESIGN)
    await ada.post(REVIEWS)
    assert [k["id"] for k in (await ada.get("/v1/me/trends/poker_dice"))["errors"]] == ["timed_out"]
    assert (await ada.get(LIST))["positions"] == []


@pytest.mark.parametrize(
    ("kinds", "made", "best", "kind"),
    [
        (SHEET, Action("score", (), "ones"), Action("score", (), "chance"), "wrong_box"),
        (SHEET, Action("score", (), "ones"), Action("roll"), "scored_too_soon"),
        (SHEET, Action("roll"), Action("score", (), "ones"), "rolled_too_long"),
        (SHEET, Action("roll", (1, 2)), Action("roll", (0,)), "held_too_many"),
        (SHEET, Action("roll", (2,)), Action("roll", (0, 1)), "held_other_dice"),
        (FARKLE, Action("bank", (0,)), Action("bank", (0, 1)), "kept_too_few"),
        (FARKLE, Action("roll", (0,)), Action("bank", (0, 1)), "rolled_too_long"),
    ],
)
def test_errors_are_told_apart_by_the_move_and_the_faces_held(kinds, made, best, kind):
    assert kinds.of((1, 1, 5, 3, 4), made, best).id == kind


@pytest.mark.both_databases
async def test_reviewing_is_bounded_in_each_request_and_in_all(server, monkeypatch):
    monkeypatch.setattr(reviews, "LATEST", 4)
    monkeypatch.setattr(reviews, "OTHERS_KEPT", 1)
    ada = await server.guest()
    played = [await play_badly(ada, turns=1) for _ in range(6)]
    two_tabs = await asyncio.gather(ada.post(REVIEWS), ada.post(REVIEWS))
    assert sorted((each["reviewed"], each["waiting"]) for each in two_tabs) == [(1, 0), (3, 1)]
    assert [p["match"] for p in (await ada.get("/v1/me/trends/poker_dice"))["matches"]] == played[
        2:
    ]
    for old in played[:2]:
        await ada.post(REVIEWS, {"match": old})
    assert {each["match"] for each in (await ada.get(LIST))["positions"]} == set(played[1:])
    assert await count(server, tables.reviews) == 5


async def test_what_cannot_be_practised_is_refused_and_changes_nothing(server):
    ada, bo = await server.guest(), await server.guest()
    match = await play_badly(ada, turns=1, visibility="public")
    await ada.post(REVIEWS)
    before = await ada.get(LIST)
    place, playing = path(before["positions"][0]), (await ada.create())["id"]
    for caller, address, body, refusal in (
        (bo, REVIEWS, {"match": match}, (403, "forbidden")),
        (ada, REVIEWS, {"match": playing}, (409, "conflict")),
        (ada, REVIEWS, {"match": "none"}, (404, "not_found")),
        (ada, REVIEWS, {"match": match, "game": "farkle"}, (422, "invalid_request")),
        (ada, place, {"action": {"type": "roll", "hold": [9]}}, (422, "illegal_action")),
        (ada, place, {"action": {"type": "bank"}}, (422, "illegal_action")),
        (ada, place, {"action": RESIGN}, (422, "invalid_request")),
        (ada, f"{LIST}/{match}/{10**20}", {"action": ROLL}, (404, "not_found")),
    ):
        assert await caller.refused("POST", address, body) == refusal, body
    assert await ada.get(LIST) == before


async def test_practice_is_exported_and_deleted_with_its_account(server):
    ada = await server.guest()
    await play_out(match := (await ada.create())["id"], ada)
    async with Client(server.url, ada.token) as client:
        assert (await client.practice.review()).reviewed == 1
        worst = (await client.practice.positions(limit=1)).positions[0]
        state = (await client.practice.position(match, worst.seq)).state
        verdict = await client.practice.answer(match, worst.seq, state.legal[-1])
        trends = await client.practice.trends("poker_dice")
    exported = (await ada.get("/v1/me/export"))["practice"]
    assert [each["accuracy"] for each in exported["reviews"]] == [trends.matches[0].accuracy]
    assert sum(each["missed"] for each in exported["positions"]) == (not verdict.right)
    assert len(exported["positions"]) == 5

    await ada.create()
    await ada.post("/v1/me/deletion")
    for table in (tables.reviews, tables.positions, account_totals):
        assert await count(server, table) == 0

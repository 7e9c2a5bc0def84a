"""Odds and advice over the wire. They touch no database, so they run on one alone."""

import pytest

from dicehall.games.farkle.strategy.models import FarkleOdds
from dicehall.games.poker_dice import POKER_DICE
from tests.support.wire import RESIGN, eventually, play_out, refusal

POKER, FARKLE = "/v1/games/poker_dice/advice", "/v1/games/farkle/advice"


async def test_odds_need_no_token(server):
    poker = await server.nobody.get("/v1/games/poker_dice/odds")
    farkle = await server.nobody.get("/v1/games/farkle/odds")
    assert POKER_DICE.strategy().odds_model.model_validate(poker).model_dump() == poker
    assert FarkleOdds.model_validate(farkle).model_dump() == farkle
    assert (round(poker["game_value"], 4), farkle["risks"][5]["farkles"]) == (229.6385, 1080)
    assert await server.nobody.refused("GET", "/v1/games/chess/odds") == (404, "not_found")


async def test_a_player_who_sends_the_advice_as_it_is_makes_no_error(server):
    ada = await server.guest()
    state = await ada.create("poker_dice")
    while state["status"] == "playing":
        table = state["table"]
        boxes = [entry["action"].get("category") for entry in state["legal"]]
        position = {"dice": table["dice"], "rolls_left": table["rolls_left"]}
        question = {"objective": "game", "open": list(filter(None, boxes)) or None, **position}
        best = (await server.nobody.post(POKER, question))["choices"][0]
        state = (await ada.act(state["id"], best["action"]))["state"]
    (seat,) = (await ada.get(f"/v1/matches/{state['id']}/analysis"))["seats"]
    assert (seat["error"], seat["accuracy"]) == (0, 100)


@pytest.mark.parametrize(
    ("path", "question", "reason"),
    [
        (POKER, {"objective": "turn", "dice": [1, 2, 3, 4, 6]}, "`rolls_left` must be 0, 1 or 2"),
        (FARKLE, {"objective": "win", "totals": [10_000, 0]}, "reached the target"),
        (FARKLE, {"objective": "win", "options": {"entry": False}}, "options.entry"),
    ],
)
async def test_an_impossible_position_is_invalid_and_says_why(server, path, question, reason):
    response = await server.nobody.request("POST", path, question)
    assert refusal(response) == (422, "invalid_request")
    assert reason in response.json()["detail"]


async def test_unsolved_options_are_unavailable_while_play_goes_on(serve, tmp_path):
    server = await serve(cache_dir=tmp_path)
    ada, options = await server.guest(), {"target": 1000, "entry": 350}
    question = {"objective": "win", "options": options}
    response = await ada.request("POST", FARKLE, question)
    assert refusal(response) == (503, "unavailable")
    assert int(response.headers["retry-after"]) >= 1
    assert (await ada.post(FARKLE, {**question, "objective": "turn"}))["value"] > 600

    match = await ada.create("farkle", [{"kind": "bot", "level": "master"}], options=options)
    await play_out(match["id"], ada)

    async def analysed():
        response = await ada.request("GET", f"/v1/matches/{match['id']}/analysis")
        return response.status_code != 503 and response.json()

    analysis = await eventually(analysed, 120)
    assert analysis["chances"][0]["seats"][0] == (await ada.post(FARKLE, question))["value"]


async def test_advice_and_analysis_share_a_rate_limit(serve):
    ada = await (await serve(rate_advice="1/hour")).guest()
    match = (await ada.create("farkle"))["id"]
    await ada.act(match, RESIGN)
    await ada.post(FARKLE, {"objective": "turn"})
    assert await ada.refused("POST", POKER, {"objective": "turn"}) == (429, "rate_limited")
    assert await ada.refused("GET", f"/v1/matches/{match}/analysis") == (429, "rate_limited")

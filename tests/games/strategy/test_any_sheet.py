"""A sheet that is only data gets a whole strategy, and one that is too large gets none."""

import json
from functools import cache
from itertools import combinations, product

import pytest
from typer.testing import CliRunner

from dicehall.cli import build
from dicehall.games import GAMES
from dicehall.games.sheet import Box, SheetGame
from dicehall.games.strategy import LEVELS
from tests.support.strategy import analysed, play_log
from tests.support.wire import RESIGN, play_out, refusal


def box(name, points):
    return Box(name, name, name, (1, 2, 3), points)


BOXES = [
    box("sum", sum),
    box("odd", lambda dice: sum(face for face in dice if face % 2)),
    box("alike", lambda dice: 20 * (len(set(dice)) == 1)),
]


def sheet(dice=3, rolls=2, boxes=BOXES):
    about = {"summary": "A small sheet.", "how_to_play": ["Fill the boxes."]}
    return SheetGame("small", "Small", sample=(2,) * dice, rolls=rolls, boxes=boxes, **about)


@pytest.fixture
def small():
    with GAMES.including(sheet()) as game:
        yield game


@pytest.fixture
def unsolved():
    with GAMES.including(sheet(dice=7)) as game:
        yield game


def run(command):
    wide = {"COLUMNS": "200", "NO_COLOR": "1"}
    return CliRunner().invoke(build(), command, catch_exceptions=False, env=wide)


@pytest.mark.parametrize(("dice", "rolls"), [(1, 3), (3, 1), (3, 2), (2, 4)])
def test_the_worth_of_a_sheet_matches_a_plain_search(dice, rolls):
    game = sheet(dice, rolls)

    @cache
    def roll(boxes, kept, left):
        falls = list(product(range(1, 7), repeat=dice - len(kept)))
        return sum(best(boxes, tuple(sorted(kept + f)), left - 1) for f in falls) / len(falls)

    @cache
    def best(boxes, faces, left):
        fills = [game.scores(faces)[name] + worth(boxes - {name}) for name in boxes]
        holds = [kept for size in range(dice) for kept in combinations(faces, size)]
        return max(fills + [roll(boxes, kept, left) for kept in holds if left])

    def worth(boxes):
        return roll(boxes, (), rolls) if boxes else 0

    odds = game.strategy().odds()
    assert odds["game_value"] == pytest.approx(worth(frozenset(game.box_ids)), abs=1e-9)
    assert game.strategy().odds_model.model_validate(odds).model_dump() == odds


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_it_and_luck_and_error_add_up(small, level):
    events, end = play_log("small", [level, "random"], 2, time_outs=0.1)
    average = small.strategy().odds()["game_value"]
    totals = [average + seat["luck"] - seat["error"] for seat in analysed(events)["seats"]]
    assert totals == pytest.approx(end.totals, abs=1e-6)


async def test_a_server_gives_its_odds_advice_bots_and_analysis(small, serve):
    ada = await (await serve()).guest()
    assert (await ada.get("/v1/games/small/odds"))["rolls"] == 216
    question = {"objective": "turn", "dice": [2, 2, 2], "rolls_left": 1}
    best = (await ada.post("/v1/games/small/advice", question))["choices"][0]
    assert best == {"action": {"type": "score", "category": "alike"}, "value": 20}
    response = await ada.request("POST", "/v1/games/small/advice", {**question, "dice": [1] * 5})
    assert "Small is played with three dice, not 5." in response.json()["detail"]
    match = (await ada.create("small", [{"kind": "bot", "level": "expert"}]))["id"]
    await play_out(match, ada)
    assert (await ada.get(f"/v1/matches/{match}/analysis"))["seats"][1]["error"] == 0


def test_the_commands_know_it(small):
    assert "Rolls of 216" in run("odds small").stdout
    assert "score alike" in run("advise small 222 --open alike,sum").stdout
    report = json.loads(run("arena small master casual --games 4 --format json").stdout)
    assert (report["game"], report["contests"][0]["games"]) == ("small", 4)
    assert "no such table" in run("solve small").stderr


@pytest.mark.parametrize(
    "shape",
    [
        {"dice": 7},
        {"boxes": [box(f"box{number}", min) for number in range(16)]},
        {"boxes": [box("huge", lambda dice: 100 * sum(dice))]},
        {"boxes": [box("debt", lambda dice: dice[0] - 2)]},
    ],
)
def test_a_sheet_beyond_the_solvers_has_no_strategy(shape):
    assert sheet(**shape).strategy() is None


async def test_a_server_says_that_a_game_has_no_strategy(unsolved, serve):
    ada = await (await serve()).guest()
    playing, ended = [(await ada.create("small"))["id"] for _ in range(2)]
    await ada.act(ended, RESIGN)
    for request in (
        ("GET", "/v1/games/small/odds"),
        ("POST", "/v1/games/small/advice", {"objective": "turn"}),
        ("GET", f"/v1/matches/{playing}/analysis"),
        ("GET", f"/v1/matches/{ended}/analysis"),
    ):
        response = await ada.request(*request)
        assert refusal(response) == (409, "conflict")
        assert "Small has no strategy" in response.json()["detail"]
    assert "/v1/games/small/odds" in (await ada.get("/v1/openapi.json"))["paths"]


@pytest.mark.parametrize(
    "command",
    [
        "odds small",
        "advise small",
        "advise small 123 --objective win",
        "arena small",
        "solve small",
    ],
)
def test_the_commands_say_that_a_game_has_no_strategy(unsolved, command):
    result = run(command)
    assert result.exit_code == 2
    assert "Small has no strategy" in result.stderr

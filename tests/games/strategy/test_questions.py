import pytest
from pydantic import ValidationError

from dicehall.games.farkle.strategy.models import FarkleQuestion
from dicehall.games.poker_dice import POKER_DICE

DICE = [1, 2, 3, 4, 6]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"open": []}, "No box is open"),
        ({"open": ["ones", "ones"]}, "twice"),
        ({"open": ["bonus"]}, "'chance'"),
        ({"dice": DICE}, "rolls_left"),
        ({"dice": DICE, "rolls_left": 3}, "rolls_left"),
        ({"rolls_left": 1}, "has `dice`"),
        ({"dice": DICE[:4], "rolls_left": 1}, "five dice, not 4"),
        ({"dice": [1, 2, 3, 4, 7], "rolls_left": 1}, "6"),
        ({"dice": [True] * 5, "rolls_left": 1}, "integer"),
        ({"total": 1}, "at most 0 points"),
        ({"open": ["chance"], "total": 311}, "at most 310 points"),
        ({"objective": "win"}, "needs an `opponent`"),
        ({"objective": "win", "opponent": {"open": [], "total": 341}}, "at most 340 points"),
    ],
)
def test_an_impossible_poker_position_says_why(fields, reason):
    with pytest.raises(ValidationError) as refusal:
        POKER_DICE.strategy().question.model_validate({"objective": "game", **fields})
    assert reason in refusal.value.errors()[0]["msg"]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"objective": "turns"}, "'turn', 'win' or 'game'"),
        ({"objective": "game"}, "needs the option `turns`"),
        ({"turns_left": 2}, "needs the option `turns`"),
        ({"options": {"turns": 3}, "turns_left": 4}, "more than the 3"),
        ({"farkles": 3}, "less than 3"),
        ({"totals": [-500, 0]}, "Without a `penalty`"),
        ({"totals": [500, 0], "on_board": False}, "does not agree"),
        ({"options": {"ending": "at_once"}, "totals": [0, 10_000]}, "reached the target"),
        ({"dice": [1] * 7}, "at most 6"),
        ({"dice": [1], "turn_points": 275}, "steps of 50"),
        ({"dice": [1, 5], "turn_points": 150}, "at least 200"),
        ({"dice": [1] * 6, "turn_points": 100}, "at least 300"),
        ({"turn_points": 100}, "has `dice`"),
        ({"totals": [500]}, "at least 2"),
        ({"totals": [500, 525]}, "steps of 50"),
        ({"totals": [0, 450]}, "first bank is at least 500"),
        ({"totals": [10_000, 500]}, "reached the target"),
    ],
)
def test_an_impossible_farkle_position_says_why(fields, reason):
    with pytest.raises(ValidationError) as refusal:
        FarkleQuestion.model_validate({"objective": "win", **fields})
    assert reason in refusal.value.errors()[0]["msg"]

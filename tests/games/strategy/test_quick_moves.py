"""The bots' short cuts give the very move that ranking every choice does."""

from itertools import combinations
from random import Random

import pytest

from dicehall.games import GAMES
from dicehall.games.farkle import FarkleOptions, holds, score
from dicehall.games.farkle.scoring import is_farkle, richest_hold
from dicehall.games.farkle.strategy.rolls import rolls_of
from dicehall.games.farkle.strategy.turn import for_points
from dicehall.games.sheet.strategy.sheets import sheets_of
from dicehall.games.sheet.strategy.turn import for_game, for_turn


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"table": "box", "hot_dice": "must_roll"},
        {"points": {"five_in_a_row": 100, "three_ones": 0, "four_alike": 0, "two_triples": 50}},
    ],
)
def test_in_farkle(rules):
    options, rng = FarkleOptions.model_validate(rules), Random(1)
    turn = for_points(rolls_of(options), 300, 0)
    for _ in range(1000):
        faces = rng.choice([range(1, 7), (1, 3), (1, 2, 5)])
        dice, stake = tuple(rng.choices(faces, k=rng.randint(1, 6))), rng.choice((0, 250, 900))
        every = [hold for size in range(1, 7) for hold in combinations(range(len(dice)), size)]
        scored = [(hold, score(tuple(dice[at] for at in hold), options)) for hold in every]
        legal = sorted((each for each in scored if each[1]), key=lambda each: -each[1])
        assert (list(holds(dice, options)), is_farkle(dice, options)) == (legal, not legal)
        if legal:
            assert richest_hold(dice, options) == legal[0]
            assert turn.best(dice, stake) == turn.advise(dice, stake).choices[0].action


@pytest.mark.parametrize("solved", [for_turn, for_game])
def test_on_a_sheet(solved):
    sheets, rng = sheets_of(GAMES["poker_dice"]), Random(1)
    for _ in range(1000):
        turn = solved(sheets, rng.randrange(1, sheets.positions.count))
        dice, left = tuple(rng.choices(range(1, 7), k=5)), rng.randrange(3)
        assert turn.best(dice, left) == turn.advise(dice, left).choices[0].action


def test_a_copy_of_the_options_scores_by_its_own_table():
    options = FarkleOptions()
    assert score((1, 1, 1), options) == 1000
    assert options == FarkleOptions()
    assert score((1, 1, 1), options.model_copy(update={"table": "box"})) == 300

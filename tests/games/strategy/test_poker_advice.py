from functools import cache
from itertools import combinations, product

import pytest

from dicehall.games.poker_dice import POKER_DICE

BOXES, STRATEGY = POKER_DICE.box_ids, POKER_DICE.strategy()


def ask(objective, dice="", **more):
    position = {"dice": [int(face) for face in dice], "rolls_left": 2} if dice else {}
    return STRATEGY.advise(STRATEGY.question(objective=objective, **{**position, **more}))


def kept(dice, action):
    return "".join(sorted(dice[at] for at in action.hold))


@pytest.mark.parametrize(
    ("objective", "dice", "hold", "value"),
    [
        ("turn", "12466", "24", 26.219),
        ("turn", "22466", "24", 26.219),
        ("turn", "64242", "24", 26.219),
        ("turn", "12344", "1234", 33.056),
        ("turn", "23455", "2345", 35.556),
        ("turn", "44441", "4444", 28.750),
        ("turn", "55522", "555", 25.985),
        ("turn", "13555", "35", 26.488),
        ("game", "12466", "66", 229.757),
        ("game", "22446", "44", 227.986),
        ("game", "13555", "555", 233.572),
        ("game", "12344", "1234", 228.472),
    ],
)
def test_the_best_hold_is_the_known_one(objective, dice, hold, value):
    advice = ask(objective, dice)
    assert kept(dice, advice.choices[0].action) == hold
    assert round(advice.value, 3) == value


def test_the_odds_are_the_known_ones():
    table = STRATEGY.odds()
    boxes = {row["box"]: row for row in table["boxes"]}
    assert round(table["turn_value"], 6) == 28.463477
    assert round(table["game_value"], 10) == 229.6384995505
    assert round(table["game_deviation"], 3) == 31.937
    counts = [boxes[box]["rolls"] for box in BOXES]
    assert counts == [4651] * 6 + [1656, 156, 300, 1200, 240, 6, 7776]
    after = [round(100 * boxes[box]["after_turn"], 2) for box in BOXES[6:12]]
    assert after == [16.33, 4.12, 3.61, 54.57, 19.96, 0.93]
    alone = [round(boxes[box]["alone"], 4) for box in ("ones", *BOXES[6:])]
    assert alone == [2.1065, 15.1947, 5.6113, 9.0721, 18.4633, 10.4438, 2.3014, 23.3333]


def test_choices_are_ranked_and_holds_of_the_same_faces_come_once():
    choices = ask("game", "66262", open=["twos", "chance"]).choices
    holds = [kept("66262", action) for action, _ in choices if action.type == "roll"]
    assert len(holds) == len(set(holds)) == 3 * 4 - 1
    assert {action.category for action, _ in choices} == {None, "twos", "chance"}
    assert [value for _, value in choices] == sorted((value for _, value in choices), reverse=True)


def test_the_last_roll_leaves_only_boxes():
    choices = ask("turn", "22555", rolls_left=0).choices
    assert {action.category: value for action, value in choices} == POKER_DICE.scores(
        (2, 2, 5, 5, 5)
    )


def test_a_roll_that_cannot_help_ranks_below_scoring_now():
    assert ask("game", "12346", open=["small_straight"]).choices[0].action.type == "score"


def test_winning_the_last_turn_matches_a_plain_search():
    @cache
    def best(dice, rolls_left):
        total = 200 + sum(dice)
        now = (total > 224) + (total == 224) / 2
        holds = (hold for size in range(5) for hold in combinations(dice, size))
        return max(now, *(roll(hold, rolls_left) for hold in holds)) if rolls_left else now

    @cache
    def roll(hold, rolls_left):
        falls = list(product(range(1, 7), repeat=5 - len(hold)))
        return sum(best(tuple(sorted(hold + f)), rolls_left - 1) for f in falls) / len(falls)

    advice = ask("win", open=["chance"], total=200, opponent={"open": [], "total": 224})
    assert advice.value == pytest.approx(roll((), 3), abs=1e-9)


def test_a_trailing_seat_gambles_where_points_alone_would_not():
    position = {"open": ["chance"], "total": 200, "rolls_left": 1}
    by_points = ask("game", "66644", **position)
    to_win = ask("win", "66644", opponent={"open": [], "total": 229}, **position)
    assert by_points.choices[0].action.type == "score"
    assert kept("66644", to_win.choices[0].action) == "666"
    assert to_win.value == pytest.approx(1 / 36 + 2 / 36 / 2)


@pytest.mark.parametrize(("theirs", "chance"), [(100, 1), (290, 0)])
def test_a_settled_match_is_worth_exactly_one_or_nothing(theirs, chance):
    advice = ask(
        "win", "12345", open=["ones"], total=200, opponent={"open": ["twos"], "total": theirs}
    )
    assert {value for _, value in advice.choices} == {chance}


def test_the_opponents_open_boxes_count():
    # Level on points, and the mover's box is dead: the opponent wins with five alike, or draws.
    opponent = {"open": ["five_kind"], "total": 200}
    advice = ask("win", "22346", rolls_left=0, open=["ones"], total=200, opponent=opponent)
    assert advice.value == pytest.approx((1 - 2.3014 / 50) / 2, abs=1e-6)

from collections import Counter
from itertools import combinations, product

import pytest

from dicehall.games.base import Action, IllegalAction, winners
from dicehall.games.poker_dice import POKER_DICE

BOXES, scores = POKER_DICE.box_ids, POKER_DICE.scores

ROLLS = list(product(range(1, 7), repeat=5))


def brute_force(dice):
    """Scores by searching the dice for each pattern, sharing nothing with the server's way."""

    def some(size, fits):
        return any(fits(sorted(picked)) for picked in combinations(dice, size))

    def alike(picked):
        return picked[0] == picked[-1]

    def in_a_row(picked):
        return picked == list(range(picked[0], picked[0] + len(picked)))

    a, b, c, d, e = sorted(dice)
    house = a != e and a == b and d == e and c in (b, d)
    upper = [sum(die for die in dice if die == face) for face in range(1, 7)]
    lower = [
        sum(dice) * some(3, alike),
        sum(dice) * some(4, alike),
        25 * house,
        30 * some(4, in_a_row),
        40 * some(5, in_a_row),
        50 * some(5, alike),
        sum(dice),
    ]
    return dict(zip(BOXES, upper + lower, strict=True))


def start(seats=2, first=0):
    return POKER_DICE.start(POKER_DICE.options(), seats, first)


def do(state, action, thrown=()):
    assert POKER_DICE.check(state, action) == len(thrown)
    return POKER_DICE.apply(state, action, thrown)[0]


def rolled(state, *dice):
    return do(state, Action("roll"), dice)


def fill(state, box):
    return do(state, Action("score", category=box))


def test_every_roll_scores_as_a_brute_force_scorer_says():
    for dice in ROLLS:
        assert scores(dice) == brute_force(dice), dice


def test_the_number_of_rolls_that_score_in_each_box():
    scoring = Counter(box for dice in ROLLS for box, points in scores(dice).items() if points)
    assert [scoring[box] for box in BOXES] == [4651] * 6 + [1656, 156, 300, 1200, 240, 6, 7776]


@pytest.mark.parametrize(
    ("dice", "box", "points"),
    [
        ("12334", "small_straight", 30),
        ("12346", "small_straight", 30),
        ("23456", "small_straight", 30),
        ("11123", "three_kind", 8),
        ("33333", "four_kind", 15),
        ("14444", "full_house", 0),
        ("44444", "full_house", 0),
        ("13456", "large_straight", 0),
    ],
)
def test_rolls_that_are_often_scored_wrongly(dice, box, points):
    assert scores(tuple(map(int, dice)))[box] == points


def test_held_dice_keep_their_positions_and_can_be_released():
    state = do(rolled(start(), 1, 2, 3, 4, 5), Action("roll", (1, 3)), (6, 6, 5))
    assert state.dice == (6, 2, 6, 4, 5)
    assert do(state, Action("roll", (0, 2)), (1, 1, 1)).dice == (6, 1, 6, 1, 1)


ONCE = rolled(start(1), 1, 2, 3, 4, 5)
THRICE = rolled(rolled(ONCE, 1, 2, 3, 4, 5), 1, 2, 3, 4, 5)
CHANCE_USED = rolled(fill(ONCE, "chance"), 1, 1, 1, 1, 1)


@pytest.mark.parametrize(
    ("state", "action", "why"),
    [
        (start(), Action("score", category="chance"), "Roll before"),
        (start(), Action("roll", (0,)), "nothing to hold"),
        (CHANCE_USED, Action("score", category="chance"), "already filled"),
        (THRICE, Action("roll"), "three times"),
        (ONCE, Action("roll", (0, 1, 2, 3, 4)), "All five"),
        (ONCE, Action("roll", (1, 1)), "twice"),
        (ONCE, Action("roll", (5,)), "from 0 to 4"),
        (ONCE, Action("roll", (-1,)), "from 0 to 4"),
        (ONCE, Action("bank", (0,)), "no `bank`"),
    ],
)
def test_an_illegal_action_is_refused_with_its_reason(state, action, why):
    with pytest.raises(IllegalAction, match=why):
        POKER_DICE.check(state, action)


def test_equal_totals_after_thirteen_rounds_draw():
    state = start(first=1)
    for number, box in enumerate(BOXES, 1):
        for seat in (1, 0):
            assert (state.turn, POKER_DICE.table(state)["round"]) == (seat, number)
            state = fill(rolled(state, 2, 2, 3, 3, 3), box)
    assert (state.turn, state.totals, winners(state)) == (None, (64, 64), [0, 1])


def test_the_turn_stays_where_it_was_when_an_earlier_seat_leaves():
    state = rolled(fill(rolled(start(3), 6, 6, 6, 6, 6), "five_kind"), 1, 2, 3, 4, 5)
    state = POKER_DICE.leave(state, 0)
    assert (state.turn, state.dice) == (1, (1, 2, 3, 4, 5))
    state = fill(rolled(fill(state, "ones"), 2, 2, 2, 4, 5), "twos")
    assert state.turn == 1
    assert winners(state) == [2]


@pytest.mark.parametrize(
    ("state", "box", "points"),
    [(ONCE, "large_straight", 40), (start(), "ones", 0), (fill(ONCE, "ones"), "twos", 0)],
)
def test_a_time_out_fills_the_best_box_or_the_first_open_one(state, box, points):
    _, event = POKER_DICE.time_out(state)
    assert event == {"type": "scored", "seat": 0, "category": box, "points": points, "auto": True}

from functools import cache
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from pydantic import ValidationError

from dicehall.games.base import Action, IllegalAction, winners
from dicehall.games.farkle import FARKLE, FarkleOptions, holds, score
from dicehall.games.farkle.combinations import SORTED_ROLLS
from tests.support.farkle import FARKLED, THOUSAND, any_rules, digits, play, start

FACES = range(1, 7)


def combinations_of(table, straight, points):
    """Every line of the scoring table, written out as dice."""
    lines = {(1,): 100, (5,): 50, (1, 2, 3, 4, 5, 6): straight}
    lines[1, 2, 3, 4, 5] = lines[2, 3, 4, 5, 6] = points.get("five_in_a_row", 0)
    for face in FACES:
        ones = points.get("three_ones", 300 if table == "box" else 1000)
        triple = lines[(face,) * 3] = ones if face == 1 else 100 * face
        for size, name in enumerate(["four_alike", "five_alike", "six_alike"], 4):
            by_table = {"doubling": triple * 2 ** (size - 3), "adding": triple * (size - 2)}
            lines[(face,) * size] = points.get(name, by_table.get(table, 1000 * (size - 3)))
    for a, b in product(FACES, FACES):
        if a != b:
            lines[tuple(sorted([a] * 4 + [b] * 2))] = points.get("four_and_pair", 1500)
            lines[tuple(sorted([a, b] * 3))] = points.get("two_triples", 2500)
    for faces in combinations(FACES, 3):
        lines[tuple(sorted(faces * 2))] = points.get("three_pairs", 1500)
    return {line: worth for line, worth in lines.items() if worth}


def brute_force(table, straight, points=None):
    """Tries every way to cut the dice into lines of the table; None if there is none."""
    lines = combinations_of(table, straight, points or {})

    @cache
    def best(dice):
        if not dice:
            return 0
        totals = []
        for line, points in lines.items():
            if all(dice.count(face) >= line.count(face) for face in line):
                rest = list(dice)
                for face in line:
                    rest.remove(face)
                if (more := best(tuple(rest))) is not None:
                    totals.append(points + more)
        return max(totals, default=None)

    return best


@pytest.mark.parametrize("table", ["common", "box", "doubling"])
@pytest.mark.parametrize("straight", [1500, 2500])
def test_every_roll_scores_as_a_brute_force_scorer_says(table, straight):
    best, options = brute_force(table, straight), FarkleOptions(table=table, straight=straight)
    for count in range(1, 7):
        for dice in product(FACES, repeat=count):
            in_order = tuple(sorted(dice))
            assert score(dice, options) == (best(in_order) or 0), dice
            if dice in (in_order, in_order[::-1]):
                every = [h for n in range(1, count + 1) for h in combinations(range(count), n)]
                worth = {h: best(tuple(sorted(dice[at] for at in h))) for h in every}
                assert dict(holds(dice, options)) == {h: p for h, p in worth.items() if p}


@settings(max_examples=15, derandomize=True, deadline=None)
@given(any_rules())
def test_any_house_rules_score_as_the_brute_force_scorer_says(options):
    best = brute_force(options.table, options.straight, options.model_dump()["points"])
    assert [score(dice, options) for dice in SORTED_ROLLS] == [best(d) or 0 for d in SORTED_ROLLS]


def test_the_number_of_rolls_that_farkle():
    options = FarkleOptions()
    farkles = [
        sum(not holds(tuple(sorted(dice)), options) for dice in product(FACES, repeat=count))
        for count in range(6, 0, -1)
    ]
    assert farkles == [1080, 600, 204, 60, 16, 4]


@pytest.mark.parametrize(
    ("table", "dice", "points"),
    [
        ("common", "1111", 1100),
        ("common", "11111", 2000),
        ("common", "111155", 1500),
        ("common", "33335", 1050),
        ("box", "1111", 1000),
        ("doubling", "111155", 2100),
        ("doubling", "222222", 1600),
        ("doubling", "333344", 1500),
        ("doubling", "33335", 650),
    ],
)
def test_dice_score_their_best_split(table, dice, points):
    assert score(digits(dice), FarkleOptions(table=table)) == points


@pytest.mark.parametrize(
    ("steps", "total"),
    [
        ([("", "114466"), ("012345", "523346"), ("0", "33316"), ("0123", "bank")], 1950),
        ([("", "523466"), ("0", "14442"), ("0123", "bank")], 550),
        ([("", "444236"), ("012", "236")], 0),
        ([("", "555234"), ("012", "bank")], 500),
    ],
)
def test_whole_turns(steps, total):
    state = play(start(), *steps)
    assert (state.totals, state.turn, state.dice, state.turn_points) == ((total, 0), 1, (), 0)


@pytest.mark.parametrize(
    ("steps", "action", "why"),
    [
        ([], Action("bank"), "Roll before"),
        ([], Action("roll", (0,)), "nothing to hold"),
        ([("", "123346")], Action("roll", (0, 1)), "must score"),
        ([("", "123346")], Action("roll"), "at least one"),
        ([("", "111346")], Action("bank"), "at least one"),
        ([("", "444523")], Action("bank", (0, 1, 2, 3)), "at least 500, and this turn has 450"),
        ([("", "333246"), ("012", "331")], Action("roll", (0, 1)), "must score"),
        ([("", "333246"), ("012", "331")], Action("roll", (3,)), "from 0 to 2"),
        ([("", "111346")], Action("score", category="ones"), "no `score`"),
    ],
)
def test_an_illegal_action_is_refused_with_its_reason(steps, action, why):
    with pytest.raises(IllegalAction, match=why):
        FARKLE.check(play(start(), *steps), action)


def test_a_seat_that_is_on_the_board_may_bank_anything():
    state = play(start(), *THOUSAND, *FARKLED, ("", "523346"), ("0", "bank"))
    assert state.totals == (1050, 0)


def test_hot_dice_bank_nothing_by_themselves():
    state = play(start(), ("", "123456"), ("012345", "223346"))
    assert state.totals == (0, 0)


def test_every_other_seat_gets_one_last_turn_and_may_overtake():
    state = play(start(3, target=1000), *FARKLED, *THOUSAND)
    assert FARKLE.table(state)["last_round"]
    state = play(state, ("", "123456"), ("012345", "bank"))
    assert state.turn == 0
    state = play(state, *FARKLED)
    assert (state.turn, winners(state)) == (None, [2])


def test_the_last_round_still_ends_when_the_seat_that_began_it_leaves():
    state = FARKLE.leave(play(start(3, target=1000), *THOUSAND, ("", "111234")), 0)
    assert (state.turn, state.dice) == (1, (1, 1, 1, 2, 3, 4))
    state = play(state, ("012", "bank"), *THOUSAND)
    assert (state.turn, winners(state)) == (None, [1, 2])


def test_solo_play_ends_at_the_target_with_no_winner():
    state = play(start(1, target=1000), *THOUSAND)
    assert (state.turn, winners(state)) == (None, [])


@pytest.mark.parametrize(
    "options",
    [
        {"entry": False},
        {"entry": 425},
        {"straight": 1500.0},
        {"target": 1025},
        {"target": 950},
        {"target": 20_050},
        {"target": "5000"},
        {"table": "house"},
        {"jokers": True},
    ],
)
def test_options_outside_the_rules_are_refused(options):
    with pytest.raises(ValidationError):
        FarkleOptions(**options)

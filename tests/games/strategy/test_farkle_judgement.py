"""The judgement by which hints are given, `master` plays and a review marks moves."""

from random import Random

import numpy as np
import pytest

from dicehall.games.base import Action
from dicehall.games.farkle import FARKLE, FarkleState
from dicehall.games.farkle.strategy import STRATEGY
from dicehall.games.replay import Step
from dicehall.strategy.analysis import Review
from tests.support.farkle import digits, offers, rules, turn_values
from tests.support.strategy import analysed, play_log, table_for


def position(totals, dice="", turn_points=0, options=None, **more):
    state = FarkleState(options or rules(), 0, totals, frozenset(), None, digits(dice), turn_points)
    return state._replace(**more)


def best(state):
    return STRATEGY.hint(state).choices[0].action


def mark(state, action):
    thrown = (1,) * FARKLE.check(state, action)
    after, event = FARKLE.apply(state, action, thrown)
    seats = len(state.totals)
    review = Review(STRATEGY.judges(state.options, seats).moves)
    review.enter(Step(state, {"seq": 1, **event}, after), STRATEGY.hint_judge(state))
    return review.decisions[0]["mark"]


@pytest.mark.parametrize(
    "state",
    [
        position((9850, 12_600, 7000), "555234", closer=1),
        position((9850, 7000, 12_600), "555234", closer=2),
        position((1250, 4000), "555234", options=rules(table="box", target=4000), closer=1),
        position((8000, 10_000, 9000), "52", 950, closer=1),
        position((-500, 2000), "555234", options=rules("ten_turns"), round=10, first_seat=1),
    ],
)
def test_a_last_turn_that_is_behind_rolls_on_and_the_review_agrees(state):
    hint = STRATEGY.hint(state)
    assert (hint.exact, STRATEGY.needs_for_judgement(state).table) == (True, None)
    assert all((value > 0) == (action.type == "roll") for action, value in hint.choices)
    assert best(state) == STRATEGY.choose(state, "master", Random(0))
    assert (best(state).type, mark(state, best(state))) == ("roll", "fine")
    bank = next(action for action, _ in hint.choices if action.type == "bank")
    assert mark(state, bank) != "fine"


@pytest.mark.parametrize("leader", [20_000, 30_000, 90_000])
def test_a_chance_too_small_to_count_is_still_taken(leader):
    assert best(position((500, leader), "15", 900, closer=1)).type == "roll"


def test_a_certain_win_is_taken_however_safe_the_lead():
    state = position((19_950, 0, 0), "123346", options=rules(target=20_000, ending="at_once"))
    assert best(state) == Action("bank", (0,))


def test_solo_banks_the_points_that_reach_the_target():
    state = position((9900,), "123346")
    hint = STRATEGY.hint(state)
    assert (STRATEGY.judgement(state).objective, hint.exact) == ("turns", True)
    assert hint.choices[0] == (Action("bank", (0,)), -1)
    assert mark(state, Action("bank", (0,))) == "fine"
    assert mark(state, Action("roll", (0,))) != "fine"


def test_solo_takes_the_fewest_turns_that_the_equations_allow():
    options = rules("kitchen", target=1500, minimum_bank=200)
    totals = np.array([0, *range(15, 30)])
    turns = np.zeros(1000)
    turns[totals] = [
        -STRATEGY.hint(position((50 * int(t),), options=options)).value for t in totals
    ]

    def bank(steps):
        return np.where(steps < np.where(totals, 4, 15), -99, -turns[totals + steps])

    expected = 1 - turn_values(options, bank, -turns[totals], 300)[0]
    assert turns[totals] == pytest.approx(expected, abs=1e-6)


def test_solo_under_turns_plays_for_the_most_points():
    state = FARKLE.start(rules("ten_turns"), 1, 0)
    assert STRATEGY.judgement(state).objective == "game"
    assert round(STRATEGY.hint(state).value, 6) == 5464.045639


def shares_by_brute_force(options, chasers, leaders):
    """A leader's share of the win by its steps. A chaser is its steps and those after a farkle."""
    totals = np.arange(400)
    if not chasers:
        return {count: np.full(len(totals), 1 / count) for count in range(1, leaders + 1)}
    later = shares_by_brute_force(options, chasers[1:], leaders + 1)
    (total, floor), lead, shares = chasers[0], totals[:170], {}
    for count in range(1, leaders + 1):

        def outcome(end, count=count):
            level = (end == lead) * later[count + 1][lead]
            return np.stack(
                [level + (end > lead) * later[1][end], level + (end < lead) * later[count][lead]],
                -1,
            )

        worth = np.array([[outcome(total + steps)] * 7 for steps in range(240)])
        worth[: options.minimum_bank // 50] = -1
        for steps in reversed(range(170)):
            for dice in range(1, 7):
                risk, chances, scored, left = offers(options, dice)
                kept = worth[steps + scored, left]
                chosen = np.take_along_axis(kept, kept[..., :1].argmax(1, keepdims=True), 1)
                rolled = risk * outcome(floor) + np.tensordot(chances, chosen[:, 0], 1)
                banked = worth[steps, dice]
                worth[steps, dice] = np.where(rolled[:, :1] > banked[:, :1], rolled, banked)
        shares[count] = np.append(rolled[:, 1], np.full(230, 1 / count))
    return shares


def test_the_last_round_is_exact_with_several_seats_to_move():
    options = rules("bare", turns=5, penalty=500, minimum_bank=200)
    more = {"options": options, "round": 5, "first_seat": 3, "farkles": (0, 2, 0, 0)}
    shares = shares_by_brute_force(options, [(22, 12), (16, 16)], 2)
    for total in range(14, 60):
        state = position((50 * total - 300, 1100, 800, 1000), "333246", **more)
        banked = dict(STRATEGY.hint(state).choices)[Action("bank", (0, 1, 2))]
        expected = shares[1][total] if total > 20 else shares[2][20] * (total == 20)
        assert banked == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("options", "seats", "exact"),
    [
        ({}, 2, True),
        ({}, 3, False),
        ({"penalty": 500}, 2, False),
        ({"penalty": 500}, 1, False),
        ({"turns": 2}, 2, False),
        ({"turns": 1}, 3, True),
    ],
)
def test_an_estimate_says_that_it_is_one(options, seats, exact):
    state = FARKLE.start(rules(**options), seats, 0)
    table = table_for(FARKLE, state.options)
    assert STRATEGY.hint(state, table).exact is STRATEGY.judgement(state, table).exact is exact


def test_the_estimate_is_near_the_solved_chances_and_its_moves_cost_little():
    table, rng, errors, losses = table_for(FARKLE, rules()), Random(1), [], []
    while len(losses) < 100:
        totals = tuple(rng.randrange(500, 10_000, 50) for _ in "ab")
        state = position(totals, rng.choices("123456", k=rng.randint(1, 5)), rng.choice([300, 600]))
        solved, estimated = STRATEGY.hint(state, table), STRATEGY.hint(state)
        if solved.choices:
            errors.append(abs(solved.value - estimated.value))
            losses.append(solved.value - dict(solved.choices)[estimated.choices[0].action])
    assert np.mean(errors) < 0.02
    assert np.mean(losses) < 0.0002


@pytest.mark.parametrize("seats", [1, 2, 3])
@pytest.mark.parametrize(
    "options", [{"turns": 4, "penalty": 1000}, {"target": 2000, "penalty": 500}]
)
def test_following_every_hint_is_never_marked_down(options, seats):
    events, _ = play_log("farkle", ["master"] * seats, seats, options)
    assert {decision["mark"] for decision in analysed(events)["decisions"]} == {"fine"}

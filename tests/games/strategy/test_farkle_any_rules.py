"""Every set of options that is accepted can be played to an end, and solved."""

from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from dicehall.games.farkle import FARKLE
from dicehall.games.farkle.options import CombinationPoints
from dicehall.games.farkle.strategy import STRATEGY
from tests.support.farkle import any_rules, rules

SLOWEST = rules("bare", minimum_bank=1000, entry=2000, penalty=900)
RICHEST = rules(points=dict.fromkeys(CombinationPoints.model_fields, 10_000), straight=5000)


def play_out(options, levels, table=None):
    state, rng = FARKLE.start(options, len(levels), 0), Random(1)
    for _ in range(20_000):
        action = STRATEGY.choose(state, levels[state.turn], rng, table)
        thrown = tuple(rng.choices(range(1, 7), k=FARKLE.check(state, action)))
        state, _ = FARKLE.apply(state, action, thrown)
        if state.turn is None:
            return state
    pytest.fail("The game goes on and on.")


@settings(max_examples=25, derandomize=True, deadline=None)
@given(any_rules(), st.lists(st.sampled_from(["casual", "greedy"]), min_size=1, max_size=8))
@example(SLOWEST, ["casual"])
@example(SLOWEST, ["greedy"])
def test_any_rules_are_played_to_an_end(options, levels):
    end = play_out(options, levels)
    assert end.round == options.turns if options.turns else max(end.totals) >= options.target


def check_solved(options):
    recipe = STRATEGY.recipe(options)
    table = recipe and recipe.load(recipe.solve())
    for seats in (1, 2, 3):
        opening = STRATEGY.hint(FARKLE.start(options, seats, 0), table)
        if seats > 1:
            assert 0.6 / seats < opening.value < 1
        else:
            assert options.turns or -1000 < opening.value < -1
        if table and seats == 2:
            assert opening.value == pytest.approx(table.chances[0, 0, 0], abs=1e-6)
        play_out(options, ["master"] * seats, table)


@settings(max_examples=6, derandomize=True, deadline=None)
@given(any_rules(highest_target=1000, most_turns=3))
def test_any_rules_are_solved_for_a_short_game(options):
    check_solved(options)


@pytest.mark.soak
@settings(max_examples=20, derandomize=True, deadline=None)
@given(any_rules(highest_target=3000))
@example(SLOWEST)
@example(RICHEST.model_copy(update={"target": 2000}))
def test_any_rules_are_solved(options):
    check_solved(options)

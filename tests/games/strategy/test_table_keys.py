"""A solved table's key changes with every rule that could change the table."""

from itertools import combinations_with_replacement
from random import Random

import pytest

from dicehall.games.farkle import FarkleOptions
from dicehall.games.farkle.combinations import best_split
from dicehall.games.farkle.options import CombinationPoints
from dicehall.games.farkle.strategy import recipe
from dicehall.games.farkle.strategy.recipe import SHIPPED, WinRecipe

USUAL = WinRecipe(FarkleOptions())


def test_every_option_that_changes_the_chances_changes_the_key():
    changes = {
        "table": ["common", "box", "doubling", "adding"],
        "straight": [0, 2500],
        "entry": [0, 2000],
        "target": [1000, 20_000],
        "ending": ["equal_turns", "at_once"],
        "minimum_bank": [50, 1000],
        "hot_dice": ["must_roll"],
        "points": [{name: 950} for name in CombinationPoints.model_fields],
    }
    assert changes.keys() == FarkleOptions.model_fields.keys() - {"turns", "penalty"}
    sets = [FarkleOptions(**{name: value}) for name in changes for value in changes[name]]
    assert len({WinRecipe(options).key for options in sets}) == len(sets)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"table": "box"}, {"points": {"three_ones": 300}}),
        ({}, {"points": {"three_pairs": 1500, "five_in_a_row": 0}}),
        ({"minimum_bank": 500}, {"minimum_bank": 500, "entry": 0}),
    ],
)
def test_the_same_rules_in_other_words_share_a_table(one, other):
    assert WinRecipe(FarkleOptions(**one)).key == WinRecipe(FarkleOptions(**other)).key


def test_an_option_that_is_added_later_counts():
    class WithJokers(FarkleOptions):
        jokers: int = 0

    keys = {WinRecipe(WithJokers(jokers=count)).key for count in (0, 1)}
    assert len(keys | {USUAL.key}) == 3


@pytest.mark.parametrize("count", range(1, 7))
def test_another_score_for_any_one_roll_changes_the_key(count, monkeypatch):
    usual = USUAL.key
    rolls = list(combinations_with_replacement(range(1, 7), count))
    for changed in [rolls[0], *Random(count).sample(rolls, 4), rolls[-1]]:

        def other_score(faces, scoring, changed=changed):
            return best_split(faces, scoring) + 50 * (faces == changed)

        monkeypatch.setattr(recipe, "best_split", other_score)
        other = WinRecipe(FarkleOptions())
        assert (other.key != usual, other.is_shipped) == (True, False)


def test_another_solver_changes_the_key():
    class Newer(WinRecipe):
        solver_version = WinRecipe.solver_version + 1

    assert Newer(FarkleOptions()).key != USUAL.key


def test_the_shipped_files_are_exactly_those_of_todays_rules():
    files = {file.name for file in WinRecipe.shipped_in.iterdir()}
    assert files == {WinRecipe(options).key for options in SHIPPED}, "see docs/farkle-strategy.md"

"""A solved table's key changes with every rule that could change the table."""

from itertools import combinations_with_replacement, product
from random import Random

import pytest

from dicehall.games.farkle import FarkleOptions, score
from dicehall.games.farkle.strategy import recipe
from dicehall.games.farkle.strategy.recipe import SHIPPED, WinRecipe

USUAL = WinRecipe(FarkleOptions())


def test_every_set_of_options_has_its_own_key():
    fields = FarkleOptions.model_json_schema()["properties"]
    values = [
        field.get("enum") or [field["minimum"], field["maximum"]] for field in fields.values()
    ]
    sets = [FarkleOptions(**dict(zip(fields, each, strict=True))) for each in product(*values)]
    assert len({WinRecipe(options).key for options in sets}) == len(sets) >= 48


def test_an_option_that_is_added_later_counts():
    class WithPenalty(FarkleOptions):
        penalty: int = 0

    keys = {WinRecipe(WithPenalty(penalty=points)).key for points in (0, 500)}
    assert len(keys | {USUAL.key}) == 3


@pytest.mark.parametrize("count", range(1, 7))
def test_another_score_for_any_one_roll_changes_the_key(count, monkeypatch):
    usual = USUAL.key
    rolls = list(combinations_with_replacement(range(1, 7), count))
    for changed in [rolls[0], *Random(count).sample(rolls, 4), rolls[-1]]:

        def other_score(faces, options, changed=changed):
            return score(faces, options) + 50 * (faces == changed)

        monkeypatch.setattr(recipe, "score", other_score)
        other = WinRecipe(FarkleOptions())
        assert (other.key != usual, other.is_shipped) == (True, False)


def test_another_solver_changes_the_key():
    class Newer(WinRecipe):
        solver_version = WinRecipe.solver_version + 1

    assert Newer(FarkleOptions()).key != USUAL.key


def test_the_shipped_files_are_exactly_those_of_todays_rules():
    files = {file.name for file in WinRecipe.shipped_in.iterdir()}
    assert files == {WinRecipe(options).key for options in SHIPPED}, "see docs/strategy.md"

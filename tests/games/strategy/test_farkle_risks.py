"""When the usual risks hold. The web client's table shows them under just these house rules."""

import pytest

from dicehall.games.farkle import FarkleOptions
from dicehall.games.farkle.combinations import DICE, best_holds
from dicehall.games.farkle.options import CombinationPoints

COMBINATIONS = CombinationPoints.model_fields


def farkles(most_dice, **options):
    holds = best_holds(FarkleOptions(**options).scoring)
    return {roll for roll, scoring in holds.items() if not scoring and len(roll) <= most_dice}


@pytest.mark.parametrize("table", ["common", "box", "doubling", "adding"])
def test_only_a_combination_worth_nothing_changes_a_risk_and_only_that_of_six_dice(table):
    cheap, dropped = dict.fromkeys(COMBINATIONS, 50), dict.fromkeys(COMBINATIONS, 0)
    assert farkles(DICE, table=table, straight=0, points=cheap) == farkles(DICE)
    assert farkles(DICE - 1, table=table, straight=0, points=dropped) == farkles(DICE - 1)
    assert farkles(DICE, table=table, points=dropped) > farkles(DICE)

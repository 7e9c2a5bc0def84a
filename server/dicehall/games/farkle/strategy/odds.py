"""The odds of Farkle."""

from functools import cache

import numpy as np

from dicehall.games.base import Json
from dicehall.games.farkle import FARKLE, FarkleOptions
from dicehall.games.farkle.combinations import STEP
from dicehall.games.farkle.strategy.recipe import SHIPPED, win_recipe
from dicehall.games.farkle.strategy.rolls import rolls_of
from dicehall.games.farkle.strategy.turn import for_points

_SAMPLE_TOTALS = ((5000, 5000), (9000, 9500))


@cache
def odds() -> Json:
    return {
        "game": FARKLE.id,
        "risks": [
            {"dice": dice, "rolls": 6**dice, "farkles": farkles, "chance": farkles / 6**dice}
            for dice, farkles in enumerate(rolls_of(FarkleOptions()).farkles, 1)
        ],
        "tables": [_table_odds(options) for options in SHIPPED],
    }


def _table_odds(options: FarkleOptions) -> Json:
    rolls, (chances,) = rolls_of(options), win_recipe(options).shipped.chances
    turn = for_points(rolls, options.least_bank(on_board=True), 0)
    at_stake = np.arange(len(turn.rolling) + 1) * STEP
    return {
        "table": options.table,
        "turn_value": turn.value,
        "entry_turn_value": for_points(rolls, options.least_bank(on_board=False), 0).value,
        "bank_from": at_stake[(at_stake[:-1, None] < turn.rolling).sum(axis=0)].tolist(),
        "first_to_move": float(chances[0, 0]),
        "positions": [
            {"totals": [mine, other], "chance": float(chances[mine // STEP, other // STEP])}
            for mine, other in _SAMPLE_TOTALS
        ],
    }

"""The odds of Farkle."""

from functools import cache

import numpy as np

from dicehall.games.base import Json
from dicehall.games.farkle import FARKLE, FarkleOptions
from dicehall.games.farkle.strategy.chances import for_win
from dicehall.games.farkle.strategy.recipe import SHIPPED, win_recipe
from dicehall.games.farkle.strategy.rolls import STEP, rolls_of
from dicehall.games.farkle.strategy.turn import for_turn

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
    turn, table = for_turn(options), win_recipe(options).shipped
    at_stake = np.arange(len(turn.rolling)) * STEP
    return {
        "table": options.table,
        "turn_value": turn.value,
        "entry_turn_value": for_turn(options, on_board=False).value,
        "bank_from": at_stake[(at_stake[:, None] >= turn.rolling).argmax(axis=0)].tolist(),
        "first_to_move": for_win(table, 0, 0).value,
        "positions": [
            {"totals": list(totals), "chance": for_win(table, *totals).value}
            for totals in _SAMPLE_TOTALS
        ],
    }

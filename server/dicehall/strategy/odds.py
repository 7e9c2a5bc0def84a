"""The odds tables of both games."""

from functools import cache

import numpy as np

from dicehall.games.base import Json
from dicehall.games.farkle import FARKLE, FarkleOptions
from dicehall.games.poker_dice import BOXES, POKER_DICE
from dicehall.games.poker_dice.game import DICE
from dicehall.strategy.farkle import turn as farkle
from dicehall.strategy.farkle.chances import for_win, shipped_table
from dicehall.strategy.farkle.rolls import STEP, rolls_of
from dicehall.strategy.farkle.shipped import SHIPPED
from dicehall.strategy.poker_dice import turn as poker
from dicehall.strategy.poker_dice.rolls import OUTCOMES, POINTS, final_chances
from dicehall.strategy.poker_dice.sheets import ALL_OPEN, game_values, remaining_points, sheet_of

_SAMPLE_TOTALS = ((5000, 5000), (9000, 9500))


@cache
def odds(game: str) -> Json:
    """A game's odds, as the API gives them. The result is shared: do not change it."""
    return {"game": game, **{POKER_DICE.id: _poker_odds, FARKLE.id: _farkle_odds}[game]()}


def _poker_odds() -> Json:
    rolls = 6**DICE
    scoring = np.rint((POINTS > 0) @ OUTCOMES[0] * rolls).astype(int).tolist()
    after_turn = (POINTS > 0) @ final_chances(POINTS.max(axis=0)[:, None].astype(float))[:, 0]
    values, spread = game_values(), remaining_points()[ALL_OPEN]
    return {
        "rolls": rolls,
        "boxes": [
            {
                "box": box,
                "rolls": count,
                "chance": count / rolls,
                "after_turn": round(available, 12),
                "alone": float(values[sheet_of([box])]),
            }
            for box, count, available in zip(BOXES, scoring, after_turn.tolist(), strict=True)
        ],
        "turn_value": poker.for_turn(ALL_OPEN).value,
        "game_value": float(values[ALL_OPEN]),
        "game_deviation": float(spread @ (np.arange(len(spread)) - values[ALL_OPEN]) ** 2) ** 0.5,
    }


def _farkle_odds() -> Json:
    return {
        "risks": [
            {"dice": dice, "rolls": 6**dice, "farkles": farkles, "chance": farkles / 6**dice}
            for dice, farkles in enumerate(rolls_of(FarkleOptions()).farkles, 1)
        ],
        "tables": [_farkle_table(options) for options in SHIPPED],
    }


def _farkle_table(options: FarkleOptions) -> Json:
    turn, table = farkle.for_turn(options), shipped_table(options)
    at_stake = np.arange(len(turn.rolling)) * STEP
    return {
        "table": options.table,
        "turn_value": turn.value,
        "entry_turn_value": farkle.for_turn(options, on_board=False).value,
        "bank_from": at_stake[(at_stake[:, None] >= turn.rolling).argmax(axis=0)].tolist(),
        "first_to_move": for_win(table, 0, 0).value,
        "positions": [
            {"totals": list(totals), "chance": for_win(table, *totals).value}
            for totals in _SAMPLE_TOTALS
        ],
    }

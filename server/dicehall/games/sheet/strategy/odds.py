"""The odds of a sheet game."""

from functools import cache

import numpy as np

from dicehall.games.base import Json
from dicehall.games.sheet.strategy.sheets import Sheets, game_values, remaining_points
from dicehall.games.sheet.strategy.turn import for_turn


@cache
def odds(sheets: Sheets) -> Json:
    game, scores, empty = sheets.game, sheets.points > 0, sheets.all_open
    rolls = 6**game.dice
    scoring = np.rint(scores @ sheets.rolls.outcomes[0] * rolls).astype(int).tolist()
    most = sheets.points.max(axis=0)[:, None].astype(float)
    after_turn = (scores @ sheets.rolls.final_chances(most)[:, 0]).tolist()
    values, spread = game_values(sheets), remaining_points(sheets)[empty]
    return {
        "game": game.id,
        "rolls": rolls,
        "boxes": [
            {
                "box": box,
                "rolls": count,
                "chance": count / rolls,
                "after_turn": round(available, 12),
                "alone": float(values[sheets.with_open([box])]),
            }
            for box, count, available in zip(game.box_ids, scoring, after_turn, strict=True)
        ],
        "turn_value": for_turn(sheets, empty).value,
        "game_value": float(values[empty]),
        "game_deviation": float(spread @ (np.arange(len(spread)) - values[empty]) ** 2) ** 0.5,
    }

"""The odds of a sheet game."""

from functools import cache

import numpy as np

from dicehall.games.base import Json
from dicehall.games.sheet.strategy.prospects import prospects_of
from dicehall.games.sheet.strategy.sheets import Sheets
from dicehall.games.sheet.strategy.turn import for_turn


@cache
def odds(sheets: Sheets) -> Json:
    game, scores, empty = sheets.game, sheets.points > 0, sheets.positions.of({})
    rolls = 6**game.dice
    scoring = np.rint(scores @ sheets.rolls.outcomes[0] * rolls).astype(int).tolist()
    most = sheets.points.max(axis=0)[:, None].astype(float)
    after_turn = (scores @ sheets.rolls.final_chances(most)[:, 0]).tolist()
    prospects = prospects_of(sheets)
    last = {box: dict.fromkeys(set(game.box_ids) - {box}, 0) for box in game.box_ids}
    return {
        "game": game.id,
        "rolls": rolls,
        "boxes": [
            {
                "box": box,
                "rolls": count,
                "chance": count / rolls,
                "after_turn": round(available, 12),
                "alone": float(prospects.mean[sheets.positions.of(last[box])]),
            }
            for box, count, available in zip(game.box_ids, scoring, after_turn, strict=True)
        ],
        "turn_value": for_turn(sheets, empty).value,
        "game_value": float(prospects.mean[empty]),
        "game_deviation": float(prospects.deviation[empty]),
    }

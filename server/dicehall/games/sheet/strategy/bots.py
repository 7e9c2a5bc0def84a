"""The bots of a sheet game that use the solvers."""

from dicehall.games.advice import best_chance
from dicehall.games.base import Action
from dicehall.games.sheet import SheetState
from dicehall.games.sheet.strategy import turn
from dicehall.games.sheet.strategy.sheets import Sheets


def solved_move(sheets: Sheets, state: SheetState, objective: str) -> Action:
    """The best move by an objective. With nobody left to beat, `win` is played as `game`."""
    sheet, position = turn.movers_sheet(sheets, state), (state.dice, state.rolls_left)
    for_points = turn.for_turn if objective == "turn" else turn.for_game
    points = for_points(sheets, sheet).advise(*position)
    if objective == "win" and (rival := turn.leading_rival(sheets, state)):
        return best_chance(turn.for_win(sheets, sheet, rival).advise(*position), points)
    return points.choices[0].action

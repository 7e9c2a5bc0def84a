"""How the moves and rolls of a sheet game are measured."""

from dicehall.games.advice import WIN_CHANCE, Advice, Choice, Judge, Scale, share_of
from dicehall.games.base import Action, winners
from dicehall.games.sheet import SheetState
from dicehall.games.sheet.strategy.sheets import Sheets, game_values
from dicehall.games.sheet.strategy.turn import for_game, for_win, leading_rival, movers_sheet

SHEET_POINTS = Scale(0.5, 2, 5)


class SheetPoints(Judge[SheetState]):
    objective, unit, scale = "game", "points", SHEET_POINTS

    def __init__(self, sheets: Sheets) -> None:
        self._sheets = sheets

    def advise(self, state: SheetState) -> Advice:
        turn = for_game(self._sheets, movers_sheet(self._sheets, state))
        return turn.advise(state.dice, state.rolls_left)

    def lost_turn(self, state: SheetState) -> Choice:
        sheets = self._sheets
        after, scored = sheets.game.time_out(state)
        later = float(game_values(sheets)[sheets.with_filled(after.sheets[scored["seat"]])])
        return Choice(Action("score", category=scored["category"]), scored["points"] + later)


class SheetChances(Judge[SheetState]):
    objective, unit, scale = "win", "win_chance", WIN_CHANCE

    def __init__(self, sheets: Sheets) -> None:
        self._sheets = sheets

    def advise(self, state: SheetState) -> Advice:
        rival = leading_rival(self._sheets, state)
        assert rival is not None
        turn = for_win(self._sheets, movers_sheet(self._sheets, state), rival)
        return turn.advise(state.dice, state.rolls_left)

    def lost_turn(self, state: SheetState) -> Choice:
        after, scored = self._sheets.game.time_out(state)
        if after.turn is None:
            chance = share_of(winners(after), scored["seat"])
        else:
            chance = 1 - self.advise(after).value
        return Choice(Action("score", category=scored["category"]), chance)

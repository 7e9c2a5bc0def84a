"""A sheet game's side of the `Strategy` interface."""

from functools import cache
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, Any

from dicehall.games.advice import Advice, Judge, Judges
from dicehall.games.base import Action, Json, Options
from dicehall.games.sheet import SheetGame, SheetState
from dicehall.games.sheet.strategy import casual, command
from dicehall.games.sheet.strategy.error_kinds import KINDS
from dicehall.games.sheet.strategy.models import odds_model
from dicehall.games.sheet.strategy.questions import SheetQuestion, possible_points, question_model
from dicehall.games.sheet.strategy.recipe import SheetRecipe, recipe_of
from dicehall.games.strategy import Figure, Needs, Strategy, Warmup

if TYPE_CHECKING:
    from dicehall.games.sheet.strategy.sheets import Sheets

_OBJECTIVES = {"greedy": "turn", "expert": "game", "master": "win"}
_IMPORTS = tuple(Warmup(import_module, (f"{__package__}.{name}",)) for name in ("judges", "odds"))

# The solvers keep a number for each set of open boxes and each total, so these bound their memory.
MOST_DICE = 6
MOST_BOXES = 15
MOST_TOTAL = 500
MOST_BOXES_UNSHIPPED = 9
"""Bonuses multiply the positions, so a larger sheet with them needs a table in the package."""


class SheetStrategy(Strategy[SheetState, Any, SheetQuestion]):
    error_kinds = KINDS
    odds_help = "Read the odds of each box, and what a turn and a sheet are worth."
    advice_help = (
        "Rank every hold and box in a position. One that no game reaches is `invalid_request`."
    )

    def __init__(self, game: SheetGame) -> None:
        self._game = game
        self.question = question_model(game)
        self.odds_model = odds_model(game)
        self.flags = command.flags_of(game)
        self.shipped = (game.options(),) if game.tables else ()
        steps = (self._sheets, self._solve_points, self._solve_chances)
        self._needs = {
            objective: Needs((*_IMPORTS, *map(Warmup, steps[:count])))
            for count, objective in enumerate(("turn", "game", "win"), 1)
        }

    def needs_for_odds(self) -> Needs:
        return Needs((*self._needs["game"].warmups, Warmup(self.odds)))

    def odds(self) -> Json:
        from dicehall.games.sheet.strategy.odds import odds

        return odds(self._sheets())

    def needs_to_advise(self, question: SheetQuestion) -> Needs:
        return self._needs[question.objective]

    def advise(self, question: SheetQuestion, table: None = None) -> Advice:
        from dicehall.games.sheet.strategy.contest import Contest, Rival
        from dicehall.games.sheet.strategy.turn import for_game, for_turn, for_win

        sheets, (sheet, total) = self._sheets(), question.standing()
        position = sheets.positions.of(sheet)
        if question.objective == "win":
            assert question.opponent is not None
            their_sheet, their_total = question.opponent.standing()
            rival = Rival(sheets.positions.of(their_sheet), total - their_total)
            turn = for_win(Contest(sheets, position, (rival,)))
        else:
            turn = (for_turn if question.objective == "turn" else for_game)(sheets, position)
        return turn.advise(tuple(question.dice or ()), question.rolls_left or 0)

    def needs_to_play(self, state: SheetState, level: str) -> Needs:
        return self._needs[_OBJECTIVES[level]]

    def casual_move(self, state: SheetState, rng: Random) -> Action:
        return casual.casual_move(self._game, state, rng)

    def solved_move(self, state: SheetState, level: str, table: None) -> Action:
        from dicehall.games.sheet.strategy.judges import movers_position
        from dicehall.games.sheet.strategy.turn import for_game, for_turn

        if level == "master":
            return self.hint(state).choices[0].action
        solved = for_turn if level == "greedy" else for_game
        sheets = self._sheets()
        turn = solved(sheets, movers_position(sheets, state))
        return turn.best(state.dice, state.rolls_left)

    def needs_for_judgement(self, state: SheetState) -> Needs:
        return self._needs["game" if len(state.totals) == 1 else "win"]

    def judgement(self, state: SheetState, table: None = None) -> Judge[SheetState]:
        from dicehall.games.sheet.strategy.judges import SheetChances, contest_in

        if len(state.totals) == 1:
            return self.tie_breaker(state)
        return SheetChances(self._sheets(), contest_in(self._sheets(), state).exact)

    def tie_breaker(self, state: SheetState, table: None = None) -> Judge[SheetState]:
        from dicehall.games.sheet.strategy.judges import SheetPoints

        return SheetPoints(self._sheets())

    def needs_to_judge(self, options: Options, seats: int) -> Needs:
        return self._needs["win" if seats == 2 else "game"]

    def judges(self, options: Options, seats: int, table: object = None) -> Judges:
        from dicehall.games.sheet.strategy.judges import SheetChances, SheetPoints

        sheets = self._sheets()
        return Judges(
            SheetPoints(sheets), SheetChances(sheets, exact=False) if seats == 2 else None
        )

    def recipe(self, options: Options) -> SheetRecipe | None:
        """No `Needs` names it: a warm-up reads the table, as it solves a sheet that has none."""
        return recipe_of(self._game)

    def question_fields(self, dice: list[int], flags: Json, options: Options) -> Json:
        return command.question_fields(self._game, dice, flags)

    def odds_figures(self, odds: Json) -> list[Figure]:
        return command.odds_figures(self._game, odds)

    def _sheets(self) -> "Sheets":
        from dicehall.games.sheet.strategy.sheets import sheets_of

        return sheets_of(self._game)

    def _solve_points(self) -> None:
        from dicehall.games.sheet.strategy.prospects import prospects_of

        prospects_of(self._sheets())

    def _solve_chances(self) -> None:
        from dicehall.games.sheet.strategy.prospects import every_spread

        if not any(self._game.bonuses):
            every_spread(self._sheets())


@cache
def strategy_for(game: SheetGame) -> SheetStrategy | None:
    """None for a sheet that is too large to solve, or that has a box with negative points."""
    unshipped = any(game.bonuses) and game.tables is None
    if game.dice > MOST_DICE or len(game.boxes) > (
        MOST_BOXES_UNSHIPPED if unshipped else MOST_BOXES
    ):
        return None
    points = possible_points(game).values()
    if sum(map(max, points)) > MOST_TOTAL or min(map(min, points)) < 0:
        return None
    return SheetStrategy(game)

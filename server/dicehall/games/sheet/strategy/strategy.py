"""A sheet game's side of the `Strategy` interface."""

from functools import cache
from importlib import import_module
from itertools import combinations_with_replacement
from random import Random
from typing import TYPE_CHECKING, Any

from dicehall.games.advice import Advice, Judges
from dicehall.games.base import Action, Json, Options
from dicehall.games.sheet import SheetGame, SheetState
from dicehall.games.sheet.strategy import casual, command
from dicehall.games.sheet.strategy.models import SheetQuestion, odds_model, question_model
from dicehall.games.strategy import Figure, Needs, Strategy, Warmup

if TYPE_CHECKING:
    from dicehall.games.sheet.strategy.sheets import Sheets

_OBJECTIVES = {"greedy": "turn", "expert": "game", "master": "win"}
_IMPORTS = tuple(
    Warmup(import_module, (f"{__package__}.{name}",)) for name in ("bots", "judges", "odds")
)

# The solvers keep a number for each set of open boxes and each total, so these bound their memory.
MOST_DICE = 6
MOST_BOXES = 15
MOST_TOTAL = 500


class SheetStrategy(Strategy[SheetState, Any, SheetQuestion]):
    odds_help = "Read the odds of each box, and what a turn and a sheet are worth."
    advice_help = (
        "Rank every hold and box in a position. One that no game reaches is `invalid_request`."
    )

    def __init__(self, game: SheetGame, most_points: dict[str, int]) -> None:
        self._game = game
        self.question = question_model(game, most_points)
        self.odds_model = odds_model(game)
        self.flags = command.flags_of(game)
        steps = (self._sheets, self._solve_points, self._solve_chances)
        self._needs = {
            objective: Needs((*_IMPORTS, *map(Warmup, steps[:count])))
            for count, objective in enumerate(("turn", "game", "win"), 1)
        }

    def needs_for_odds(self) -> Needs:
        return Needs((*self._needs["win"].warmups, Warmup(self.odds)))

    def odds(self) -> Json:
        from dicehall.games.sheet.strategy.odds import odds

        return odds(self._sheets())

    def needs_to_advise(self, question: SheetQuestion) -> Needs:
        return self._needs[question.objective]

    def advise(self, question: SheetQuestion, table: None = None) -> Advice:
        from dicehall.games.sheet.strategy.turn import Rival, for_game, for_turn, for_win

        sheets, opponent = self._sheets(), question.opponent
        sheet = sheets.with_open(question.open or self._game.box_ids)
        if question.objective == "turn":
            turn = for_turn(sheets, sheet)
        elif question.objective == "game":
            turn = for_game(sheets, sheet)
        else:
            assert opponent is not None
            rival = Rival(sheets.with_open(opponent.open), question.total - opponent.total)
            turn = for_win(sheets, sheet, rival)
        return turn.advise(tuple(question.dice or ()), question.rolls_left or 0)

    def needs_to_play(self, state: SheetState, level: str) -> Needs:
        return self._needs[_OBJECTIVES[level]]

    def casual_move(self, state: SheetState, rng: Random) -> Action:
        return casual.casual_move(self._game, state, rng)

    def solved_move(self, state: SheetState, level: str, table: None) -> Action:
        from dicehall.games.sheet.strategy.bots import solved_move

        return solved_move(self._sheets(), state, _OBJECTIVES[level])

    def needs_to_judge(self, options: Options, seats: int) -> Needs:
        return self._needs["win" if seats == 2 else "game"]

    def judges(self, options: Options, seats: int, table: None = None) -> Judges:
        from dicehall.games.sheet.strategy.judges import SheetChances, SheetPoints

        sheets = self._sheets()
        return Judges(SheetPoints(sheets), SheetChances(sheets) if seats == 2 else None)

    def question_fields(self, dice: list[int], flags: Json, options: Options) -> Json:
        return command.question_fields(self._game, dice, flags)

    def odds_figures(self, odds: Json) -> list[Figure]:
        return command.odds_figures(odds)

    def _sheets(self) -> "Sheets":
        from dicehall.games.sheet.strategy.sheets import sheets_of

        return sheets_of(self._game)

    def _solve_points(self) -> None:
        from dicehall.games.sheet.strategy.sheets import game_values

        game_values(self._sheets())

    def _solve_chances(self) -> None:
        from dicehall.games.sheet.strategy.sheets import remaining_points

        remaining_points(self._sheets())


@cache
def strategy_for(game: SheetGame) -> SheetStrategy | None:
    """None for a sheet that is too large to solve, or that has a box with negative points."""
    if game.dice > MOST_DICE or len(game.boxes) > MOST_BOXES:
        return None
    rolls = [game.scores(dice) for dice in combinations_with_replacement(range(1, 7), game.dice)]
    most = {box: max(scores[box] for scores in rolls) for box in game.box_ids}
    if sum(most.values()) > MOST_TOTAL or any(min(scores.values()) < 0 for scores in rolls):
        return None
    return SheetStrategy(game, most)

"""Farkle's side of the `Strategy` interface."""

from importlib import import_module
from random import Random
from typing import TYPE_CHECKING

from dicehall.games.advice import Advice, Judges
from dicehall.games.base import Action, Json
from dicehall.games.farkle import FarkleOptions, FarkleState
from dicehall.games.farkle.strategy import casual, command
from dicehall.games.farkle.strategy.models import FarkleOdds, FarkleQuestion
from dicehall.games.farkle.strategy.recipe import SHIPPED, WinRecipe, win_recipe
from dicehall.games.strategy import Figure, Needs, Strategy, Warmup

if TYPE_CHECKING:
    from dicehall.games.farkle.strategy.chances import WinTable

_IMPORTS = tuple(
    Warmup(import_module, (f"{__package__}.{name}",)) for name in ("bots", "judges", "odds")
)


class FarkleStrategy(Strategy[FarkleState, FarkleOptions, FarkleQuestion]):
    odds_model = FarkleOdds
    odds_help = "Read the risk of a farkle, when to bank, and what each scoring table is worth."
    question = FarkleQuestion
    advice_help = (
        "Rank every hold, rolled on or banked. A position that no game reaches is "
        "`invalid_request`.\n\n"
        "Objective `win` answers at once when only the `table` differs from the default options. "
        "Other\noptions are `unavailable` until they have been solved."
    )
    shipped = SHIPPED
    flags = command.FLAGS

    def needs_for_odds(self) -> Needs:
        return Needs((*_IMPORTS, Warmup(self.odds)))

    def odds(self) -> Json:
        from dicehall.games.farkle.strategy.odds import odds

        return odds()

    def needs_to_advise(self, question: FarkleQuestion) -> Needs:
        return _needs(question.rules, to_win=question.objective == "win")

    def advise(self, question: FarkleQuestion, table: "WinTable | None" = None) -> Advice:
        from dicehall.games.farkle.strategy.chances import for_win
        from dicehall.games.farkle.strategy.turn import for_turn

        if question.objective == "turn":
            turn = for_turn(question.rules, not question.totals or question.totals[0] > 0)
        else:
            assert table is not None
            turn = for_win(table, *(question.totals or (0, 0)))
        return turn.advise(tuple(question.dice or ()), question.turn_points)

    def needs_to_play(self, state: FarkleState, level: str) -> Needs:
        return _needs(state.options, to_win=level == "master")

    def casual_move(self, state: FarkleState, rng: Random) -> Action:
        return casual.casual_move(state, rng)

    def solved_move(self, state: FarkleState, level: str, table: "WinTable | None") -> Action:
        from dicehall.games.farkle.strategy.bots import solved_move

        return solved_move(state, level, table)

    def needs_to_judge(self, options: FarkleOptions, seats: int) -> Needs:
        return _needs(options, to_win=seats == 2)

    def judges(self, options: FarkleOptions, seats: int, table: "WinTable | None" = None) -> Judges:
        from dicehall.games.farkle.strategy.judges import FarkleChances, FarklePoints

        if seats != 2:
            return Judges(FarklePoints())
        assert table is not None
        chances = FarkleChances(table)
        return Judges(chances, chances)

    def error_unit(self, options: FarkleOptions, seats: int) -> str:
        return "win_chance" if seats == 2 else "points"

    def recipe(self, options: FarkleOptions) -> WinRecipe:
        return win_recipe(options)

    def question_fields(self, dice: list[int], flags: Json, options: FarkleOptions) -> Json:
        return command.question_fields(dice, flags, options)

    def odds_figures(self, odds: Json) -> list[Figure]:
        return command.odds_figures(odds)


def _needs(options: FarkleOptions, to_win: bool) -> Needs:
    # No turn's values depend on the target, so all targets share one warm-up.
    turns = Warmup(_solve_turns, (options.model_copy(update={"target": 10_000}),))
    return Needs((*_IMPORTS, turns), win_recipe(options) if to_win else None)


def _solve_turns(options: FarkleOptions) -> None:
    from dicehall.games.farkle.strategy.endgame import chase_chances
    from dicehall.games.farkle.strategy.turn import for_turn

    for_turn(options, on_board=True)
    for_turn(options, on_board=False)
    chase_chances(options)


STRATEGY = FarkleStrategy()

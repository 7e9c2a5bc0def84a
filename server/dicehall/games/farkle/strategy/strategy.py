"""Farkle's side of the `Strategy` interface."""

from random import Random
from typing import TYPE_CHECKING

from dicehall.games.advice import Advice, Judges, with_ties_broken
from dicehall.games.base import Action, Json
from dicehall.games.farkle import FARKLE, FarkleOptions, FarkleState, holds
from dicehall.games.farkle.strategy import casual, command
from dicehall.games.farkle.strategy.contenders import rivals
from dicehall.games.farkle.strategy.error_kinds import KINDS
from dicehall.games.farkle.strategy.models import FarkleOdds, FarkleQuestion
from dicehall.games.farkle.strategy.needs import IMPORTS, needs_of, needs_of_rules
from dicehall.games.farkle.strategy.recipe import SHIPPED, WinRecipe, has_table, win_recipe
from dicehall.games.strategy import Figure, Needs, Strategy, Warmup

if TYPE_CHECKING:
    from dicehall.games.farkle.strategy.chances import WinTable
    from dicehall.games.farkle.strategy.judges import FarkleJudge


class FarkleStrategy(Strategy[FarkleState, FarkleOptions, FarkleQuestion]):
    odds_model = FarkleOdds
    odds_help = "Read the risk of a farkle, when to bank, and what each scoring table is worth."
    question = FarkleQuestion
    advice_help = (
        "Rank every hold, rolled on or banked. A position that no game reaches is "
        "`invalid_request`.\n\n"
        "Objective `win` answers at once in the last round, and under the default options with the "
        "`common`, `box`\nor `doubling` table. With `penalty` or `turns` it is an estimate until "
        "the last round. Other options\nare `unavailable` until they have been solved."
    )
    shipped = SHIPPED
    flags = command.FLAGS
    error_kinds = KINDS

    def needs_for_odds(self) -> Needs:
        return Needs((*IMPORTS, Warmup(self.odds)))

    def odds(self) -> Json:
        from dicehall.games.farkle.strategy.odds import odds

        return odds()

    def needs_to_advise(self, question: FarkleQuestion) -> Needs:
        return needs_of(question.objective, question.state())

    def advise(self, question: FarkleQuestion, table: "WinTable | None" = None) -> Advice:
        state = question.state()
        judge = _judge(question.objective, table)
        if question.objective != "win":
            return judge.advise(state)
        return with_ties_broken(judge.advise(state), lambda: self.tie_breaker(state).advise(state))

    def needs_to_play(self, state: FarkleState, level: str) -> Needs:
        if not _plays_to_win(state, level):
            return needs_of_rules(state.options)
        needs = self.needs_for_judgement(state)
        return needs if level == "master" else Needs(needs.warmups)

    def casual_move(self, state: FarkleState, rng: Random) -> Action:
        return casual.casual_move(state, rng)

    def solved_move(self, state: FarkleState, level: str, table: "WinTable | None") -> Action:
        from dicehall.games.farkle.strategy.rolls import rolls_of
        from dicehall.games.farkle.strategy.turn import for_points

        if _plays_to_win(state, level):
            return self.hint(state, table if level == "master" else None).choices[0].action
        penalty = state.penalty_at_stake(state.mover)
        turn = for_points(rolls_of(state.options), state.least_bank, penalty)
        return turn.best(state.dice, state.turn_points)

    def needs_for_judgement(self, state: FarkleState) -> Needs:
        return needs_of(_objective(state), state)

    def judgement(self, state: FarkleState, table: "WinTable | None" = None) -> "FarkleJudge":
        judge = _judge(_objective(state), table if len(rivals(state)) == 1 else None)
        judge.exact = judge.turn(state).exact
        return judge

    def tie_breaker(self, state: FarkleState, table: "WinTable | None" = None) -> "FarkleJudge":
        from dicehall.games.farkle.strategy.judges import FarkleTieBreaker

        return FarkleTieBreaker()

    def needs_to_judge(self, options: FarkleOptions, seats: int) -> Needs:
        return needs_of("win" if seats == 2 else "turn", FARKLE.start(options, seats, 0))

    def judges(self, options: FarkleOptions, seats: int, table: "WinTable | None" = None) -> Judges:
        if seats != 2:
            return Judges(_judge("turn"))
        chances = _judge("win", table)
        return Judges(chances, chances)

    def error_unit(self, options: FarkleOptions, seats: int) -> str:
        return "win_chance" if seats == 2 else "points"

    def recipe(self, options: FarkleOptions) -> WinRecipe | None:
        return win_recipe(options) if has_table(options) else None

    def question_fields(self, dice: list[int], flags: Json, options: FarkleOptions) -> Json:
        return command.question_fields(dice, flags, options)

    def odds_figures(self, odds: Json) -> list[Figure]:
        return command.odds_figures(odds)


def _objective(state: FarkleState) -> str:
    if len(state.totals) > 1:
        return "win"
    return "turns" if state.options.turns is None else "game"


def _judge(objective: str, table: "WinTable | None" = None) -> "FarkleJudge":
    from dicehall.games.farkle.strategy.judges import FarkleJudge

    return FarkleJudge(objective, table)


def _plays_to_win(state: FarkleState, level: str) -> bool:
    """`master` always does, and `expert` once the end is in sight."""
    if level != "expert":
        return level == "master"
    if state.last_round or state.options.turns is not None:
        return state.last_round
    ranked = holds(tuple(sorted(state.dice)), state.options)
    most = ranked[0][1] if ranked else 0
    return state.totals[state.mover] + state.turn_points + most >= state.options.target


STRATEGY = FarkleStrategy()

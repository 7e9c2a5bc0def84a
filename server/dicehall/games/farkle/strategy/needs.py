"""What each of Farkle's objectives must have ready. Only the warm-ups themselves use NumPy."""

from importlib import import_module
from itertools import product

from dicehall.games.farkle import FarkleOptions, FarkleState
from dicehall.games.farkle.strategy.contenders import last_round_of, rivals
from dicehall.games.farkle.strategy.recipe import has_table, win_recipe
from dicehall.games.strategy import Needs, Warmup

IMPORTS = tuple(Warmup(import_module, (f"{__package__}.{name}",)) for name in ("judges", "odds"))


def needs_of_rules(options: FarkleOptions) -> Needs:
    """What objective `turn` and the estimates need."""
    # Neither depends on how the game ends, so all endings share one warm-up.
    usual_end = {"target": 10_000, "ending": "last_turn_each", "turns": None}
    return Needs((*IMPORTS, Warmup(_solve_turns, (options.model_copy(update=usual_end),))))


def needs_of(objective: str, state: FarkleState) -> Needs:
    options = state.options
    warmups = needs_of_rules(options).warmups
    if objective == "game":
        return Needs((*warmups, Warmup(_solve_fixed_turns, (options,))))
    if objective == "turns":
        return Needs((*warmups, Warmup(_solve_solo, (options,))))
    if objective == "win" and state.last_round:
        if not last_round_of(state).chasers:
            return Needs(warmups)
        return Needs((*warmups, Warmup(_solve_chasers, (state._replace(dice=(), turn_points=0),))))
    solved = objective == "win" and len(rivals(state)) == 1 and has_table(options)
    return Needs(warmups, win_recipe(options) if solved else None)


def _solve_turns(options: FarkleOptions) -> None:
    from dicehall.games.farkle.strategy.chase import chase
    from dicehall.games.farkle.strategy.pace import pace_of
    from dicehall.games.farkle.strategy.rolls import rolls_of
    from dicehall.games.farkle.strategy.turn import for_points

    rolls = rolls_of(options)
    for on_board, penalty in product((True, False), (0, options.penalty)):
        for_points(rolls, options.least_bank(on_board), penalty)
    chase(rolls, 1)
    pace_of(options)


def _solve_fixed_turns(options: FarkleOptions) -> None:
    from dicehall.games.farkle.strategy.fixed_turns import points_to_come

    points_to_come(options)


def _solve_solo(options: FarkleOptions) -> None:
    from dicehall.games.farkle.strategy.solo import turns_to_go

    turns_to_go(options)


def _solve_chasers(state: FarkleState) -> None:
    from dicehall.games.farkle.strategy.endgame import leads_against
    from dicehall.games.farkle.strategy.rolls import rolls_of

    leads_against(rolls_of(state.options), last_round_of(state))

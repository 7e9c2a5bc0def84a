"""The Farkle bots that use the solvers."""

from dicehall.games.advice import best_chance
from dicehall.games.base import Action
from dicehall.games.farkle import FarkleState, score
from dicehall.games.farkle.strategy.chances import WinTable, for_win
from dicehall.games.farkle.strategy.endgame import closing_turn, last_turn
from dicehall.games.farkle.strategy.turn import for_turn


def solved_move(state: FarkleState, level: str, table: WinTable | None) -> Action:
    """Without the table for its options, `master` plays as `expert`."""
    assert state.turn is not None
    options, total = state.options, state.totals[state.turn]
    position = (state.dice, state.turn_points)
    points = for_turn(options, total > 0).advise(*position)
    greedy = points.choices[0].action
    others = tuple(
        other for seat, other in enumerate(state.totals) if seat not in {state.turn, *state.left}
    )
    if level == "greedy" or not others:
        return greedy
    if state.closer is not None:
        turn = last_turn(options, total, max(others), _still_to_move(state))
    elif level == "master" and table is not None:
        turn = for_win(table, total, max(others))
    elif total + state.turn_points + _points_of(state, greedy) >= options.target:
        turn = closing_turn(options, total, others)
    else:
        return greedy
    return best_chance(turn.advise(*position), points)


def _points_of(state: FarkleState, action: Action) -> int:
    return score(tuple(state.dice[at] for at in action.hold), state.options)


def _still_to_move(state: FarkleState) -> tuple[int, ...]:
    """The totals of the seats whose last turn comes after this one."""
    assert state.turn is not None
    assert state.closer is not None
    seats = len(state.totals)
    later = ((state.turn + step) % seats for step in range(1, (state.closer - state.turn) % seats))
    return tuple(state.totals[seat] for seat in later if seat not in state.left)

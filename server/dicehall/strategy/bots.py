"""The built-in bots. Each sees the table alone, and picks a move for the seat whose turn it is."""

from random import Random

from dicehall.games.base import Action
from dicehall.games.farkle import FarkleState, score
from dicehall.games.poker_dice import PokerState
from dicehall.strategy import casual
from dicehall.strategy.choices import FIRST_ROLL, Advice
from dicehall.strategy.farkle import turn as farkle
from dicehall.strategy.farkle.chances import WinTable, for_win
from dicehall.strategy.farkle.endgame import closing_turn, last_turn
from dicehall.strategy.poker_dice import turn as poker
from dicehall.strategy.poker_dice.sheets import open_on


def choose(
    state: PokerState | FarkleState, level: str, rng: Random, table: WinTable | None = None
) -> Action:
    """A bot's move. Without the table for its options, Farkle's `master` plays as `expert`."""
    if not state.dice:
        return FIRST_ROLL
    if isinstance(state, PokerState):
        return casual.poker_move(state, rng) if level == "casual" else _poker(state, level)
    return casual.farkle_move(state, rng) if level == "casual" else _farkle(state, level, table)


def _poker(state: PokerState, level: str) -> Action:
    assert state.turn is not None
    sheet, position = open_on(state.sheets[state.turn]), (state.dice, state.rolls_left)
    points = (poker.for_turn if level == "greedy" else poker.for_game)(sheet).advise(*position)
    if level == "master" and (rival := poker.leading_rival(state)):
        return _best(poker.for_win(sheet, rival).advise(*position), points)
    return points.choices[0].action


def _farkle(state: FarkleState, level: str, table: WinTable | None) -> Action:
    assert state.turn is not None
    options, total = state.options, state.totals[state.turn]
    position = (state.dice, state.turn_points)
    points = farkle.for_turn(options, total > 0).advise(*position)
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
    return _best(turn.advise(*position), points)


def _best(chances: Advice, points: Advice) -> Action:
    """The best chance; when the match is as good as won or lost, the most points."""
    equals = {action for action, value in chances.choices if value >= chances.value - 1e-9}
    return next(action for action, _ in points.choices if action in equals)


def _points_of(state: FarkleState, action: Action) -> int:
    return score(tuple(state.dice[at] for at in action.hold), state.options)


def _still_to_move(state: FarkleState) -> tuple[int, ...]:
    """The totals of the seats whose last turn comes after this one."""
    assert state.turn is not None
    assert state.closer is not None
    seats = len(state.totals)
    later = ((state.turn + step) % seats for step in range(1, (state.closer - state.turn) % seats))
    return tuple(state.totals[seat] for seat in later if seat not in state.left)

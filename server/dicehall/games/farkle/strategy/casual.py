"""Farkle's `casual` bot: rules of thumb, with the mistakes that people make."""

from random import Random

from dicehall.games.base import Action
from dicehall.games.farkle import FarkleState, holds


def casual_move(state: FarkleState, rng: Random) -> Action:
    """Sets aside every die that scores, and banks by mood more than by the dice that are left."""
    assert state.turn is not None
    hold, points = holds(state.dice, state.options)[0]
    total, at_stake = state.totals[state.turn], state.turn_points + points
    if not total and at_stake < state.options.entry:
        bank = False
    elif state.closer is not None:
        rivals = (points for seat, points in enumerate(state.totals) if seat not in state.left)
        bank = total + at_stake > max(rivals)
    elif len(hold) == len(state.dice):
        bank = at_stake >= rng.choice((1000, 1500, 3000))
    else:
        bank = at_stake >= rng.choice((250, 300, 400, 500, 750, 1000))
    return Action("bank" if bank else "roll", hold)

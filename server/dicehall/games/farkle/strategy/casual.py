"""Farkle's `casual` bot: rules of thumb, with the mistakes that people make."""

from random import Random

from dicehall.games.base import Action
from dicehall.games.farkle import FarkleState
from dicehall.games.farkle.scoring import richest_hold
from dicehall.games.farkle.strategy.contenders import rivals


def casual_move(state: FarkleState, rng: Random) -> Action:
    """Sets aside every die that scores, and banks by mood more than by the dice that are left."""
    hold, points = richest_hold(state.dice, state.options)
    total, at_stake = state.totals[state.mover], state.turn_points + points
    if at_stake < state.least_bank or state.must_roll(hold):
        bank = False
    elif state.last_round and (others := rivals(state)):
        bank = total + at_stake > max(state.totals[seat] for seat in others)
    elif state.options.penalty and state.farkles[state.mover]:
        bank = True
    elif len(hold) == len(state.dice):
        bank = at_stake >= rng.choice((1000, 1500, 3000))
    else:
        bank = at_stake >= rng.choice((250, 300, 400, 500, 750, 1000))
    return Action("bank" if bank else "roll", hold)

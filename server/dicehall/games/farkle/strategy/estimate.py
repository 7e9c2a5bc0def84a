"""Objective `win` where it is not solved: before the last round, for any seats and rules.

Each seat is expected to end on its total and what its turns to come should add. The chances
are the softmax of those ends, on the scale of the standard deviation of the turns to come. That
scale fits the solved table of the usual rules. The turn itself is then solved against these
chances, as it is against a table's.
"""

import numpy as np

from dicehall.games.farkle import FarkleState
from dicehall.games.farkle.combinations import STEP
from dicehall.games.farkle.strategy.chase import chase_chances, safe_lead
from dicehall.games.farkle.strategy.contenders import contender, rivals, still_to_move
from dicehall.games.farkle.strategy.pace import pace_of
from dicehall.games.farkle.strategy.rolls import rolls_of
from dicehall.games.farkle.strategy.turn import FarkleTurn
from dicehall.games.throws import Floats, Indices

# No estimate is as good as a certain win.
_MOST = 1 - 1e-6


def estimated_turn(state: FarkleState) -> FarkleTurn:
    options, seat = state.options, state.mover
    rolls, pace = rolls_of(options), pace_of(options)
    mine, target = state.totals[seat] // STEP, options.target // STEP
    highest = max(state.totals[rival] for rival in rivals(state)) // STEP

    def banking(steps: Indices) -> Floats:
        totals = mine + steps
        playing_on = _chances(state, totals, 0)
        if options.turns is not None:
            return playing_on
        return np.where(totals < target, playing_on, _closing_chances(state, totals))

    busted = state.after_farkle()
    handicap = pace.handicap(state.on_board(seat), busted.farkles[seat])
    bust = float(_chances(state, np.array([busted.totals[seat] // STEP]), handicap)[0])
    if options.turns is None:
        horizon = target - mine + safe_lead(rolls)
    else:
        horizon = max(highest - mine + safe_lead(rolls), rolls.break_even)
    return FarkleTurn(rolls, banking, bust, horizon, state.least_bank, exact=False)


def _chances(state: FarkleState, totals: Indices, handicap: float) -> Floats:
    """The mover's chance once its turn has ended on each of these totals, and play goes on."""
    options, pace, others = state.options, pace_of(state.options), rivals(state)
    ends = np.array(
        [
            state.totals[seat] / STEP - pace.handicap(state.on_board(seat), state.farkles[seat])
            for seat in others
        ]
    )
    mine = totals - handicap
    if options.turns is not None:
        own = state.turns_left(state.mover) - 1
        extra = np.array([state.turns_left(seat) - own for seat in others])
        to_come = np.full(len(totals), own + extra.mean() / 2)
    else:
        if options.ending == "equal_turns":
            extra = np.array([state.place(seat) > state.place(state.mover) for seat in others])
        else:
            extra = np.arange(len(others), 0, -1) / (len(others) + 1)
        to_come = (options.target / STEP - np.maximum(mine, ends.max())).clip(0) / pace.net + 1
    scale = pace.spread * np.sqrt(to_come)
    behind = ((ends + extra * pace.net)[:, None] - mine) / scale
    return np.asarray(_MOST * np.exp(-np.logaddexp.reduce(behind, initial=0)))


def _closing_chances(state: FarkleState, totals: Indices) -> Floats:
    """The chance that each total survives the last round, if each chaser thinks of it alone."""
    chances = np.ones(len(totals))
    for seat in still_to_move(state._replace(closer=state.mover)):
        chaser = contender(state, seat)
        chances *= 1 - chase_chances(rolls_of(state.options), totals - chaser.total, chaser.least)
    return chances

"""The last round of Farkle, in which each seat has one turn to pass the leader.

A lead is worth the chance that it survives the seats still to move. Each of those plays for its
own share of the win, and so must think of the seats after it. They are therefore solved from the
last one back, for every total that might lead and every number of seats that might share it.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicehall.games.farkle import FarkleState
from dicehall.games.farkle.combinations import STEP
from dicehall.games.farkle.strategy.chase import chase, gap_beyond, out_of_reach, safe_lead
from dicehall.games.farkle.strategy.contenders import Contender, LastRound, last_round_of
from dicehall.games.farkle.strategy.rolls import Rolls, rolls_of
from dicehall.games.farkle.strategy.turn import FarkleTurn
from dicehall.games.throws import Floats, Indices

# A seat with less than this chance of passing the leader is taken to think of nothing else.
_FORLORN = 1e-6
# The most pairs of a lead and a stake that one last round may take to solve.
_MOST_POSITIONS = 4_000_000
_COLUMNS_AT_ONCE = 48


class Leads(NamedTuple):
    """Each leader's share of the win, by how many lead and by their total from `lowest` on."""

    lowest: int
    shares: Floats

    def share(self, totals: Indices, leaders: int = 1) -> Floats:
        return np.asarray(self.shares[leaders - 1].take(totals - self.lowest, mode="clip"))

    def on_ending(self, totals: Indices, best: Indices | int, leaders: int) -> Floats:
        """The share of a seat that ends on these totals, when `leaders` others have `best`."""
        level = self.share(totals, leaders + 1)
        return np.where(totals > best, self.share(totals), (totals == best) * level)


def last_turn(state: FarkleState) -> FarkleTurn:
    """The turn of the seat to move in the last round."""
    rolls, last = rolls_of(state.options), last_round_of(state)
    mine, floor, least = last.mover
    leads = leads_against(rolls, last)
    best = max(last.finished, default=floor - 1)
    leaders = last.finished.count(best)

    def banking(steps: Indices) -> Floats:
        return leads.on_ending(mine + steps, best, leaders)

    bust = float(banking(np.array([floor - mine]))[0])
    horizon = max(best + 1, _settled(rolls, last.mover, last.chasers)) - mine
    return FarkleTurn(rolls, banking, bust, horizon, least * STEP, _is_exact(rolls, last))


def leads_against(rolls: Rolls, last: LastRound) -> Leads:
    """What a lead is worth once the mover's turn is over."""
    return _leads(rolls, last.chasers, len(last.finished) + 1, _is_exact(rolls, last))


def _is_exact(rolls: Rolls, last: LastRound) -> bool:
    """Only very generous scoring, with several seats still to move, is too much to solve."""
    gaps, before = gap_beyond(rolls, _FORLORN), len(last.finished) + 1
    passes = sum(range(before, before + len(last.chasers) - 1))
    return passes * gaps * (gaps + safe_lead(rolls)) <= _MOST_POSITIONS


def _settled(rolls: Rolls, seat: Contender, chasers: tuple[Contender, ...]) -> int:
    """The total from which the seats still to move give this one no reason to roll on."""
    if not chasers:
        return seat.total
    return max(each.total for each in (seat, *chasers)) + safe_lead(rolls)


@lru_cache(maxsize=128)
def _leads(rolls: Rolls, chasers: tuple[Contender, ...], before: int, exact: bool) -> Leads:
    """What a lead is worth when `before` seats have had their last turn and `chasers` have not."""
    if not chasers:
        return Leads(0, 1 / np.arange(1.0, before + 1)[:, None])
    seat, later = chasers[0], _leads(rolls, chasers[1:], before + 1, exact)
    lowest = max(each.floor for each in chasers)
    totals = np.arange(lowest, max(each.total for each in chasers) + out_of_reach(rolls))
    gaps = totals - seat.total
    widest = gap_beyond(rolls, _FORLORN) if exact and chasers[1:] else seat.least + 1
    near = np.flatnonzero(gaps < widest)
    settled = _settled(rolls, seat, chasers[1:] if exact else ())
    # The first column stands for every total that is beaten already.
    shares = np.zeros((before, 1 + len(totals)))
    for leaders, row in enumerate(shares[:, 1:], 1):
        tie = 1 / (leaders + 1)
        worth = chase(rolls, tie).take(gaps, mode="clip")
        behind = 1 - worth.real - (1 - tie) * worth.imag
        row[:] = behind * later.share(totals, leaders)
        row += worth.imag * later.share(totals, leaders + 1)
        for start in range(0, len(near), _COLUMNS_AT_ONCE):
            columns = near[start : start + _COLUMNS_AT_ONCE]
            row[columns] = _surviving(rolls, seat, later, totals[columns], leaders, settled)
    return Leads(lowest - 1, shares)


def _surviving(
    rolls: Rolls, seat: Contender, later: Leads, best: Indices, leaders: int, settled: int
) -> Floats:
    """For each `best` total, a leader's share before this seat plays its turn for its own."""
    rows = max(settled - seat.total, int(best[-1]) + 1 - seat.total, seat.least, 1)
    ends = np.append(seat.total + np.arange(rows + rolls.reach), seat.floor)[:, None]
    theirs = (ends < best) * later.share(best, leaders)
    theirs += (ends == best) * later.share(best, leaders + 1)
    worths = later.on_ending(ends, best, leaders) + 1j * theirs
    worths[: seat.least] = -np.inf
    return np.asarray(rolls.rolling(worths[:-1], worths[-1], rows)[0, -1].imag.clip(0, 1))

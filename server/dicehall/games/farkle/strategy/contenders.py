"""The seats of a Farkle match as the solvers see them. Nothing here needs NumPy."""

from typing import NamedTuple

from dicehall.games.farkle import FarkleState
from dicehall.games.farkle.combinations import STEP


class Contender(NamedTuple):
    """A seat before its turn, in steps."""

    total: int
    floor: int
    """Its total if the turn ends in a farkle."""
    least: int
    """The least that it may bank."""


class LastRound(NamedTuple):
    mover: Contender
    finished: tuple[int, ...]
    """The totals, in steps, of the seats that have had their last turn."""
    chasers: tuple[Contender, ...]
    """The seats whose last turn is still to come, in order."""


def contender(state: FarkleState, seat: int) -> Contender:
    total, least = state.totals[seat], state.options.least_bank(state.on_board(seat))
    return Contender(total // STEP, (total - state.penalty_at_stake(seat)) // STEP, least // STEP)


def rivals(state: FarkleState) -> list[int]:
    """The other seats that are still playing, in the order in which they move."""
    seats = len(state.totals)
    later = ((state.mover + step) % seats for step in range(1, seats))
    return [seat for seat in later if seat not in state.left]


def still_to_move(state: FarkleState) -> list[int]:
    """In the last round, the seats whose turn comes after this one."""
    seats = []
    while (state := state.dice_passed()).turn is not None:
        seats.append(state.mover)
    return seats


def last_round_of(state: FarkleState) -> LastRound:
    later = still_to_move(state)
    finished = (state.totals[seat] // STEP for seat in rivals(state) if seat not in later)
    chasers = (contender(state, seat) for seat in later)
    return LastRound(contender(state, state.mover), tuple(finished), tuple(chasers))

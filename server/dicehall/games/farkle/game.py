"""The turns of Farkle."""

from typing import TYPE_CHECKING, NamedTuple

from dicehall.games.base import (
    Action,
    Dice,
    Game,
    IllegalAction,
    Json,
    check_positions,
    too_few_remain,
)
from dicehall.games.description import ScoringRow
from dicehall.games.events import Logged
from dicehall.games.farkle.events import Banked, FarkleRolled
from dicehall.games.farkle.models import SCORER, FarkleTable
from dicehall.games.farkle.options import FarkleOptions
from dicehall.games.farkle.reference import HOW_TO_PLAY, scoring_rows
from dicehall.games.farkle.scoring import holds, score

if TYPE_CHECKING:
    from dicehall.games.farkle.strategy.strategy import FarkleStrategy

DICE = 6


class FarkleState(NamedTuple):
    options: FarkleOptions
    turn: int | None
    totals: tuple[int, ...]
    left: frozenset[int]
    closer: int | None = None
    """The seat that reached the target: the game ends when the dice come back to it."""
    dice: Dice = ()
    turn_points: int = 0


class Farkle(Game[FarkleState, FarkleOptions]):
    id = "farkle"
    name = "Farkle"
    kind = "push_your_luck"
    summary = "Press your luck, or bank it."
    sample = (1, 5, 4, 4, 4, 6)
    how_to_play = HOW_TO_PLAY
    dice = DICE
    bust = "farkle"
    max_seats = 8
    options = FarkleOptions
    events = (FarkleRolled, Banked)
    table_model = FarkleTable
    scorer = SCORER

    def start(self, options: FarkleOptions, seats: int, first_seat: int) -> FarkleState:
        return FarkleState(options, first_seat, (0,) * seats, frozenset())

    def legal(self, state: FarkleState) -> list[Json]:
        if state.turn is None:
            return []
        if not state.dice:
            return [{"action": {"type": "roll", "hold": []}, "points": 0}]
        least = _least_bank(state) - state.turn_points
        return [
            {"action": {"type": kind, "hold": list(hold)}, "points": points}
            for hold, points in holds(state.dice, state.options)
            for kind in (("roll", "bank") if points >= least else ("roll",))
        ]

    def check(self, state: FarkleState, action: Action) -> int:
        if action.type not in ("roll", "bank"):
            raise IllegalAction(f"Farkle has no `{action.type}` action: roll, or bank.")
        check_positions(action.hold, state.dice)
        if not state.dice:
            if action.type == "bank":
                raise IllegalAction("Roll before you bank.")
            return DICE
        if not action.hold:
            raise IllegalAction("Set aside at least one scoring die first.")
        points = _held_points(state, action)
        if not points:
            raise IllegalAction("Every die that you set aside must score.")
        if action.type == "roll":
            return len(state.dice) - len(action.hold) or DICE
        if state.turn_points + points < _least_bank(state):
            raise IllegalAction(
                f"Your first bank must be at least {state.options.entry}, "
                f"and this turn has {state.turn_points + points}."
            )
        return 0

    def apply(
        self, state: FarkleState, action: Action, thrown: Dice
    ) -> tuple[FarkleState, FarkleRolled | Banked]:
        seat = state.turn
        assert seat is not None
        points = _held_points(state, action)
        at_stake = state.turn_points + points
        hold = list(action.hold)
        if action.type == "bank":
            totals = list(state.totals)
            totals[seat] += at_stake
            closes = state.closer is None and totals[seat] >= state.options.target
            state = state._replace(totals=tuple(totals), closer=seat if closes else state.closer)
            return _pass_dice(state), Banked(type="banked", seat=seat, hold=hold, points=at_stake)
        farkle = not holds(thrown, state.options)
        after = _pass_dice(state) if farkle else state._replace(dice=thrown, turn_points=at_stake)
        return after, FarkleRolled(
            type="rolled", seat=seat, hold=hold, dice=list(thrown), points=points, farkle=farkle
        )

    def thrown(self, rolled: Logged) -> Dice:
        return tuple(rolled["dice"])

    def time_out(self, state: FarkleState) -> tuple[FarkleState, None]:
        return _pass_dice(state), None

    def leave(self, state: FarkleState, seat: int) -> FarkleState:
        state = state._replace(left=state.left | {seat})
        if too_few_remain(len(state.totals), state.left):
            return state._replace(turn=None, dice=(), turn_points=0)
        return _pass_dice(state) if seat == state.turn else state

    def table(self, state: FarkleState) -> Json:
        last_round = state.closer is not None
        return {"dice": state.dice, "turn_points": state.turn_points, "last_round": last_round}

    def strategy(self) -> "FarkleStrategy":
        from dicehall.games.farkle.strategy import STRATEGY

        return STRATEGY

    def scoring(self, options: FarkleOptions) -> list[ScoringRow]:
        return scoring_rows(options)


def _held_points(state: FarkleState, action: Action) -> int:
    return score(tuple(state.dice[position] for position in action.hold), state.options)


def _least_bank(state: FarkleState) -> int:
    assert state.turn is not None
    return 0 if state.totals[state.turn] else state.options.entry


def _pass_dice(state: FarkleState) -> FarkleState:
    assert state.turn is not None
    seats = len(state.totals)
    seat = (state.turn + 1) % seats
    # The closer ends the round even if it has since left.
    while seat in state.left and seat != state.closer:
        seat = (seat + 1) % seats
    return state._replace(turn=None if seat == state.closer else seat, dice=(), turn_points=0)


FARKLE = Farkle()

"""The turns of Farkle."""

from typing import TYPE_CHECKING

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
from dicehall.games.farkle.combinations import DICE, dice_left
from dicehall.games.farkle.events import Banked, FarkleRolled
from dicehall.games.farkle.models import SCORER, FarkleTable
from dicehall.games.farkle.options import FarkleOptions
from dicehall.games.farkle.presets import PRESETS
from dicehall.games.farkle.reference import rules_in_words, scoring_rows
from dicehall.games.farkle.scoring import holds, is_farkle, score
from dicehall.games.farkle.state import MAX_SEATS, FarkleState

if TYPE_CHECKING:
    from dicehall.games.farkle.strategy.strategy import FarkleStrategy


class Farkle(Game[FarkleState, FarkleOptions]):
    id = "farkle"
    name = "Farkle"
    kind = "push_your_luck"
    summary = "Press your luck, or bank it."
    sample = (1, 5, 4, 4, 4, 6)
    how_to_play = tuple(rules_in_words(FarkleOptions()))
    dice = DICE
    bust = "farkle"
    max_seats = MAX_SEATS
    options = FarkleOptions
    presets = PRESETS
    events = (FarkleRolled, Banked)
    table_model = FarkleTable
    scorer = SCORER

    def start(self, options: FarkleOptions, seats: int, first_seat: int) -> FarkleState:
        zeros = (0,) * seats
        return FarkleState(
            options, first_seat, zeros, frozenset(), first_seat=first_seat, farkles=zeros
        )

    def legal(self, state: FarkleState) -> list[Json]:
        if state.turn is None:
            return []
        if not state.dice:
            return [{"action": {"type": "roll", "hold": []}, "points": 0}]
        least = state.least_bank - state.turn_points
        return [
            {"action": {"type": kind, "hold": list(hold)}, "points": points}
            for hold, points in holds(state.dice, state.options)
            for kind in ("roll", "bank")
            if kind == "roll" or (points >= least and not state.must_roll(hold))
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
            return dice_left(len(state.dice), len(action.hold))
        if state.must_roll(action.hold):
            raise IllegalAction("With hot dice you must roll again.")
        if state.turn_points + points < state.least_bank:
            which = "Your first" if state.least_bank > state.options.minimum_bank else "Every"
            raise IllegalAction(
                f"{which} bank must be at least {state.least_bank}, "
                f"and this turn has {state.turn_points + points}."
            )
        return 0

    def apply(
        self, state: FarkleState, action: Action, thrown: Dice
    ) -> tuple[FarkleState, FarkleRolled | Banked]:
        seat, hold, points = state.mover, list(action.hold), _held_points(state, action)
        at_stake = state.turn_points + points
        if action.type == "bank":
            banked = Banked(type="banked", seat=seat, hold=hold, points=at_stake)
            return state.after_bank(at_stake), banked
        farkle = is_farkle(thrown, state.options)
        rolled = FarkleRolled(
            type="rolled", seat=seat, hold=hold, dice=list(thrown), points=points, farkle=farkle
        )
        if not farkle:
            return state.with_dice(thrown, at_stake), rolled
        if penalty := state.penalty_at_stake(seat):
            rolled["penalty"] = penalty
        return state.after_farkle(), rolled

    def thrown(self, rolled: Logged) -> Dice:
        return tuple(rolled["dice"])

    def time_out(self, state: FarkleState) -> tuple[FarkleState, None]:
        return state.after_farkle(), None

    def leave(self, state: FarkleState, seat: int) -> FarkleState:
        state = state._replace(left=state.left | {seat})
        if too_few_remain(len(state.totals), state.left):
            return state._replace(turn=None, dice=(), turn_points=0)
        return state.dice_passed() if seat == state.turn else state

    def table(self, state: FarkleState) -> Json:
        playing, seats = state.turn is not None, range(len(state.totals))
        return {
            "dice": state.dice,
            "turn_points": state.turn_points,
            "last_round": state.last_round,
            "round": state.round,
            "turns_left": state.options.turns and [state.turns_left(seat) for seat in seats],
            "farkles": state.farkles,
            "on_board": [state.on_board(seat) for seat in seats],
            "least_bank": state.least_bank if playing else 0,
            "penalty_at_stake": state.penalty_at_stake(state.mover) if playing else 0,
            "must_roll_hot_dice": state.options.must_roll,
        }

    def strategy(self) -> "FarkleStrategy":
        from dicehall.games.farkle.strategy import STRATEGY

        return STRATEGY

    def scoring(self, options: FarkleOptions) -> list[ScoringRow]:
        return scoring_rows(options)

    def rules_in_words(self, options: FarkleOptions) -> list[str]:
        return rules_in_words(options)


def _held_points(state: FarkleState, action: Action) -> int:
    dice, hold = state.dice, action.hold
    return score(tuple([dice[position] for position in hold]), state.options) if hold else 0


FARKLE = Farkle()

"""How the moves and rolls of a Farkle match are measured."""

from collections.abc import Callable
from functools import lru_cache

from dicehall.games.advice import TIME_OUT, WIN_CHANCE, Advice, Choice, Judge, Scale
from dicehall.games.base import Action, winners
from dicehall.games.farkle import FarkleState, score
from dicehall.games.farkle.strategy.chances import WinTable, solved_turn
from dicehall.games.farkle.strategy.contenders import rivals, still_to_move
from dicehall.games.farkle.strategy.endgame import last_turn
from dicehall.games.farkle.strategy.estimate import estimated_turn
from dicehall.games.farkle.strategy.fixed_turns import most_points_turn
from dicehall.games.farkle.strategy.rolls import rolls_of
from dicehall.games.farkle.strategy.solo import fewest_turns_turn
from dicehall.games.farkle.strategy.turn import FarkleTurn, for_points

FARKLE_POINTS = Scale(15, 60, 150)
FARKLE_TURNS = Scale(0.025, 0.1, 0.25)

_MEASURES = {
    "turn": ("points", FARKLE_POINTS),
    "game": ("points", FARKLE_POINTS),
    "turns": ("turns", FARKLE_TURNS),
    "win": ("win_chance", WIN_CHANCE),
}


class FarkleJudge(Judge[FarkleState]):
    """Without its `table`, objective `win` is estimated until the last round."""

    def __init__(self, objective: str, table: WinTable | None = None) -> None:
        self.objective, self._table = objective, table
        self.unit, self.scale = _MEASURES[objective]

    def advise(self, state: FarkleState) -> Advice:
        return self.turn(state).advise(state.dice, state.turn_points)

    def lost_turn(self, state: FarkleState) -> Choice:
        return Choice(TIME_OUT, self.turn(state).bust)

    def turn(self, state: FarkleState) -> FarkleTurn:
        if self.objective == "turn":
            return for_points(rolls_of(state.options), state.least_bank, 0)
        return _turn(self.objective, state._replace(dice=(), turn_points=0), self._table)


@lru_cache(maxsize=32)
def _turn(objective: str, state: FarkleState, table: WinTable | None) -> FarkleTurn:
    solvers: dict[str, Callable[[FarkleState], FarkleTurn]] = {
        "game": most_points_turn,
        "turns": fewest_turns_turn,
    }
    if objective in solvers:
        return solvers[objective](state)
    if state.last_round:
        return last_turn(state)
    return estimated_turn(state) if table is None else solved_turn(state, table)


class FarkleTieBreaker(FarkleJudge):
    """By points, but a bank that is sure to win comes first, and one that is sure to lose last.

    Chances within a hair of 0 or 1 look equal, and points alone could pick the wrong one.
    """

    def __init__(self) -> None:
        super().__init__("turn")

    def advise(self, state: FarkleState) -> Advice:
        advice = super().advise(state)
        choices = sorted(advice.choices, key=lambda choice: -_verdict(state, choice.action))
        return advice._replace(choices=choices)


def _verdict(state: FarkleState, action: Action) -> int:
    """1 for a bank that wins for certain, -1 for one that loses for certain, and otherwise 0."""
    if action.type != "bank" or not rivals(state):
        return 0
    held = score(tuple(state.dice[at] for at in action.hold), state.options)
    after = state.after_bank(state.turn_points + held)
    if after.turn is None and winners(after) == [state.mover]:
        return 1
    if not state.last_round:
        return 0
    later = still_to_move(state)
    floors = (
        state.totals[seat] - state.penalty_at_stake(seat) * (seat in later)
        for seat in rivals(state)
    )
    return -1 if after.totals[state.mover] < max(floors) else 0

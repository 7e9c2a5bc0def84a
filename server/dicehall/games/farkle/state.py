"""A position in Farkle, and how a turn ends."""

from typing import NamedTuple

from dicehall.games.base import Dice, Hold
from dicehall.games.farkle.options import FarkleOptions
from dicehall.games.farkle.progress import FARKLES_TO_PENALTY

MAX_SEATS = 8


class FarkleState(NamedTuple):
    options: FarkleOptions
    turn: int | None
    totals: tuple[int, ...]
    left: frozenset[int]
    closer: int | None = None
    """The seat that reached the target first."""
    dice: Dice = ()
    turn_points: int = 0
    first_seat: int = 0
    round: int = 1
    """Which of its turns the seat to move is on."""
    farkles: tuple[int, ...] = (0,) * MAX_SEATS
    """Each seat's farkles in a row."""
    banked: frozenset[int] = frozenset()
    """The seats that have banked, whatever penalties have done to their totals since."""

    @property
    def mover(self) -> int:
        assert self.turn is not None
        return self.turn

    @property
    def last_round(self) -> bool:
        """Whether no seat has a turn after its next."""
        return self.closer is not None or self.round == self.options.turns

    @property
    def least_bank(self) -> int:
        return self.options.least_bank(self.on_board(self.mover))

    def on_board(self, seat: int) -> bool:
        return seat in self.banked or self.totals[seat] > 0

    def turns_left(self, seat: int) -> int:
        """In a game of so many `turns`, the seat's turns to come, the present one included."""
        if self.turn is None or self.options.turns is None or seat in self.left:
            return 0
        return self.options.turns - self.round + (self.place(seat) >= self.place(self.turn))

    def place(self, seat: int) -> int:
        """How many seats come before this one in a round."""
        return (seat - self.first_seat) % len(self.totals)

    def penalty_at_stake(self, seat: int) -> int:
        """What the seat's next farkle would cost it."""
        return self.options.penalty if self.farkles[seat] + 1 == FARKLES_TO_PENALTY else 0

    def must_roll(self, hold: Hold) -> bool:
        return self.options.must_roll and len(hold) == len(self.dice)

    # These run on every move, and naming each field is several times quicker than `_replace`.

    def with_dice(self, dice: Dice, turn_points: int) -> "FarkleState":
        options, turn, totals, left, closer, _, _, first, number, farkles, banked = self
        return FarkleState(
            options, turn, totals, left, closer, dice, turn_points, first, number, farkles, banked
        )

    def after_bank(self, points: int) -> "FarkleState":
        seat, options = self.mover, self.options
        total = self.totals[seat] + points
        closes = self.closer is None and options.turns is None and total >= options.target
        return self._turn_ended(total, 0, seat if closes else self.closer, self.banked | {seat})

    def after_farkle(self) -> "FarkleState":
        seat = self.mover
        total, run = self.totals[seat] - self.penalty_at_stake(seat), self.farkles[seat] + 1
        return self._turn_ended(total, run % FARKLES_TO_PENALTY, self.closer, self.banked)

    def dice_passed(self) -> "FarkleState":
        """The next seat's turn, or the end."""
        seat = self.mover
        return self._turn_ended(self.totals[seat], self.farkles[seat], self.closer, self.banked)

    def _turn_ended(
        self, total: int, run: int, closer: int | None, banked: frozenset[int]
    ) -> "FarkleState":
        """With the mover's new `total` and `run` of farkles."""
        seat, options, left, first = self.mover, self.options, self.left, self.first_seat
        totals, farkles = _with(self.totals, seat, total), _with(self.farkles, seat, run)
        turn, number = self._next_turn(closer)
        return FarkleState(
            options, turn, totals, left, closer, (), 0, first, number, farkles, banked
        )

    def _next_turn(self, closer: int | None) -> tuple[int | None, int]:
        """The seat and its round. A seat that has left still marks where a round ends."""
        seat, number = self.mover, self.round
        while True:
            seat = (seat + 1) % len(self.totals)
            number += seat == self.first_seat
            if self._ends_before(seat, number, closer):
                return None, self.round
            if seat not in self.left:
                return seat, number

    def _ends_before(self, seat: int, number: int, closer: int | None) -> bool:
        if self.options.turns is not None:
            return number > self.options.turns
        if closer is None:
            return False
        stops_at = {"last_turn_each": closer, "equal_turns": self.first_seat, "at_once": seat}
        return seat == stops_at[self.options.ending]


def _with(values: tuple[int, ...], seat: int, value: int) -> tuple[int, ...]:
    return (*values[:seat], value, *values[seat + 1 :])

"""What both kinds of environment do: play a game by its rules, one numbered action at a time."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from dicehall.games import GAMES
from dicehall.games.base import IllegalAction
from dicehall.training.encoding import Encoding, Mask, Vector

MAX_STEPS = 10_000
"""Enough for any agent that tries. One that never banks would play Farkle for ever."""
RENDER_MODES = ["ansi"]


class Episode:
    """One game after another, under fixed options. Raises `ValueError` for a wrong setting."""

    def __init__(
        self,
        game: str,
        options: Mapping[str, Any] | None,
        seats: int,
        max_steps: int,
        render_mode: str | None,
    ) -> None:
        if game not in GAMES:
            raise ValueError(f"There is no game {game!r}: choose {' or '.join(GAMES)}.")
        self.game = GAMES[game]
        if not 1 <= seats <= self.game.max_seats:
            raise ValueError(f"{self.game.name} has from 1 to {self.game.max_seats} seats.")
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"`render_mode` is None or 'ansi', not {render_mode!r}.")
        self.options = self.game.options.model_validate(dict(options or {}))
        self.encoding = Encoding(self.game, seats)
        self._seats, self._max_steps = seats, max_steps
        self.begin(0)

    def begin(self, first_seat: int) -> None:
        self.state = self.game.start(self.options, self._seats, first_seat)
        self._steps = 0

    @property
    def over(self) -> bool:
        return self.state.turn is None

    @property
    def cut_short(self) -> bool:
        return self._steps >= self._max_steps and not self.over

    def act(self, number: int, dice: np.random.Generator) -> str | None:
        """Make a move. One that the rules refuse ends the turn as a time-out does, and says why."""
        if self.over:
            raise RuntimeError("The game is over: call `reset`.")
        actions = self.encoding.actions
        if not 0 <= number < len(actions):
            raise ValueError(f"An action is a number from 0 to {len(actions) - 1}, not {number}.")
        self._steps += 1
        try:
            count = self.game.check(self.state, actions[number])
        except IllegalAction as refusal:
            self.state, _ = self.game.time_out(self.state)
            return str(refusal)
        thrown = tuple(dice.integers(1, 7, count).tolist())
        self.state, _ = self.game.apply(self.state, actions[number], thrown)
        return None

    def observation(self, seat: int) -> Vector:
        return self.encoding.observation(self.game.table(self.state), self.state.totals, seat)

    def offers(self, seat: int) -> tuple[Mask, Vector]:
        return self.encoding.offers(self.game.legal(self.state) if seat == self.state.turn else [])

    def text(self) -> str:
        shown = {"turn": self.state.turn, "totals": self.state.totals}
        shown |= self.game.table(self.state)
        return "\n".join(f"{name}: {value}" for name, value in shown.items())

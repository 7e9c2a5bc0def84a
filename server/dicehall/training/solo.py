"""A game for one, as a Gymnasium environment."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np

from dicehall.games.advice import Advice
from dicehall.games.base import Action
from dicehall.strategy import strategy_of
from dicehall.training.encoding import Mask, Vector
from dicehall.training.episode import MAX_STEPS, RENDER_MODES, Episode


class SoloEnv(gymnasium.Env[Vector, np.int64]):
    """The reward is the points that a move adds to the total.

    In a game that goes on until a target is reached, it is -1 for each turn instead.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        options: Mapping[str, Any] | None = None,
        *,
        max_steps: int = MAX_STEPS,
        render_mode: str | None = None,
    ) -> None:
        self._episode = episode = Episode(game, options, 1, max_steps, render_mode)
        self.render_mode, self.encoding = render_mode, episode.encoding
        self.action_space = self.encoding.action_space()
        self.observation_space = self.encoding.observation_space()
        self._start = episode.state
        self._is_a_race = episode.game.table(episode.state).get("turns_left", 0) is None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        super().reset(seed=seed)
        self._episode.begin(0)
        return self._episode.observation(0), self._info(None)

    def step(self, action: np.int64 | int) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        episode = self._episode
        (before,) = episode.state.totals
        refusal = episode.act(int(action), self.np_random)
        turn_ended = not episode.state.dice
        reward = float(-turn_ended if self._is_a_race else episode.state.totals[0] - before)
        return episode.observation(0), reward, episode.over, episode.cut_short, self._info(refusal)

    def render(self) -> Any:
        return self._episode.text() if self.render_mode else None

    def action_masks(self) -> Mask:
        """The present mask, under the name by which masking algorithms ask for it."""
        return self._episode.offers(0)[0]

    def optimum(self) -> float:
        """The mean return of perfect play. It needs a game that has a strategy."""
        return self._advice(self._start).value

    def regret(self, action: int) -> float:
        """How much less return an allowed action is expected to bring now than the best one."""
        state, move = self._episode.state, self.encoding.actions[action]
        if not self.action_masks()[action]:
            raise ValueError(f"{move.wire()} is not allowed now.")
        if not state.dice:
            return 0.0

        def effect(move: Action) -> object:  # Advice lists one of the holds that keep equal faces.
            return move.type, move.category, sorted(state.dice[at] for at in move.hold)

        best, choices, _ = self._advice(state)
        return best - max(value for choice, value in choices if effect(choice) == effect(move))

    def _advice(self, state: Any) -> Advice:
        return strategy_of(self._episode.game).judgement(state).advise(state)

    def _info(self, refusal: str | None) -> dict[str, Any]:
        mask, points = self._episode.offers(0)
        return {"action_mask": mask, "points": points, **({"illegal": refusal} if refusal else {})}

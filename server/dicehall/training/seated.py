"""A game for several seats, as a PettingZoo environment in which agents take turns."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from dicehall.games.advice import share_of
from dicehall.games.base import winners
from dicehall.training.episode import MAX_STEPS, RENDER_MODES, Episode


class SeatedEnv(AECEnv):  # type: ignore[misc]
    """Rewards come at the end and add up to 0: a lone winner gets 1, at the losers' cost."""

    def __init__(
        self,
        game: str,
        options: Mapping[str, Any] | None = None,
        *,
        seats: int = 2,
        max_steps: int = MAX_STEPS,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if seats < 2:
            raise ValueError("`SeatedEnv` needs two seats or more. `SoloEnv` is for one.")
        self._episode = Episode(game, options, seats, max_steps, render_mode)
        self.render_mode, self.encoding = render_mode, self._episode.encoding
        self.metadata = {
            "name": f"dicehall_{game}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        self.action_spaces = {agent: self.encoding.action_space() for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self.encoding.observation_space(),
                action_mask=spaces.Box(0, 1, (len(self.encoding.actions),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._dice = np.random.default_rng()

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a game. A lot decides who starts."""
        if seed is not None:
            self._dice = np.random.default_rng(seed)
        self.agents = list(self.possible_agents)
        self._episode.begin(int(self._dice.integers(len(self.agents))))
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.infos: dict[str, dict[str, str]] = {agent: {} for agent in self.agents}
        self._follow_the_game()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        mask, _ = self._episode.offers(seat)
        return {"observation": self._episode.observation(seat), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{agent} is still playing, so its action cannot be None.")
        refusal = self._episode.act(int(action), self._dice)
        self.infos[agent] = {"illegal": refusal} if refusal else {}
        self._follow_the_game()

    def render(self) -> str | None:
        return self._episode.text() if self.render_mode else None

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _follow_the_game(self) -> None:
        episode, seats = self._episode, len(self.agents)
        self.terminations = dict.fromkeys(self.agents, episode.over)
        self.truncations = dict.fromkeys(self.agents, episode.cut_short)
        if not episode.over:
            self.agent_selection: str = self.agents[episode.state.turn]
            return
        winning = winners(episode.state)
        for seat, agent in enumerate(self.agents):
            self.rewards[agent] = (share_of(winning, seat) * seats - 1) / (seats - 1)
        self._accumulate_rewards()

"""The PettingZoo environment, in which two agents place their fleets and then shoot."""

from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from battleship import _core
from battleship._game import Game
from battleship._gymnasium import planes_space
from battleship._options import Option, rules_from
from battleship._pictures import check_render_mode

_AGENTS = ["player_1", "player_2"]


def env(*, opponent: str | None = None, render_mode: str | None = None, **rules: Option) -> AECEnv:
    """With an `opponent`, such as `"expert"`, that computer plays the second side."""
    return OrderEnforcingWrapper(raw_env(opponent=opponent, render_mode=render_mode, **rules))


class raw_env(AECEnv):  # type: ignore[misc]
    """The winner's reward is 1, and the loser's is -1."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "battleship_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        *,
        opponent: str | None = None,
        render_mode: str | None = None,
        **rules: Option,
    ) -> None:
        super().__init__()
        self._rules = rules_from(rules)
        self._opponent = opponent
        self._duel = _core.Duel(self._rules, opponent, 0)
        self._random = np.random.default_rng()
        self.kinds = self._rules.kinds
        self.render_mode = check_render_mode(render_mode, self.metadata["render_modes"])
        self.possible_agents = _AGENTS[:1] if opponent else _AGENTS[:]
        actions = 4 * int(np.prod(self._rules.shape))
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=planes_space(self._rules, 5),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self._duel = _core.Duel(self._rules, self._opponent, int(self._random.integers(2**63)))
        self.agents = self.possible_agents[:]
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        if agent not in self.possible_agents:
            raise ValueError(f"the agents are {', '.join(self.possible_agents)}, and not {agent!r}")
        planes, mask = self._duel.observe(_AGENTS.index(agent) + 1)
        return {"observation": planes, "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"an action is due from {self.agent_selection}")
        self._duel.act(action)
        if self._duel.to_move:
            self.agent_selection = _AGENTS[self._duel.to_move - 1]
            return
        winner = self._duel.game().winner
        for number, agent in enumerate(self.agents, 1):
            self.rewards[agent] = 1 if number == winner else -1
            self.terminations[agent] = True
        self._accumulate_rewards()

    def render(self) -> str | None:
        return self._duel.text() if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""

    def game(self) -> Game:
        """The match so far, with both fleets."""
        return Game(self._duel.game())

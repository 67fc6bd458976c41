"""The Gymnasium environments, in which an agent clears a board."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from battleship import _core
from battleship._game import Game
from battleship._options import Option, rules_from, whole_numbers
from battleship._pictures import check_render_mode, picture

Observation = NDArray[np.int8]
_METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}


def planes_space(rules: _core.Rules, planes: int) -> spaces.Space[Any]:
    """A plane holds either the states of cells, which go up to 4, or the numbers of kinds."""
    return spaces.Box(0, max(4, len(rules.kinds)), (planes, *rules.shape), np.int8)


class BattleshipEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One board. An action is a cell, and each shot has a reward of -1."""

    metadata = _METADATA

    def __init__(
        self,
        *,
        hider: str | None = None,
        render_mode: str | None = None,
        **rules: Option,
    ) -> None:
        checked = rules_from(rules)
        self._boards = _core.Boards(checked, hider, None)
        self.kinds = checked.kinds
        self.observation_space = planes_space(checked, 2)
        self.action_space: spaces.Space[Any] = spaces.Discrete(int(np.prod(checked.shape)))
        self.render_mode = check_render_mode(render_mode, _METADATA["render_modes"])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._boards.reset([int(self.np_random.integers(2**63))])
        observation, mask = self._boards.observe()
        return observation, {"action_mask": mask}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        reward, terminated, truncated = self._boards.step(action)
        observation, mask = self._boards.observe()
        return observation, reward, terminated, truncated, {"action_mask": mask}

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return picture(self._boards.observe()[0][0])
        return self._boards.text(0) if self.render_mode else None

    def game(self) -> Game:
        """The game so far as a match, in which the hider fires only at one empty cell."""
        return Game(self._boards.game())


class BattleshipVectorEnv(VectorEnv[Observation, Any, Any]):
    """Many boards, which are stepped in Rust. A board that has ended starts again on the next step."""

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        hider: str | None = None,
        render_mode: str | None = None,
        **rules: Option,
    ) -> None:
        if num_envs < 1:
            raise ValueError(f"num_envs is at least 1, not {num_envs}")
        checked = rules_from(rules)
        self._boards = _core.Boards(checked, hider, max_episode_steps)
        self.kinds = checked.kinds
        self.num_envs = num_envs
        self.single_observation_space = planes_space(checked, 2)
        self.single_action_space = spaces.Discrete(int(np.prod(checked.shape)))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = check_render_mode(render_mode, _METADATA["render_modes"])

    def reset(
        self,
        *,
        seed: int | Sequence[int] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """With a list of seeds, each board starts as a single environment would with its seed.

        The option `reset_mask` has a flag for each board, and only those that are true start again.
        """
        if isinstance(seed, Sequence):
            if len(seed) != self.num_envs:
                raise ValueError(f"give {self.num_envs} seeds, not {len(seed)}")
            seeds = [int(np.random.default_rng(own).integers(2**63)) for own in seed]
        else:
            super().reset(seed=seed)
            seeds = self.np_random.integers(2**63, size=self.num_envs).tolist()
        mask = (options or {}).get("reset_mask")
        if mask is None:
            self._boards.reset(seeds)
        elif np.shape(mask) != (self.num_envs,):
            raise ValueError(f"reset_mask must have {self.num_envs} flags")
        else:
            for at in np.flatnonzero(mask).tolist():
                self._boards.reset_one(at, None if seed is None else seeds[at])
        return self._observe()

    def step(
        self, actions: ArrayLike
    ) -> tuple[
        Observation,
        NDArray[np.float32],
        NDArray[np.bool_],
        NDArray[np.bool_],
        dict[str, Any],
    ]:
        rewards, terminated, truncated = self._boards.step_all(whole_numbers(actions, "actions").ravel())
        observations, info = self._observe()
        return observations, rewards, terminated, truncated, info

    def random_actions(self) -> NDArray[np.int64]:
        """For each board, a random action that its mask allows. They follow from the seed of `reset`."""
        return self._boards.random_actions()

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return tuple(picture(planes[0]) for planes in self._boards.observe_all()[0])
        return tuple(map(self._boards.text, range(self.num_envs))) if self.render_mode else None

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        observations, masks = self._boards.observe_all()
        # Gymnasium's wrappers expect each entry to come with one that says which boards have it.
        return observations, {
            "action_mask": masks,
            "_action_mask": np.ones(self.num_envs, bool),
        }

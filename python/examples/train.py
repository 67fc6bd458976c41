"""Trains a small agent with numpy alone, and measures it against random shooting and `hunt`.

The agent looks at the 5×5 cells around each cell, and learns how likely that cell is to hold a craft.
It learns only from its own shots. Run it as `python python/examples/train.py [STEPS]`.
"""

import sys

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

import battleship

Floats = NDArray[np.float32]

BOARDS = 128
WINDOW = 5
#: A cell is unknown, water, hit, sunk, or off the board.
STATES = 5
HIDDEN = 32
LEARNING_RATE = 0.3
#: The share of its training shots that it fires at random.
EXPLORING = 0.2


def windows(observations: NDArray[np.int8]) -> Floats:
    """For each board and cell, the states of the cells around it, one-hot."""
    margin = [(0, 0)] + 2 * [(WINDOW // 2, WINDOW // 2)]
    padded = np.pad(observations[:, 0], margin, constant_values=STATES - 1)
    around = sliding_window_view(padded, (WINDOW, WINDOW), axis=(1, 2))
    one_hot: Floats = np.eye(STATES, dtype=np.float32)[around]
    return one_hot.reshape(len(observations), -1, WINDOW * WINDOW * STATES)


class Agent:
    """A network with one hidden layer."""

    def __init__(self, random: np.random.Generator) -> None:
        self.first = random.normal(0, 0.1, (WINDOW * WINDOW * STATES, HIDDEN)).astype(np.float32)
        self.second = random.normal(0, 0.1, HIDDEN).astype(np.float32)

    def best_actions(self, features: Floats, masks: NDArray[np.int8]) -> NDArray[np.intp]:
        scores = np.maximum(features @ self.first, 0) @ self.second
        actions: NDArray[np.intp] = np.where(masks, scores, -np.inf).argmax(axis=1)
        return actions

    def learn(self, features: Floats, hits: NDArray[np.bool_]) -> None:
        """Takes one step of gradient descent on the log loss."""
        hidden = np.maximum(features @ self.first, 0)
        error = (1 / (1 + np.exp(-hidden @ self.second)) - hits) / BOARDS
        self.first -= LEARNING_RATE * features.T @ (np.outer(error, self.second) * (hidden > 0))
        self.second -= LEARNING_RATE * hidden.T @ error


def train(steps: int) -> Agent:
    random = np.random.default_rng(1)
    agent = Agent(random)
    boards = battleship.BattleshipVectorEnv(BOARDS)
    observations, info = boards.reset(seed=1)
    each = np.arange(BOARDS)
    for _ in range(steps):
        features = windows(observations)
        explores = random.random(BOARDS) < EXPLORING
        best = agent.best_actions(features, info["action_mask"])
        actions = np.where(explores, boards.random_actions(), best)
        observations, rewards, _, _, info = boards.step(actions)
        hits = observations[:, 0].reshape(BOARDS, -1)[each, actions] >= 2
        # A board that has just started again has no reward, and fired no shot.
        fired = rewards < 0
        agent.learn(features[each, actions][fired], hits[fired])
    return agent


def main() -> None:
    agent = train(int(sys.argv[1]) if len(sys.argv) > 1 else 6000)
    random = np.random.default_rng(2)

    def trained(observation: NDArray[np.int8], mask: NDArray[np.int8]) -> int:
        return int(agent.best_actions(windows(observation[None]), mask[None])[0])

    def random_shooting(_: NDArray[np.int8], mask: NDArray[np.int8]) -> int:
        return int(random.choice(np.flatnonzero(mask)))

    print(
        *battleship.compare(trained, random_shooting, "hunt", games=500, seed=2026),
        sep="\n",
    )


if __name__ == "__main__":
    main()

"""Steps a second with a random agent on the classic board, beside OpenSpiel's Battleship.

It needs `pip install open_spiel`. It fails if a target is missed.
"""

import random
import statistics
import sys
import time
from collections.abc import Callable

import gymnasium
import pyspiel

ROUNDS = 7
BOARDS = 1024


def open_spiel() -> int:
    """Like ours, each step fetches the legal actions and an observation."""
    ships = {"ship_sizes": "[5;4;3;3;2]", "ship_values": "[1;1;1;1;1]"}
    board = {"board_width": 10, "board_height": 10, "num_shots": 100}
    game = pyspiel.load_game(
        "battleship", {**ships, **board, "allow_repeated_shots": False}
    )
    steps = 0
    for _ in range(10):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.information_state_tensor(state.current_player())
            state.apply_action(random.choice(state.legal_actions()))
            steps += 1
    return steps


def single() -> int:
    env = gymnasium.make("battleship:Battleship-v0", rules="classic")
    steps = 0
    for _ in range(1000):
        env.reset()
        for action in random.sample(range(100), 100):
            steps += 1
            if env.step(action)[2]:
                break
    return steps


def vector() -> int:
    envs = gymnasium.make_vec(
        "battleship:Battleship-v0", num_envs=BOARDS, rules="classic"
    )
    envs.reset(seed=1)
    steps = 0
    for _ in range(3000):
        rewards = envs.step(envs.random_actions())[1]  # type: ignore[attr-defined]
        # A step that only starts a board again does not count.
        steps -= int(rewards.sum())
    return steps


def rate(run: Callable[[], int]) -> float:
    start = time.perf_counter()
    return run() / (time.perf_counter() - start)


def main() -> int:
    # A machine's speed drifts, so the three take turns, and each figure is a median.
    rounds = [
        [rate(run) for run in (open_spiel, single, vector)] for _ in range(ROUNDS)
    ]
    print(
        f"open_spiel: {statistics.median(own[0] for own in rounds):,.0f} steps a second"
    )
    has_missed = False
    for at, name, target in [(1, "one environment", 50), (2, "the vector form", 1000)]:
        steps = statistics.median(own[at] for own in rounds)
        ratio = statistics.median(own[at] / own[0] for own in rounds)
        print(
            f"{name}: {steps:,.0f} steps a second, {ratio:,.0f} times as many (target {target})"
        )
        has_missed |= ratio < target
    return int(has_missed)


if __name__ == "__main__":
    sys.exit(main())

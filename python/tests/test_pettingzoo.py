import copy

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import battleship.pettingzoo


def play(env, choose):
    """Returns each agent's last reward."""
    rewards = {}
    for agent in env.agent_iter():
        observation, rewards[agent], terminated, _, _ = env.last()
        env.step(None if terminated else choose(observation))
    return rewards


def first_allowed(observation):
    return observation["action_mask"].argmax()


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("opponent", [None, "density"])
def test_it_passes_the_api_and_seed_tests(rules, opponent):
    api_test(battleship.pettingzoo.env(opponent=opponent, **rules), num_cycles=300)
    seed_test(lambda: battleship.pettingzoo.env(opponent=opponent, **rules))


def test_fleets_that_give_the_same_answers_give_the_same_observations():
    seen = []
    for row in [5, 8]:
        env = battleship.pettingzoo.env(fleet=[3], turns="salvo", render_mode="ansi")
        env.reset(seed=1)
        seen.append([])
        for action in [0, 100 + 10 * row, 1, 0, 2, 99]:
            env.step(action)
            seen[-1].append((env.observe("player_1")["observation"].tolist(), env.render()))
    assert seen[0] == seen[1]
    own_crafts, shots_at_them = np.array(seen[0][-1][0])[2:4]
    assert np.argwhere(own_crafts).tolist() == [[0, 0], [1, 0], [2, 0]]
    assert (shots_at_them[0, 0], shots_at_them[9, 9]) == (2, 1)


def test_a_salvo_stays_secret_until_it_is_complete():
    env = battleship.pettingzoo.env(rules="salvo")
    env.reset()
    for _ in range(10 + 4):
        env.step(first_allowed(env.observe(env.agent_selection)))
    assert (env.observe("player_1")["observation"][0] == 4).sum() == 4
    assert not env.observe("player_2")["observation"][[0, 1, 3]].any()


def test_random_placing_always_finishes_on_a_crowded_board():
    env = battleship.pettingzoo.env(rules="gamepigeon-9")
    random = np.random.default_rng(1)
    env.reset()
    rewards = play(env, lambda seen: random.choice(np.flatnonzero(seen["action_mask"])))
    assert sorted(rewards.values()) == [-1, 1]


def test_a_computer_opponent_beats_a_sweep(program, tmp_path):
    env = battleship.pettingzoo.env(opponent="expert")
    env.reset(seed=1)
    assert play(env, first_allowed) == {"player_1": -1}
    env.unwrapped.game().save_record(tmp_path / "match.record")
    assert program("review", "match.record")["players"][1]["accuracy"] > 95


def test_a_forbidden_action_is_refused_and_changes_nothing():
    env = battleship.pettingzoo.env()
    env.reset()
    for action in [99, 400, -1, None]:
        with pytest.raises(ValueError, match="action"):
            env.step(action)
    assert not env.observe("player_1")["observation"][2].any()


def test_a_copy_plays_on_by_itself():
    duel = battleship.pettingzoo.env(render_mode="ansi")
    duel.reset(seed=1)
    twin = copy.deepcopy(duel)
    twin.step(0)
    assert twin.last()[0]["observation"][2].any() and not duel.last()[0]["observation"][2].any()
    assert battleship.advise(duel.last()[0]).exact and "The fleet of player_2" in duel.render()

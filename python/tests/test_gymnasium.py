import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import battleship

NAME = "battleship:Battleship-v0"


def clear(env, seed=1):
    """Fires in reading order. Returns the last observation and the total reward."""
    observation, info = env.reset(seed=seed)
    total, terminated = 0, False
    while not terminated:
        observation, reward, terminated, truncated, info = env.step(info["action_mask"].argmax())
        assert observation in env.observation_space and not truncated
        total += reward
    return observation, total


@pytest.mark.filterwarnings("error")
def test_it_passes_the_checker(rules):
    check_env(gymnasium.make(NAME, render_mode="rgb_array", **rules).unwrapped)


def test_each_shot_costs_one_and_the_game_is_a_record_and_a_gif(rules, program, tmp_path):
    env = gymnasium.make(NAME, **rules)
    _, total = clear(env)
    game = env.unwrapped.game()
    game.save_record(tmp_path / "game.record")
    game.save_gif(tmp_path / "game.gif")
    summary = program("replay", "game.record")
    assert (summary["winner"], summary["players"][0]["shots"]) == (1, -total)
    assert (tmp_path / "game.gif").read_bytes().startswith(b"GIF89a")
    assert 'src="data:image/gif;base64,R0lGOD' in game._repr_html_()


def test_an_action_is_y_times_width_plus_x_and_a_sinking_names_its_kind():
    env = gymnasium.make(NAME, size="7x5", fleet=[3, 2], render_mode="ansi")
    env.reset(seed=1)
    observation = env.step(2 * 7 + 6)[0]
    assert np.argwhere(observation[0]).tolist() == [[2, 6]]
    assert "G" in env.render()
    states, crafts = clear(env)[0]
    assert sorted(crafts[states == 3]) == [1, 2] and (states >= 2).sum() == 5
    assert env.unwrapped.kinds == ["Cruiser", "Destroyer"]


def test_a_salvo_tells_nothing_until_it_is_complete():
    env = gymnasium.make(NAME, rules="salvo")
    env.reset(seed=1)
    steps = [env.step(action) for action in range(5)]
    assert [step[1] for step in steps] == [0, 0, 0, 0, -5]
    assert steps[3][0][0, 0].tolist() == [4] * 4 + [0] * 6
    assert 4 not in steps[4][0][0]


def test_an_agent_that_ignores_the_mask_is_cut_short():
    env = gymnasium.make(NAME)
    env.reset(seed=1)
    assert [env.step(0)[3] for _ in range(200)] == [False] * 199 + [True]
    with pytest.raises(ValueError, match="has ended"):
        env.step(1)


def test_a_hider_hides_as_that_player_does():
    def share_at_edge(hider):
        env = gymnasium.make(NAME, hider=hider)
        crafts = sum(clear(env, seed)[0][0] >= 2 for seed in range(40))
        return 1 - crafts[1:-1, 1:-1].sum() / crafts.sum()

    assert share_at_edge("expert") > share_at_edge(None) + 0.15


def test_the_vector_form_plays_as_single_environments_do(rules):
    seeds = [5, 6, 7]
    envs = gymnasium.make_vec(NAME, num_envs=3, **rules)
    assert isinstance(envs, battleship.BattleshipVectorEnv)
    singles = [gymnasium.make(NAME, **rules) for _ in seeds]
    envs.reset(seed=seeds)
    for env, seed in zip(singles, seeds, strict=True):
        env.reset(seed=seed)
    ended = np.zeros(3, bool)
    while not ended.any():
        actions = envs.random_actions()
        observations, rewards, ended, _, info = envs.step(actions)
        for at, env in enumerate(singles):
            observation, reward, terminated, _, own = env.step(actions[at])
            assert (observation == observations[at]).all()
            assert (own["action_mask"] == info["action_mask"][at]).all()
            assert (reward, terminated) == (rewards[at], ended[at])
    observations, rewards, *_ = envs.step(envs.random_actions())
    assert not observations[ended].any() and not rewards[ended].any()


def test_random_shooting_needs_the_known_number_of_shots():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(
        gymnasium.make_vec(NAME, num_envs=2000), buffer_length=2000
    )
    envs.reset(seed=1)
    for _ in range(100):
        envs.step(envs.unwrapped.random_actions())
    # The last of 17 cells among 100 comes at 17 × 101 / 18 on average.
    assert np.mean(envs.return_queue) == pytest.approx(-17 * 101 / 18, abs=0.4)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": "clasic"}, "did you mean `classic`"),
        ({"sise": 8}, "did you mean `size`"),
        ({"size": 99}, "5 to 20"),
        ({"rules": "russian", "size": 5}, "does not fit"),
        ({"fleet": []}, "fleet"),
        ({"fleet": [5] * 30}, "`size=13` works"),
        ({"touching": 0}, "`touching`"),
        ({"hider": "exec:true"}, "exec:true"),
        ({"render_mode": "human"}, "render_mode"),
    ],
)
def test_a_bad_option_names_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        battleship.BattleshipEnv(**options)


def test_a_bad_action_is_refused_and_changes_nothing():
    env, envs = battleship.BattleshipEnv(), battleship.BattleshipVectorEnv(2)
    for step in [lambda: env.step(0), lambda: envs.step([0, 0]), envs.random_actions]:
        with pytest.raises(ValueError, match="reset"):
            step()
    env.reset()
    envs.reset()
    for action, error in [
        (100, ValueError),
        (-1, ValueError),
        (1.5, TypeError),
        ("A1", TypeError),
    ]:
        with pytest.raises(error):
            env.step(action)
        with pytest.raises(error):
            envs.step([0, action])
    with pytest.raises(ValueError, match="give 2 actions, not 1"):
        envs.step([0])
    assert envs.step([1, 1])[4]["action_mask"].sum() == 2 * 99


def test_a_reset_mask_starts_only_its_boards_again():
    envs = gymnasium.make_vec(NAME, num_envs=3)
    envs.reset(seed=1)
    envs.step([0, 0, 0])
    _, info = envs.reset(options={"reset_mask": np.array([True, False, False])})
    assert info["action_mask"][:, 0].tolist() == [1, 0, 0]


def test_the_vector_form_takes_a_step_limit():
    envs = gymnasium.make_vec(NAME, num_envs=1, max_episode_steps=2)
    envs.reset(seed=1)
    assert [envs.step([cell])[3][0] for cell in range(3)] == [False, True, False]


def test_a_copy_plays_on_by_itself_and_a_game_can_be_pickled(rules):
    env = gymnasium.make(NAME, **rules)
    env.reset(seed=1)
    twin = copy.deepcopy(env)
    first, second = ([own.step(cell)[0] for cell in range(10)] for own in (env, twin))
    assert np.array_equal(first, second)
    clear(env)
    game = env.unwrapped.game()
    assert repr(pickle.loads(pickle.dumps(game))) == repr(game)

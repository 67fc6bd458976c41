import os
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import battleship

ROOT = Path(__file__).parents[2]


def sweep(_, mask):
    return mask.argmax()


def test_advice_is_that_of_the_program(program, tmp_path):
    (tmp_path / "position").write_text("E5 miss\nF6 hit")
    expected = program("advise", "position", "--rules", "gamepigeon-9")
    advice = battleship.advise("E5 miss\nF6 hit", rules="gamepigeon-9")
    assert advice.cells.tolist() == expected["cells"] and advice.exact
    assert divmod(advice.action, 9)[::-1] == tuple(expected["shots"][0])
    with pytest.raises(ValueError, match="line 3: no layout fits"):
        battleship.advise("A1 hit\nA2 miss\nB1 miss")


def test_following_the_advice_on_observations_clears_a_board_soon(rules):
    env = battleship.BattleshipEnv(**rules)
    observation, info = env.reset(seed=1)
    shots, terminated = 0, False
    while not terminated:
        advice = battleship.advise(observation, **rules)
        assert advice.cells.shape == observation.shape[1:]
        assert info["action_mask"][advice.action] and advice.cells[observation[0] == 1].sum() == 0
        observation, _, terminated, _, info = env.step(advice.action)
        shots += 1
    assert shots < 0.75 * observation[0].size


@pytest.mark.parametrize("observation", [np.zeros((10, 10)), np.zeros((2, 9, 9)), np.full((2, 10, 10), 9)])
def test_a_wrong_observation_is_refused(observation):
    with pytest.raises(ValueError, match="observation"):
        battleship.advise(observation)


def test_a_policy_meets_the_boards_of_sim(program, tmp_path):
    cells = "".join(f"shoot {at % 10} {at // 10}\n" for at in range(100))
    (tmp_path / "sweep.txt").write_text(f"endput\n{cells}")
    flags = ["--rules", "classic", "--games", "60", "--seed", "7"]
    expected = program("sim", "hunt", "sweep.txt", *flags)["results"]
    hunt, own = battleship.compare("hunt", sweep, games=60, seed=7)
    assert (hunt.mean, own.mean) == (expected[0]["mean"], expected[1]["mean"])
    assert {"mean": own.difference, "stderr": own.difference_stderr} == expected[1]["difference"]
    assert hunt.difference is None and str(own).startswith("sweep: ")


def test_a_match_is_played_under_any_rules(rules):
    game = battleship.play(sweep, "expert", seed=1, **rules)
    assert game.winner and repr(game) == repr(battleship.play(sweep, "expert", seed=1, **rules))


@pytest.mark.parametrize("run", [battleship.compare, battleship.play])
def test_a_policys_mistake_reaches_the_caller(run):
    for policy, error, cause in [
        (lambda *_: 1 / 0, ZeroDivisionError, "zero"),
        (lambda *_: 0, ValueError, "the mask forbids"),
        (lambda *_: "A1", TypeError, "integer"),
        (3, TypeError, "a player is"),
        ("expret", ValueError, "did you mean `expert`"),
    ]:
        with pytest.raises(error, match=cause):
            run(policy, "hunt")


def test_ctrl_c_stops_a_long_comparison():
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        battleship.compare("hunt", games=10**12)


def test_the_manuals_examples_run_and_its_bot_plays_a_tournament(program, tmp_path):
    *examples, bot = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    subprocess.run([sys.executable, "-c", "\n".join(examples)], check=True, cwd=tmp_path)
    (tmp_path / "bot.py").write_text(bot)
    summary = program(
        "tournament",
        f"exec:{sys.executable} bot.py",
        "random",
        "--rules",
        "classic",
        "--games",
        "4",
        "--series",
        "4",
    )
    best = summary["standings"][0]
    assert ("bot.py" in best["spec"], best["wins"], best["forfeits"]) == (True, 4, 0)


def test_the_example_learns_to_beat_random_shooting():
    command = [sys.executable, ROOT / "python/examples/train.py", "400"]
    report = subprocess.run(command, capture_output=True, check=True, text=True).stdout
    assert float(re.search(r"random_shooting: .*, (\S+) ±", report)[1]) > 25

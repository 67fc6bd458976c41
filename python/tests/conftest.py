import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(
    params=[
        {},
        {"rules": "salvo"},
        {"rules": "gamepigeon-8"},
        {"rules": "hasbro", "size": (7, 5), "fleet": [4, 2, "Hook=X./XX"]},
        {
            "size": 5,
            "dims": 3,
            "fleet": "Fighter,3",
            "answers": "hit",
            "turns": "burst",
        },
    ],
    ids=str,
)
def rules(request):
    return request.param


@pytest.fixture
def program(tmp_path):
    """Runs the `battleship` program with `--json`. Set BATTLESHIP to choose it."""
    binary = os.environ.get("BATTLESHIP", ROOT / "target/debug/battleship")

    def run(*args):
        env = {**os.environ, "BATTLESHIP_DATA": str(tmp_path / "data")}
        done = subprocess.run(
            [binary, *args, "--json"],
            capture_output=True,
            cwd=tmp_path,
            env=env,
            check=False,
        )
        assert done.returncode == 0, done.stderr.decode()
        return json.loads(done.stdout)

    return run

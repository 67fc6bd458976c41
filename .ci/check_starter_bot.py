"""Checks that the starter bot beats `random` under every kind of rules, without a forfeit."""

import json
import subprocess
import sys

BOT = "exec:python3 files/bots/starter.py"
GAMES = 20
RULES = [
    "--rules course",
    "--rules classic --turns salvo",
    "--rules russian",
    "--dims 3 --size 8",
]


def main(battleship: str) -> int:
    failed = 0
    for rules in RULES:
        flags = f"{rules} --games {GAMES} --seed 1 --move-ms 10000 --json".split()
        output = subprocess.check_output(
            [battleship, "tournament", BOT, "random", *flags]
        )
        bot = next(row for row in json.loads(output)["standings"] if row["spec"] == BOT)
        print(f"{rules}: {bot['wins']} wins in {GAMES}, {bot['forfeits']} forfeits")
        failed += bot["forfeits"] > 0 or bot["wins"] < 0.9 * GAMES
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))

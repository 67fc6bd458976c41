"""Checks that both bots beat `random` under every kind of rules, without a forfeit."""

import itertools
import json
import subprocess
import sys

BOTS = [f"exec:python3 files/bots/{name}.py" for name in ("starter", "learner")]
GAMES = 20
RULES = [
    "--rules course",
    "--rules salvo",
    "--rules hasbro --turns burst",
    "--rules gamepigeon-8 --answers hit",
    "--size 8x13 --fleet 9,Hook=X./X./XX,Hook,Bar=XXX,Fighter --turns salvo",
    "--rules russian",
    "--dims 3 --size 8",
]


def main(battleship: str) -> int:
    failed = 0
    for spec, rules in itertools.product(BOTS, RULES):
        flags = f"{rules} --games {GAMES} --seed 1 --move-ms 10000 --json".split()
        output = subprocess.check_output(
            [battleship, "tournament", spec, "random", *flags]
        )
        rows = json.loads(output)["standings"]
        bot = next(row for row in rows if row["spec"] == spec)
        print(f"{spec} {rules}: {bot['wins']} wins, {bot['forfeits']} forfeits")
        failed += bot["forfeits"] > 0 or bot["wins"] < 0.9 * GAMES
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))

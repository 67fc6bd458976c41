"""Sets a policy beside our players: on the same boards, in a match, or in a tournament."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from battleship import _core
from battleship._game import Game
from battleship._options import Option, rules_from, seed_or_random

#: A function that takes an observation and its mask, and returns an action that the mask allows.
Policy = Callable[[NDArray[np.int8], NDArray[np.int8]], SupportsIndex]


@dataclass(frozen=True)
class Measure:
    """One player's shots to clear a board. An error is `None` if the games were too few to tell it."""

    name: str
    mean: float
    stderr: float | None
    difference: float | None
    """Its shots less the first player's, board by board. It is `None` for the first player."""
    difference_stderr: float | None

    def __str__(self) -> str:
        text = f"{self.name}: {self.mean:.2f}{_interval(self.stderr)} shots"
        if self.difference is None:
            return text
        return f"{text}, {self.difference:+.2f}{_interval(self.difference_stderr)} against the first"


def _interval(stderr: float | None) -> str:
    return "" if stderr is None else f" ± {stderr:.2f}"


def compare(
    *players: str | Policy,
    games: int = 1000,
    seed: int | None = None,
    hider: str | None = None,
    **rules: Option,
) -> list[Measure]:
    """Has each player clear the same boards. They are those of `battleship sim` with that seed."""
    if not players or games < 1:
        raise ValueError("a comparison needs at least one player and one game")
    measures = _core.compare(players, rules_from(rules), hider, games, seed_or_random(seed))
    return [Measure(**fields) for fields in measures]


def play(one: str | Policy, two: str | Policy, *, seed: int | None = None, **rules: Option) -> Game:
    """Plays a match, in which `one` shoots first. A policy hides its fleet at random."""
    return Game(_core.play(one, two, rules_from(rules), seed_or_random(seed)))


def run_bot(policy: Policy) -> None:
    """Speaks the bot protocol on standard input and output, so that `policy` can enter a tournament."""
    bot = _core.Bot(policy)
    referee = sys.stdout
    # Whatever the policy prints must not reach the referee.
    sys.stdout = sys.stderr
    try:
        for number, line in enumerate(sys.stdin, 1):
            answer, error, is_last = bot.read(number, line)
            if error:
                print(error, file=sys.stderr)
            referee.writelines(f"{text}\n" for text in answer)
            referee.flush()
            if is_last:
                return
    finally:
        sys.stdout = referee

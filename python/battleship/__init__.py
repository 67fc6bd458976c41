"""Battleship for learning agents. Importing it registers `Battleship-v0` with Gymnasium."""

import gymnasium

from battleship._advice import Advice, advise
from battleship._contest import Measure, Policy, compare, play, run_bot
from battleship._game import Game
from battleship._gymnasium import BattleshipEnv, BattleshipVectorEnv

__all__ = [
    "Advice",
    "BattleshipEnv",
    "BattleshipVectorEnv",
    "Game",
    "Measure",
    "Policy",
    "advise",
    "compare",
    "play",
    "run_bot",
]

gymnasium.register(
    "Battleship-v0",
    entry_point="battleship:BattleshipEnv",
    vector_entry_point="battleship:BattleshipVectorEnv",
)

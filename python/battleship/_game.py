"""A match that can be saved, and that shows as a picture in a notebook."""

import base64
from os import PathLike
from pathlib import Path

from battleship import _core


class Game:
    def __init__(self, game: _core.Game) -> None:
        self._game = game

    @property
    def winner(self) -> int | None:
        """1 or 2, or `None` while the match is unfinished."""
        return self._game.winner

    @property
    def shots(self) -> tuple[int, int]:
        """The shots that players 1 and 2 have fired."""
        return self._game.shots

    def save_record(self, path: str | PathLike[str]) -> None:
        """Writes a file for `battleship replay` and `battleship review`."""
        Path(path).write_bytes(self._game.record().encode())

    def save_gif(self, path: str | PathLike[str]) -> None:
        Path(path).write_bytes(self._game.gif())

    def __repr__(self) -> str:
        return f"Game(winner={self.winner}, shots={self.shots})"

    def _repr_html_(self) -> str:
        gif = base64.b64encode(self._game.gif()).decode()
        return f'<img alt="A game of Battleship" src="data:image/gif;base64,{gif}">'

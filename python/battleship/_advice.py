"""The odds of every cell, and the shot that one of our players would fire."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from battleship import _core
from battleship._options import Option, rules_from, whole_numbers


@dataclass(frozen=True, eq=False)
class Advice:
    cells: NDArray[np.float64]
    """The chance of a craft in each cell, as `[y, x]`, or `[z, y, x]` in 3D."""
    actions: list[int]
    """The shots to fire, as actions. There are none once every craft is sunk."""
    shots: list[str]
    """The same shots by name, such as `"E5"`."""
    reason: str
    error: float
    """It bounds every cell's error, with 95% confidence. It is 0 for exact odds."""
    layouts: int | None
    """The number of layouts that fit, if they were counted."""
    afloat: list[str]

    @property
    def exact(self) -> bool:
        return self.layouts is not None

    @property
    def action(self) -> int:
        """The first of `actions`."""
        if not self.actions:
            raise ValueError("there is no shot to advise, since every craft is sunk")
        return self.actions[0]


def advise(
    position: str | ArrayLike | dict[str, ArrayLike] = "",
    *,
    player: str = "expert",
    shots: int = 1,
    **rules: Option,
) -> Advice:
    """Advises on a position in text, such as `"E5 miss"`, or on an observation.

    It raises `ValueError` if no layout fits.
    """
    if isinstance(position, str):
        fields = _core.advise_on_text(position, rules_from(rules) if rules else None, player, shots)
    else:
        seen = position["observation"] if isinstance(position, dict) else position
        planes = whole_numbers(seen, "an observation's values")
        fields = _core.advise_on_observation(planes, rules_from(rules), player, shots)
    return Advice(**fields)

"""Draws the first plane of an observation."""

import numpy as np
from numpy.typing import NDArray

_CELL_PIXELS = 32
_LINE = (15, 53, 82)
#: For an unknown cell, water, a hit, a sinking, and a cell that is called in a salvo.
_COLOURS = np.array(
    [(61, 123, 166), (24, 70, 105), (255, 170, 60), (217, 72, 59), (255, 255, 255)],
    np.uint8,
)


def check_render_mode(mode: str | None, modes: list[str]) -> str | None:
    if mode is not None and mode not in modes:
        raise ValueError(f"render_mode is one of {', '.join(modes)}, not {mode!r}")
    return mode


def picture(states: NDArray[np.int8]) -> NDArray[np.uint8]:
    """Returns an RGB image. The layers of a 3D board stand side by side."""
    flat = np.hstack(list(states)) if states.ndim == 3 else states
    image = _COLOURS[flat].repeat(_CELL_PIXELS, axis=0).repeat(_CELL_PIXELS, axis=1)
    image[::_CELL_PIXELS] = image[:, ::_CELL_PIXELS] = _LINE
    layer_width = _CELL_PIXELS * states.shape[-1]
    image[:, layer_width::layer_width] = 255
    return image

"""Turns keyword arguments into what the native module reads."""

import secrets
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from battleship import _core

#: The value of a rule option, such as `"classic"`, `8`, `False` or `[4, 3, "Hook=X./XX"]`.
Option = str | int | bool | Sequence[str | int] | None


def rules_from(options: Mapping[str, Option]) -> _core.Rules:
    """The options have the names of the command line's flags. `None` leaves one out."""
    return _core.Rules({name: _as_text(name, value) for name, value in options.items() if value is not None})


def _as_text(name: str, value: Option) -> str:
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if isinstance(value, list | tuple | np.ndarray):
        return ("x" if name == "size" else ",").join(map(str, value))
    return str(value)


def seed_or_random(seed: int | None) -> int:
    return secrets.randbits(63) if seed is None else seed


def whole_numbers(values: ArrayLike, what: str) -> NDArray[np.int64]:
    """Unlike a plain conversion, this never rounds."""
    array = np.asarray(values)
    if array.dtype.kind not in "iuf" or array.dtype.kind == "f" and (array % 1 != 0).any():
        raise TypeError(f"{what} must be whole numbers")
    if array.dtype.kind != "i" and (abs(array) >= 2**63).any():
        raise ValueError(f"{what} must be small numbers, not {array.flat[abs(array).argmax()]}")
    return array.astype(np.int64, copy=False)

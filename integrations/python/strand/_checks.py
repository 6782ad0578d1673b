"""Refuses what ctypes would cut short or wrap round, and what C could not name."""

import math
import numbers
import os
import reprlib
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import InputError

INT32 = (-(2**31), 2**31 - 1)


def refusal(name: str, value: object, wanted: str) -> InputError:
    return InputError(f"{name}: is {reprlib.repr(value)}, but must be {wanted}")


def unknown(name: str, known: Sequence[str]) -> InputError:
    nearest = get_close_matches(name.rpartition(".")[2], known, 1)
    hint = f'did you mean "{nearest[0]}"?' if nearest else f"there are {', '.join(known)}"
    return InputError(f"{name}: unknown key; {hint}")


def number(name: str, value: Any) -> float:
    try:
        if isinstance(value, numbers.Real) and math.isfinite(value):
            return float(value)
    except OverflowError:
        pass
    raise refusal(name, value, "a finite number")


def whole(name: str, value: object, low: int = INT32[0], high: int = INT32[1]) -> int:
    if isinstance(value, (int, np.integer)) and low <= value <= high:
        return int(value)
    raise refusal(name, value, f"a whole number from {low} to {high}")


def flag(name: str, value: object) -> bool:
    if isinstance(value, (bool, np.bool_)):
        return bool(value)
    raise refusal(name, value, "True or False")


def text(name: str, value: object) -> bytes:
    if isinstance(value, (str, os.PathLike)) and b"\0" not in (encoded := os.fsencode(value)):
        return encoded
    raise refusal(name, value, "a text without NUL")


def choice(name: str, value: object, labels: Sequence[str]) -> int:
    if isinstance(value, str) and value in labels:
        return labels.index(value)
    raise refusal(name, value, f"one of {', '.join(labels)}")


def array(name: str, value: Any, *shapes: tuple[int | None, ...]) -> NDArray[np.float64]:
    """Finite numbers in one of the shapes, in which None stands for any length."""
    if np.ma.is_masked(value):
        raise InputError(f"{name}: has masked values, but must have none")
    try:
        given = np.asarray(value)
    except ValueError:
        raise refusal(name, value, "an array with rows of one length") from None
    if given.dtype.kind not in "iuf":
        raise refusal(name, value, "an array of numbers")
    if not any(_fits(given.shape, shape) for shape in shapes):
        wanted = " or ".join(str(shape).replace("None", "n") for shape in shapes)
        raise InputError(f"{name}: has the shape {given.shape}, but must have {wanted}")
    if not np.isfinite(given).all():
        index = tuple(np.argwhere(~np.isfinite(given))[0].tolist())
        raise refusal(f"{name}{list(index) or ''}", float(given[index]), "finite")
    return np.asarray(given, np.float64)


def _fits(shape: tuple[int, ...], wanted: tuple[int | None, ...]) -> bool:
    return len(shape) == len(wanted) and all(
        length in (None, given) for given, length in zip(shape, wanted, strict=True)
    )

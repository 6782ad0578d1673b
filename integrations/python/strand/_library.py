"""Loads the library, and turns its statuses into exceptions."""

import ctypes
import os
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from . import _abi
from .errors import InputError, RunError, WriteError

# The wheel's own tree, or else a build folder or an installed tree.
PREFIX = Path(os.environ.get("STRAND_PREFIX") or Path(__file__).parent / "native").resolve()

EXCEPTIONS = {1: InputError, 2: InputError, 3: MemoryError, 4: RunError, 5: WriteError}


def load(name: str) -> ctypes.CDLL:
    """Calls into it release the GIL."""
    try:
        return ctypes.CDLL(str(PREFIX / "lib" / name))
    except OSError as error:
        raise ImportError(
            f"{error}; install the wheel of `make wheel`, or set STRAND_PREFIX to the build folder"
        ) from None


def _bind(library: ctypes.CDLL, name: str) -> Any:
    function = library[f"strand_{name}"]
    function.restype, *function.argtypes = _abi.FUNCTIONS[name]
    return function


_library = load("libstrand.so.0")
lib = SimpleNamespace(**{name: _bind(_library, name) for name in _abi.FUNCTIONS})
struct = SimpleNamespace(**_abi.STRUCTS)


def unconverted(name: str, *, brief: bool = False) -> Any:
    """The function for callers that pass ctypes' own values. A brief one keeps the GIL."""
    library = ctypes.PyDLL(_library._name) if brief else _library
    return library[f"strand_{name}"]


def decode(text: bytes | None) -> str:
    return (text or b"").decode(errors="replace")


def failure(error: Any) -> Exception:
    return EXCEPTIONS[error.status](decode(error.message))


def call(function: Callable[..., int], *arguments: Any) -> None:
    """Calls a function that takes a `strand_error` last."""
    error = struct.error()
    if function(*arguments, error):
        raise failure(error)


def listed(entry: Callable[[int], bytes | None]) -> Iterator[str]:
    """The texts of a list that ends with NULL."""
    for index in count():
        text = entry(index)
        if text is None:
            return
        yield decode(text)


def labels(pointer: Any) -> tuple[str, ...]:
    return tuple(listed(pointer.__getitem__)) if pointer else ()


def share_path(relative: str) -> Path:
    """Where data that comes with strand lies, such as "chrono/data/vehicle"."""
    path = ctypes.create_string_buffer(4096)
    call(lib.share_path, os.fsencode(relative), path, len(path))
    return Path(os.fsdecode(path.value))

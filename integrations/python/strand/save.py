"""A world's state at one step."""

import ctypes
import os
import weakref
from typing import NoReturn

from . import _checks
from ._library import call, lib


class Save:
    """From `World.save` or `Save.read`. It fits any world that was built in the same way."""

    def __init__(self, handle: ctypes.c_void_p) -> None:
        self._as_parameter_ = handle
        weakref.finalize(self, lib.save_destroy, handle)

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> "Save":
        handle = ctypes.c_void_p()
        call(lib.save_read, _checks.text("path", path), handle)
        return cls(handle)

    def write(self, path: str | os.PathLike[str]) -> None:
        """A write that fails leaves an earlier file whole."""
        call(lib.save_write, self, _checks.text("path", path))

    @property
    def time(self) -> float:
        return float(lib.save_time(self))

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Save cannot be copied or pickled; write it to a file")

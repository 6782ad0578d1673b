"""Owns a loaded scenario, and lets one thread at a time at its world."""

import ctypes
import threading
import weakref
from typing import Any

from . import _checks
from ._library import call, lib, listed, struct
from .errors import ClosedError


class Handle:
    """`with handle as world:` gives the C pointer, which no other thread can close meanwhile."""

    def __init__(self, scenario: ctypes.c_void_p) -> None:
        self.scenario = scenario
        self.lock = threading.RLock()
        self.world: int = lib.scenario_world(scenario)
        self.pointer = ctypes.c_void_p(self.world)
        self._destroy = weakref.finalize(self, lib.scenario_destroy, scenario)
        # A daemon thread may still be stepping at exit.
        self._destroy.atexit = False  # type: ignore[misc]

    def __enter__(self) -> int:
        self.lock.acquire()
        if not self.world:
            self.lock.release()
            raise ClosedError("the world is closed; make a new one")
        return self.world

    def __exit__(self, *_: object) -> None:
        self.lock.release()

    def close(self) -> None:
        with self.lock:
            self.world = self.pointer.value = 0
            self._destroy()


def find(function: Any, world: int, name: str) -> Any:
    """Ids go stale with each reset, so things are always found by name."""
    found = struct.id()
    call(function, world, _checks.text("name", name), found)
    return found


def names(world: int, kind: bytes) -> list[str]:
    return list(listed(lambda index: lib.world_list(world, kind, index, None)))

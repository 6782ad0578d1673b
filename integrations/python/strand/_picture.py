"""Pictures from the program's renderer.

OpenGL binds a context to a thread. So all drawing happens on a thread of its own, which leaves a
host engine's context alone, and the renderer serves one world at a time.
"""

import ctypes
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _abi, _checks
from ._handle import Handle
from ._library import call, labels, lib, load

_QUALITIES = ("low", "medium", "high")
_SIDES = (16, 8192)  # pixels
_DIRECTED = -1
_SIGNATURES = {
    "open": "status pointer int32 pointer* error*",
    "close": "void pointer",
    "draw": "status pointer int32 bool int32 int32 pointer error*",
}


@cache
def _function(name: str) -> Any:
    function = load("libstrand_picture.so")[f"offscreen_{name}"]
    function.restype, *function.argtypes = map(_abi.c_type, _SIGNATURES[name].split())
    return function


class _Studio:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "strand-picture")
        self._lock = threading.Lock()
        self._pointer = ctypes.c_void_p()
        self._subject: tuple[Handle, int] | None = None  # It keeps that world alive.

    def _close(self) -> None:
        if self._subject:
            _function("close")(self._pointer)
            self._subject = None

    def _draw(self, subject: tuple[Handle, int], view: int, hud: bool, pixels: Any) -> None:
        if self._subject != subject:
            self._close()
            call(_function("open"), subject[0].world, subject[1], self._pointer)
            self._subject = subject
        height, width, _ = pixels.shape
        call(_function("draw"), self._pointer, view, hud, width, height, pixels.ctypes.data)

    def draw(self, subject: tuple[Handle, int], view: int, hud: bool, pixels: Any) -> None:
        with self._lock:
            drawn = self._thread.submit(self._draw, subject, view, hud, pixels)
            try:
                drawn.result()
            finally:
                drawn.exception()  # After Ctrl-C too, the world stays locked until it is drawn.

    def release(self, handle: Handle) -> None:
        with self._lock:
            if self._subject and self._subject[0] is handle:
                try:
                    self._thread.submit(self._close).result()
                except RuntimeError:  # The interpreter is exiting, and the thread has gone.
                    self._subject = None


_studio = _Studio()
release = _studio.release


def take(
    handle: Handle, width: int, height: int, camera: str | None, quality: str, hud: bool
) -> NDArray[np.uint8]:
    shape = _checks.whole("height", height, *_SIDES), _checks.whole("width", width, *_SIDES), 4
    views = labels(lib.view_labels())
    view = _DIRECTED if camera is None else _checks.choice("camera", camera, views)
    subject = handle, _checks.choice("quality", quality, _QUALITIES)
    pixels = np.empty(shape, np.uint8)
    _studio.draw(subject, view, _checks.flag("hud", hud), pixels)
    return np.ascontiguousarray(pixels[..., :3])

"""Hands a scenario to the library: a file by its path, and a mapping as JSON."""

import ctypes
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from . import _checks
from ._library import call, lib, share_path, struct
from .errors import InputError

Scenario = str | os.PathLike[str] | Mapping[str, Any]
_DEEPEST = 32  # as the library's limit, and so that a table that holds itself ends


def plain(name: str, value: Any, depth: int = 0) -> Any:
    """The same in JSON's own types. Lists count from 1, as in the library's messages."""
    if depth > _DEEPEST:
        raise InputError(f"{name}: may be nested at most {_DEEPEST} deep")
    if isinstance(value, (np.ndarray, np.generic)):
        value = value.tolist()
    if isinstance(value, Mapping):
        keys = {key: os.fsdecode(_checks.text(f"a key of {name}", key)) for key in value}
        return {keys[key]: plain(f"{name}.{key}", item, depth + 1) for key, item in value.items()}
    if isinstance(value, (list, tuple, range)):
        return [plain(f"{name}[{i}]", item, depth + 1) for i, item in enumerate(value, 1)]
    if isinstance(value, (str, os.PathLike)):
        return os.fsdecode(_checks.text(name, value))
    if value is None or isinstance(value, bool):
        return value
    if not isinstance(value, (int, float)):
        raise _checks.refusal(name, value, "a number, a text, a flag, a list or a dict")
    _checks.number(name, value)
    return value


def _lua(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"[{_lua(key)}]={_lua(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "{" + ",".join(map(_lua, value)) + "}"
    if isinstance(value, str):
        letters = (f"\\{ord(c):03}" if c < " " or c in '"\\' else c for c in value)
        return f'"{"".join(letters)}"'
    return "nil" if value is None else json.dumps(value)


def _override(key: str, value: object) -> bytes:
    given = plain(key, value)
    # The library takes what stands between a bare text's quotes as it is.
    written = f'"{given}"' if isinstance(given, str) else _lua(given)
    return _checks.text("a key of overrides", key) + b"=" + os.fsencode(written)


def _split_heights(scenario: Mapping[str, Any]) -> tuple[Mapping[str, Any], Any]:
    """Takes out `ground.heightmap.heights`, which travel as an array."""
    ground: Any = scenario.get("ground")
    heightmap = ground.get("heightmap") if isinstance(ground, Mapping) else None
    if isinstance(heightmap, np.ndarray):
        heightmap = {"heights": heightmap}
    if not isinstance(heightmap, Mapping) or "heights" not in heightmap:
        return scenario, None
    rest = dict(heightmap)
    heights = _checks.array("ground.heightmap.heights", rest.pop("heights"), (None, None))
    shaped = {"rows": heights.shape[0], "columns": heights.shape[1], **rest}
    scenario = {**scenario, "ground": {**ground, "heightmap": shaped}}
    return scenario, np.ascontiguousarray(heights, np.float32)


def find(scenario: str | os.PathLike[str]) -> Path:
    """A bare name that is no file here is one of the scenarios that come with strand."""
    path = Path(os.fsdecode(_checks.text("scenario", scenario)))
    shipped = share_path("strand/scenarios") / f"{path.name}.lua"
    bare = os.fspath(scenario) == path.name and not os.path.isfile(path)
    return shipped if bare and os.path.isfile(shipped) else path


def load(scenario: Scenario, overrides: Mapping[str, object], folder: object) -> ctypes.c_void_p:
    if not isinstance(overrides, Mapping):
        raise _checks.refusal("overrides", overrides, 'a dict, such as {"ground.grid": 0.1}')
    texts = [_override(key, value) for key, value in overrides.items()]
    definition = struct.scenario_def(
        size=ctypes.sizeof(struct.scenario_def),
        folder=None if folder is None else _checks.text("folder", folder),
        overrides=(ctypes.c_char_p * len(texts))(*texts),
        override_count=len(texts),
    )
    if isinstance(scenario, Mapping):
        scenario, heights = _split_heights(scenario)
        definition.text = os.fsencode(json.dumps(plain("scenario", scenario), ensure_ascii=False))
        if heights is not None:
            definition.heights, definition.height_count = heights.ctypes.data, heights.size
    elif isinstance(scenario, (str, os.PathLike)):
        definition.file = os.fsencode(find(scenario))
    else:
        raise _checks.refusal("scenario", scenario, "a path or a dict")
    loaded = ctypes.c_void_p()
    call(lib.scenario_load, definition, loaded)
    return loaded

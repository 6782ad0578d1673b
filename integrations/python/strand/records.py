"""What a world hands out. Every array is a copy, and outlives the world."""

from dataclasses import dataclass
from enum import IntFlag

import numpy as np
from numpy.typing import NDArray

Doubles = NDArray[np.float64]
Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Channel:
    name: str
    unit: str
    meaning: str
    input: bool
    min: float
    max: float
    labels: tuple[str, ...]
    """The names of the values 0, 1, ..."""


@dataclass(frozen=True)
class Event:
    time: float
    type: str
    name: str
    cause: str
    value: float
    fallback: bool


@dataclass(frozen=True, eq=False)
class Grid:
    """`heights[j, i]` lies at (x + i · spacing, y + j · spacing), so row 0 is the southern one."""

    x: float
    y: float
    spacing: float
    heights: Floats


class Target(IntFlag):
    NONE = 0
    GROUND = 1
    OBSTACLES = 2
    SEA = 4
    ALL = 7


@dataclass(frozen=True, eq=False)
class Hits:
    """One entry for each ray. One that met nothing has its range, and `Target.NONE`."""

    distance: Doubles
    normal: Doubles
    target: NDArray[np.int32]
    surface: NDArray[np.int32]
    """Numbered as the labels of a wheel's channel `surface`."""


@dataclass(frozen=True, eq=False)
class Pose:
    position: Doubles
    rotation: Doubles
    """A unit quaternion: w, x, y, z."""


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles of one material, in their body's frame and counter-clockwise from outside."""

    name: str
    positions: Floats
    normals: Floats
    uvs: Floats
    triangles: NDArray[np.uint32]
    color: tuple[float, ...]
    """Linear red, green, blue and opacity."""
    roughness: float
    metallic: float
    texture: str | None

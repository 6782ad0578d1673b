"""A world's ground, ruts and sea, and rays against them."""

import ctypes
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _abi, _checks
from ._handle import Handle
from ._library import call, lib, struct
from .errors import InputError
from .records import Floats, Grid, Hits, Target

_LONGEST_SIDE = 16385  # samples


@dataclass(frozen=True)
class RutChanges:
    afresh: bool
    """Drop all earlier tiles first, as after a reset or a restore."""
    tiles: dict[tuple[int, int], Grid]
    """By column and row: 16 × 16 heights above the untouched ground, negative in a rut."""


def _grid(x: float, y: float, spacing: float, shape: tuple[int, int]) -> tuple[list[Any], Floats]:
    """The arguments that C takes for it, and room for its heights."""
    if not isinstance(shape, (tuple, list)) or len(shape) != 2:
        raise _checks.refusal("shape", shape, "(rows, columns)")
    rows, columns = (_checks.whole("shape", side, 1, _LONGEST_SIDE) for side in shape)
    place = [_checks.number("x", x), _checks.number("y", y), _checks.number("spacing", spacing)]
    return [*place, columns, rows], np.empty((rows, columns), np.float32)


class Terrain:
    """A world's `terrain`. Its grids run from (x, y) towards +X in columns and +Y in rows."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        self._look = struct.ground_look()

    def heightmap(self) -> Grid | None:
        """The ground before any wheel came, or None for the plane z = 0."""
        with self._handle as world:
            base = lib.ground_base(world).contents
            if not base.columns:
                return None
            heights = np.ctypeslib.as_array(base.heights, (base.rows, base.columns))
            return Grid(base.x, base.y, base.spacing, heights.copy())

    def heights(
        self, x: float, y: float, spacing: float, shape: tuple[int, int], *, ruts: bool = True
    ) -> Floats:
        """The ground as it is now, or without its ruts."""
        grid, heights = _grid(x, y, spacing, shape)
        with self._handle as world:
            rutted = _checks.flag("ruts", ruts)
            call(lib.ground_grid, world, *grid, rutted, heights.ctypes.data, None)
        return heights

    def sea(self, x: float, y: float, spacing: float, shape: tuple[int, int]) -> Floats:
        """The water's surface, at the time of the bodies' poses."""
        grid, heights = _grid(x, y, spacing, shape)
        with self._handle as world:
            call(lib.sea_grid, world, *grid, lib.world_drawn_time(world), heights.ctypes.data, None)
        return heights

    def ruts(self) -> dict[tuple[int, int], Grid]:
        """All tiles on which a wheel has been, as in `RutChanges`."""
        return self._changes(struct.ground_look()).tiles

    def rut_changes(self) -> RutChanges:
        """The tiles that have changed since the last call, for a renderer."""
        return self._changes(self._look)

    def _changes(self, look: Any) -> RutChanges:
        afresh = ctypes.c_bool()
        with self._handle as world:
            room = lib.ground_changes(world, struct.ground_look(look.mark), None, 0, afresh)
            tiles = (struct.tile * room)()
            lib.ground_changes(world, look, tiles, room, afresh)
            spacing = lib.ground_base(world).contents.soil_grid
            side = _abi.TILE_NODES * spacing
            grids = {}
            for tile in tiles:
                offsets = np.empty((_abi.TILE_NODES, _abi.TILE_NODES), np.float32)
                lib.ground_tile(world, tile, offsets.ctypes.data, None)
                place = tile.column * side, tile.row * side
                grids[tile.column, tile.row] = Grid(*place, spacing, offsets)
        return RutChanges(afresh.value, grids)

    def cast_rays(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        ranges: ArrayLike = 100.0,
        targets: Target = Target.ALL,
    ) -> Hits:
        """Each argument is one for all rays, or one for each. Rays pass through vehicles."""
        parts = [
            _checks.array("origins", origins, (3,), (None, 3)).reshape(-1, 3),
            _checks.array("directions", directions, (3,), (None, 3)).reshape(-1, 3),
            _checks.array("ranges", ranges, (), (None,)).reshape(-1, 1),
        ]
        counts = {len(part) for part in parts} - {1}
        if len(counts) > 1:
            given = ", ".join(str(len(part)) for part in parts)
            raise InputError(f"origins, directions, ranges: there are {given}, but must be as many")
        count = counts.pop() if counts else 1
        rays = np.empty((count, 7))
        rays[:, :3], rays[:, 3:6], rays[:, 6:] = parts
        hits = np.zeros(count, np.dtype(struct.hit))
        with self._handle as world:
            wanted = _checks.whole("targets", targets, 1, Target.ALL.value)
            call(lib.cast_rays, world, rays.ctypes.data, count, wanted, hits.ctypes.data)
        normals = np.stack([hits["normal"][axis] for axis in "xyz"], axis=1)
        return Hits(hits["distance"].copy(), normals, hits["target"].copy(), hits["surface"].copy())

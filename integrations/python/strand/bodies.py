"""A world's rigid bodies: what an engine draws, and the obstacles that it adds."""

import ctypes
import os
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _checks
from ._handle import Handle, find
from ._library import call, decode, lib, listed, struct
from ._settings import Definition, vector
from .records import Mesh, Pose


def _copy_mesh(mesh: Any) -> Mesh:
    def copy(pointer: Any, rows: int, columns: int) -> Any:
        return np.ctypeslib.as_array(pointer, (rows, columns)).copy()

    material = mesh.material
    return Mesh(
        name=decode(mesh.name),
        positions=copy(mesh.positions, mesh.vertex_count, 3),
        normals=copy(mesh.normals, mesh.vertex_count, 3),
        uvs=copy(mesh.uvs, mesh.vertex_count, 2),
        triangles=copy(mesh.indices, mesh.index_count // 3, 3),
        color=tuple(material.color),
        roughness=material.roughness,
        metallic=material.metallic,
        texture=os.fsdecode(material.texture) if material.texture else None,
    )


class Bodies:
    """A world's `bodies`. They are named like their channels: "car", "car.wheel0"."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    def names(self) -> list[str]:
        with self._handle as world:
            return list(listed(lambda index: lib.body_list(world, index, None)))

    def pose(self, name: str) -> Pose:
        """At the last step, or between the last two after `World.advance`."""
        pose = struct.pose()
        with self._handle as world:
            call(lib.body_drawn_pose, world, find(lib.body_find, world, name), pose)
        values = np.frombuffer(pose, np.float64)
        return Pose(values[:3], values[3:])

    def meshes(self, name: str) -> list[Mesh]:
        meshes = []
        with self._handle as world:
            body = find(lib.body_find, world, name)
            for index in count():
                mesh = ctypes.c_void_p()
                call(lib.body_mesh, world, body, index, mesh)
                if not mesh:
                    break
                meshes.append(_copy_mesh(struct.mesh.from_address(mesh.value)))
        return meshes

    def apply_force(self, name: str, force: ArrayLike, point: ArrayLike) -> None:
        """Acts during the next step. Both are in world axes."""
        with self._handle as world:
            body = find(lib.body_find, world, name)
            call(lib.body_apply_force, world, body, vector("force", force), vector("point", point))

    def add_obstacle(self, name: str, **settings: object) -> None:
        """Takes the keys of a scenario's `obstacles`. Added after the start, a reset removes it."""
        definition = Definition(lib.obstacle_schema(), {"name": name, **settings})
        with self._handle as world:
            call(lib.obstacle_add, world, definition, None)

    def move_obstacle(
        self,
        name: str,
        position: ArrayLike,
        rotation: ArrayLike = (1, 0, 0, 0),
        *,
        seconds: float = 0.0,
    ) -> None:
        """Brings one whose `mobility` is "moved" there, pushing what is in its way."""
        turn = struct.quat(*_checks.array("rotation", rotation, (4,)))
        pose = struct.pose(vector("position", position), turn)
        with self._handle as world:
            obstacle = find(lib.world_find, world, name)
            call(lib.obstacle_move, world, obstacle, pose, _checks.number("seconds", seconds))

    def remove_obstacle(self, name: str) -> None:
        with self._handle as world:
            call(lib.obstacle_remove, world, find(lib.world_find, world, name))

"""Embeds strand in Panda3D, which draws the vehicle, its ruts and the sea from the API alone, and
pushes a crate of its own into the vehicle's way. Both are right-handed with Z up."""

import argparse
from typing import Any

import numpy as np
import strand
from numpy.typing import NDArray
from panda3d import core

SAND, WATER, WOOD = (0.86, 0.74, 0.52, 1), (0.05, 0.45, 0.62, 0.85), (0.62, 0.3, 0.1, 1)
CRATE_SIDE = 1.2  # m
CRATE_FROM, CRATE_TO = (14.0, -6.0, 1.2), (14.0, -0.4, 0.9)
SEA = (-20.0, 2.0, 0.75, (100, 150))  # x, y, spacing and shape of its grid
SHORE = (-60.0, -20.0, 2.0, (50, 80))
FRAME = 1 / 30  # s


def build_world() -> strand.World:
    y = np.linspace(-30, 30, 61)
    beach = np.tile(0.3 - 0.05 * y[:, np.newaxis], 121)
    return strand.World(
        {
            "ground": {"soil": "dune", "heightmap": {"heights": beach, "spacing": 1}},
            "sea": {"level": 0, "swell": 0.35, "wavelength": 7},
            "vehicles": [{"name": "car", "preset": "hmmwv", "speed": 3}],
        }
    )


def paint(path: Any, color: Any) -> None:
    material = core.Material()
    material.set_diffuse(tuple(color))
    material.set_ambient(tuple(color))
    path.set_material(material)
    path.set_transparency(color[3] < 1)


def shape(points: NDArray[Any], normals: NDArray[Any], triangles: NDArray[Any], color: Any) -> Any:
    vertices = core.GeomVertexData("", core.GeomVertexFormat.get_v3n3(), core.Geom.UH_static)
    vertices.modify_array(0).modify_handle().set_data(
        np.hstack([points, normals]).astype(np.float32).tobytes()
    )
    faces = core.GeomTriangles(core.Geom.UH_static)
    faces.set_index_type(core.Geom.NT_uint32)
    faces.modify_vertices().modify_handle().set_data(triangles.astype(np.uint32).tobytes())
    geom, node = core.Geom(vertices), core.GeomNode("")
    geom.add_primitive(faces)
    node.add_geom(geom)
    path = core.NodePath(node)
    paint(path, color)
    return path


def sheet(x: float, y: float, spacing: float, heights: NDArray[Any], color: Any) -> Any:
    rows, columns = np.indices(heights.shape)
    slope_y, slope_x = np.gradient(heights, spacing)
    points = np.dstack([x + columns * spacing, y + rows * spacing, heights]).reshape(-1, 3)
    normals = np.dstack([-slope_x, -slope_y, np.ones_like(heights)]).reshape(-1, 3)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    width = heights.shape[1]
    corners = (rows * width + columns)[:-1, :-1].reshape(-1, 1)
    triangles = corners + np.array([0, 1, width + 1, 0, width + 1, width])
    return shape(points, normals, triangles, color)


class Beach:
    def __init__(self, base: Any, world: strand.World) -> None:
        self.base, self.world = base, world
        self.bodies = {name: self.add_body(name) for name in world.bodies.names()}
        self.ruts: dict[tuple[int, int], Any] = {}
        self.sea = core.NodePath("sea")

        # Ruts lie below the shore, and would be hidden by it. So it is drawn first, with the sea,
        # and everything else over that with a depth buffer of its own.
        self.backdrop = core.NodePath("backdrop")
        sheet(*SHORE[:3], world.terrain.heights(*SHORE, ruts=False), SAND).reparent_to(
            self.backdrop
        )

        self.crate = base.render.attach_new_node("crate")
        card = core.CardMaker("side")
        card.set_frame(-CRATE_SIDE / 2, CRATE_SIDE / 2, -CRATE_SIDE / 2, CRATE_SIDE / 2)
        paint(self.crate, WOOD)
        for heading, pitch in [(0, 0), (90, 0), (180, 0), (270, 0), (0, 90), (0, 270)]:
            side = self.crate.attach_new_node(card.generate())
            side.set_hpr(heading, pitch, 0)
            side.set_y(side, -CRATE_SIDE / 2)
        self.crate.set_pos(CRATE_FROM)
        sides = [CRATE_SIDE] * 3
        world.bodies.add_obstacle("crate", mobility="moved", position=CRATE_FROM, dimensions=sides)
        self.set_the_stage()

    def set_the_stage(self) -> None:
        base = self.base
        sun, sky = core.DirectionalLight("sun"), core.AmbientLight("sky")
        sun.set_direction((0.5, -0.3, -0.8))
        sun.set_color((0.7, 0.67, 0.6, 1))
        sky.set_color((0.42, 0.44, 0.5, 1))
        for light in (sun, sky):
            lamp = base.render.attach_new_node(light)
            base.render.set_light(lamp)
            self.backdrop.set_light(lamp)
        base.set_background_color(0.62, 0.78, 0.92)
        base.disable_mouse()
        base.camLens.set_fov(60)
        base.camera.set_pos(0, -11, 7)
        base.camera.look_at(7.5, 1, 0.5)
        eye = self.backdrop.attach_new_node(core.Camera("eye", base.camLens))
        eye.set_transform(base.camera.get_transform())
        behind = base.win.make_display_region()
        behind.set_sort(-1)
        behind.set_camera(eye)
        base.cam.node().get_display_region(0).set_clear_depth_active(True)

    def add_body(self, name: str) -> Any:
        body = self.base.render.attach_new_node(name)
        for mesh in self.world.bodies.meshes(name):
            color = [*(part ** (1 / 2.2) for part in mesh.color[:3]), mesh.color[3]]
            shape(mesh.positions, mesh.normals, mesh.triangles, color).reparent_to(body)
        return body

    def advance(self, elapsed: float) -> None:
        """The engine moves its crate, and tells strand where it will be after this frame."""
        share = min((self.world.time + elapsed) / 1.5, 1)
        self.crate.set_pos(core.Vec3(CRATE_FROM) * (1 - share) + core.Vec3(CRATE_TO) * share)
        self.world.bodies.move_obstacle("crate", tuple(self.crate.get_pos()), seconds=elapsed)
        self.world["car.throttle"] = 0.35 if self.world["car.x"] < 10 else 0
        self.world.advance(elapsed)
        for event in self.world.events():
            if event.type == "impact":
                print(f"{event.time:.2f} s: {event.name} hits the crate at {event.value:.1f} m/s")

    def draw(self) -> None:
        terrain = self.world.terrain
        for name, body in self.bodies.items():
            pose = self.world.bodies.pose(name)
            body.set_pos_quat(core.Point3(*pose.position), core.Quat(*pose.rotation))
        for place, tile in terrain.rut_changes().tiles.items():
            side = len(tile.heights) + 1  # One more node closes the gap to the next tile.
            heights = terrain.heights(tile.x, tile.y, tile.spacing, (side, side))
            self.ruts.pop(place, core.NodePath()).remove_node()
            self.ruts[place] = sheet(tile.x, tile.y, tile.spacing, heights, SAND)
            self.ruts[place].reparent_to(self.base.render)
        self.sea.remove_node()
        self.sea = sheet(*SEA[:3], terrain.sea(*SEA), WATER)
        self.sea.reparent_to(self.backdrop)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--picture", help="open no window, and write this PNG after 5 s")
    args = parser.parse_args()
    core.load_prc_file_data("", "win-size 960 540\naudio-library-name null\nnotify-level warning")
    offscreen = "window-type offscreen\nload-display p3tinydisplay"
    core.load_prc_file_data("", offscreen if args.picture else "load-display pandagl")
    from direct.showbase.ShowBase import ShowBase

    base = ShowBase()
    with build_world() as world:
        beach = Beach(base, world)

        def frame(task: Any) -> Any:
            beach.advance(base.clock.dt)
            beach.draw()
            return task.cont

        if args.picture:
            while world.time < 5:
                beach.advance(FRAME)
            beach.draw()
            base.graphics_engine.render_frame()
            if not base.win.save_screenshot(core.Filename.from_os_specific(args.picture)):
                raise SystemExit(f"{args.picture}: cannot be written")
            print(f"The car stands at x = {world['car.x']:.1f} m")
        else:
            base.task_mgr.add(frame)
            base.run()


if __name__ == "__main__":
    main()

"""A Gymnasium environment: `gymnasium.make("strand.gym:strand/DuneGoal-v0")`."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from . import _checks
from .errors import RunError
from .records import Floats
from .world import World

CONTROL_RATE = 10  # Hz
FIELD = 240.0  # m: the side of the dunes
SPACING = 0.5  # m between their samples
START_RANGE = 25.0  # m from the middle, along each axis
GOAL_DISTANCES = (20.0, 40.0)  # m
GOAL_RADIUS = 3.0  # m
STRAY_DISTANCE = 70.0  # m from the goal, beyond which an episode is lost
MOST_TILT = math.radians(60)  # and beyond this too
END_REWARD = 10.0  # for reaching the goal; losing costs as much
TIME_COST = 0.1  # of each second
PICTURE = (640, 360)  # pixels

SCAN = {"columns": 7, "rows": 5, "spacing": 2.0, "position": (6, 0, 0)}
SCAN_SCALE = 5.0  # m
# What is observed after the goal, and the value that reads as 1.
STATE_SCALES = {
    "car.speed": 20.0,
    "car.yaw_rate": 2.0,
    "car.roll": MOST_TILT,
    "car.pitch": MOST_TILT,
    "car.wheel0.slip": 1.0,
    "car.wheel1.slip": 1.0,
    "car.wheel2.slip": 1.0,
    "car.wheel3.slip": 1.0,
}


def dunes(seed: int, height: float) -> Floats:
    """Winding ridges across a random wind, at most `height` m high and steeper on the lee side."""
    wavelength, lee, winding = 36.0, 0.4, 0.9  # m; how much the crest leans; rad of phase
    random = np.random.default_rng(seed)
    axis = np.arange(-FIELD / 2, FIELD / 2 + SPACING, SPACING)
    x, y = np.meshgrid(axis, axis)

    def wave(length: float) -> NDArray[np.float64]:
        heading, offset = random.uniform(0, 2 * math.pi, 2)
        phase: NDArray[np.float64] = x * math.cos(heading) + y * math.sin(heading)
        return phase * (2 * math.pi / length) + float(offset)

    phase = wave(wavelength) + winding * (np.sin(wave(55)) + np.sin(wave(90)))
    ridges = 0.5 + 0.5 * np.sin(phase - lee * np.sin(phase))
    return np.asarray(height * ridges * (0.75 + 0.25 * np.sin(wave(70))), np.float32)


class DuneGoalEnv(gymnasium.Env[Floats, Floats]):
    """Drive to a goal over generated dunes. docs/python.md has the actions and observations."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": CONTROL_RATE}  # noqa: RUF012

    def __init__(
        self,
        render_mode: str | None = None,
        *,
        preset: str = "hmmwv",
        soils: Sequence[str | Mapping[str, object]] = ("dune", "beach", "firm"),
        dune_height: float = 2.0,
        dune_seed: int = 0,
    ) -> None:
        if render_mode is not None:
            _checks.choice("render_mode", render_mode, self.metadata["render_modes"])
        if isinstance(soils, (str, Mapping)) or not soils:
            raise _checks.refusal("soils", soils, 'a list, such as ["dune", "beach"]')
        heights = dunes(
            _checks.whole("dune_seed", dune_seed, 0), _checks.number("dune_height", dune_height)
        )
        self.render_mode = render_mode
        self.world = World(
            {
                "ground": {"soil": soils[0], "heightmap": {"heights": heights, "spacing": SPACING}},
                "vehicles": [{"name": "car", "preset": preset}],
                "sensors": [{"kind": "height_scan", "name": "scan", "rate": CONTROL_RATE, **SCAN}],
                "time_of_day": 16,
            }
        )
        for soil in soils:
            self.world.reset(soil=soil)
        self.goal = np.zeros(2)
        self._soils = list(soils)
        self._distance: float | None = None
        size = 3 + len(STATE_SCALES) + self.world.scan("scan").size
        self.action_space = gymnasium.spaces.Box(-1, 1, (2,), np.float32)
        self.observation_space = gymnasium.spaces.Box(-1, 1, (size,), np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        """`options` may fix `position`, `heading_deg`, `speed`, `soil` and `goal`."""
        super().reset(seed=seed)
        random = self.np_random
        start: dict[str, Any] = {
            "position": random.uniform(-START_RANGE, START_RANGE, 2),
            "heading_deg": random.uniform(-180, 180),
            "speed": 0.0,
            "soil": self._soils[random.integers(len(self._soils))],
            "goal": None,
        }
        for key in (options or {}).keys() - start.keys():
            raise _checks.unknown(f"options.{key}", list(start))
        start.update(options or {})
        given = start.pop("goal")
        goal = None if given is None else _checks.array("options.goal", given, (2,))
        self.world.reset(**start, seed=int(random.integers(2**31)))
        bearing, distance = random.uniform(-math.pi, math.pi), random.uniform(*GOAL_DISTANCES)
        away = distance * np.array([math.cos(bearing), math.sin(bearing)])
        self.goal = self.world.read(("car.x", "car.y")) + away if goal is None else goal
        self._observation, self._distance = self._observe()
        return self._observation.copy(), {"distance": self._distance}

    def _observe(self) -> tuple[Floats, float]:
        x, y, yaw = self.world.read(("car.x", "car.y", "car.yaw"))
        distance = math.dist(self.goal, (x, y))
        bearing = math.atan2(self.goal[1] - y, self.goal[0] - x) - yaw
        parts = [
            np.array([math.cos(bearing), math.sin(bearing), distance / STRAY_DISTANCE]),
            self.world.read(STATE_SCALES) / list(STATE_SCALES.values()),
            self.world.scan("scan").ravel() / SCAN_SCALE,
        ]
        return np.concatenate(parts).clip(-1, 1).astype(np.float32), distance

    def step(self, action: Floats) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        if self._distance is None:
            raise ResetNeeded("call reset() before step()")
        steering, pedal = _checks.array("action", action, (2,)).clip(-1, 1)
        pedals = {"car.throttle": max(pedal, 0.0), "car.brake": max(-pedal, 0.0)}
        self.world.set({"car.steering": steering, **pedals})
        try:
            self.world.run(1 / CONTROL_RATE)
        except RunError as error:
            info = {"distance": self._distance, "is_success": False, "error": str(error)}
            return self._observation.copy(), 0.0, False, True, info
        before = self._distance
        self._observation, self._distance = self._observe()
        tilt = np.abs(self.world.read(("car.roll", "car.pitch"))).max()
        lost = bool(tilt > MOST_TILT or self._distance > STRAY_DISTANCE)
        reached = self._distance < GOAL_RADIUS and not lost
        reward = before - self._distance - TIME_COST / CONTROL_RATE + END_REWARD * (reached - lost)
        info = {"distance": self._distance, "is_success": reached}
        return self._observation.copy(), reward, reached or lost, False, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return self.world.picture(*PICTURE, camera="chase", quality="low")

    def close(self) -> None:
        self.world.close()


gymnasium.register(
    "strand/DuneGoal-v0", f"{__name__}:DuneGoalEnv", max_episode_steps=60 * CONTROL_RATE
)

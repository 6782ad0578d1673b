"""Follows a winding path over dune sand in closed loop, by pure pursuit at 50 Hz."""

import math

import numpy as np
import strand

PACE = 6.0  # m/s
LOOK_AHEAD = 5.0  # m
WHEELBASE = 3.38  # m, of the HMMWV
STEERING_LOCK = 0.53  # rad at full steering
STEPS_PER_CYCLE = 10


def main() -> None:
    along = np.arange(0, 70, 0.05)
    path = np.column_stack([along, 2.5 * (1 - np.cos(along / 8))])
    scenario = {"ground": {"soil": "dune"}, "vehicles": [{"name": "car", "preset": "hmmwv"}]}
    worst = 0.0
    with strand.World(scenario) as world:
        while world["car.x"] < along[-1] - 2 * LOOK_AHEAD and world.time < 30:
            x, y, yaw, speed = world.read(["car.x", "car.y", "car.yaw", "car.speed"])
            distances = np.hypot(*(path - (x, y)).T)
            nearest = distances.argmin()
            worst = max(worst, distances[nearest])

            aim_x, aim_y = path[nearest + np.argmax(distances[nearest:] >= LOOK_AHEAD)]
            curvature = 2 * math.sin(math.atan2(aim_y - y, aim_x - x) - yaw) / LOOK_AHEAD
            steering = math.atan(WHEELBASE * curvature) / STEERING_LOCK
            world["car.steering"] = np.clip(steering, -1, 1)
            world["car.throttle"] = np.clip(0.5 * (PACE - speed), 0, 1)
            world.step(STEPS_PER_CYCLE)
        print(f"{world['car.x']:.1f} m in {world.time:.1f} s, at most {worst:.2f} m off the path")


if __name__ == "__main__":
    main()

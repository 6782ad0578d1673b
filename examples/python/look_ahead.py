"""Gets round rocks to a goal by trying several steering choices from one saved state."""

import math

import strand

GOAL = (36.0, 0.0)
ROCKS = [(13.0, 0.5), (26.0, -6.5), (25.0, 4.0)]
CHOICES = (0.0, -0.4, 0.4, -0.9, 0.9)
COMMITMENT = 1.0  # s that a choice is held for
FOLLOW_UP = 1.0  # s for which a trial then heads for the goal
PACE = 5.0  # m/s
CYCLE = 0.05  # s
BERTH = 2.8  # m between the middles of car and rock


def towards_goal(world: strand.World) -> float:
    x, y, yaw = world.read(["car.x", "car.y", "car.yaw"])
    bearing = math.remainder(math.atan2(GOAL[1] - y, GOAL[0] - x) - yaw, math.tau)
    return min(max(2 * bearing, -1), 1)


def drive(world: strand.World, steering: float | None, seconds: float) -> float:
    """Heads for the goal without `steering`. Returns how near it came to a rock."""
    nearest = math.inf
    for _ in range(round(seconds / CYCLE)):
        throttle = min(max(0.5 * (PACE - world["car.speed"]), 0), 1)
        world["car.throttle"] = throttle
        world["car.steering"] = towards_goal(world) if steering is None else steering
        world.run(CYCLE)
        here = world.read(["car.x", "car.y"])
        nearest = min(nearest, *(math.dist(here, rock) for rock in ROCKS))
    return nearest


def way_left(world: strand.World) -> float:
    return math.dist(world.read(["car.x", "car.y"]), GOAL)


def plan(world: strand.World) -> float:
    """Leaves the world as it found it, without the ruts of the futures that it tried."""
    now = world.save()
    costs = {}
    for steering in CHOICES:
        nearest = min(drive(world, steering, COMMITMENT), drive(world, None, FOLLOW_UP))
        costs[steering] = way_left(world) + 20 * max(BERTH - nearest, 0)
        world.restore(now)
    return min(costs, key=lambda steering: costs[steering])


def main() -> None:
    rock = {"shape": "sphere", "dimensions": [2, 2, 2], "surface": "rock"}
    scenario = {
        "ground": {"soil": "dune"},
        "vehicles": [{"name": "car", "preset": "hmmwv", "speed": PACE}],
        "obstacles": [{**rock, "position": [x, y, 0.3]} for x, y in ROCKS],
    }
    nearest = math.inf
    with strand.World(scenario) as world:
        while way_left(world) > 5 and world.time < 12:
            steering = plan(world)
            print(f"At ({world['car.x']:.1f}, {world['car.y']:.1f}) it steers {steering:+.1f}")
            nearest = min(nearest, drive(world, steering, COMMITMENT))
        print(f"{way_left(world):.1f} m from the goal, and never within {nearest:.1f} m of a rock")


if __name__ == "__main__":
    main()

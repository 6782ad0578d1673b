"""Python's half of bench/python.c. It answers each line with seconds, and with the car's x."""

import sys
from pathlib import Path
from time import thread_time

import strand

CYCLES, STEPS_PER_CYCLE = 25, 10
STATE = ("car.x", "car.y", "car.yaw", "car.speed")


def control(world: strand.World) -> list[float]:
    seconds = []
    for _ in range(CYCLES):
        start = thread_time()
        _, y, yaw, speed = world.read(STATE).tolist()
        steering = max(-1.0, min(1.0, 0.2 * (2 - y) - yaw))
        throttle = max(0.0, min(1.0, 0.5 * (8 - speed)))
        world.set({"car.steering": steering, "car.throttle": throttle, "car.brake": 0.0})
        world.step(STEPS_PER_CYCLE)
        seconds.append(thread_time() - start)
    return seconds


def reset(world: strand.World) -> list[float]:
    start = thread_time()
    world.reset(position=(5, 1), heading_deg=10, speed=4, soil="beach", seed=7)
    return [thread_time() - start]


def main() -> None:
    with strand.World(Path(__file__).with_name("sand.lua")) as world:
        for line in sys.stdin:
            seconds = {"control": control, "reset": reset}[line.strip()](world)
            print(*seconds, world["car.x"], flush=True)


if __name__ == "__main__":
    main()

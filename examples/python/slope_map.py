"""Maps the steepest slope that an HMMWV can start on and climb, by soil and payload."""

import argparse
import math
from functools import partial
from pathlib import Path

import numpy as np
import strand
from matplotlib.figure import Figure

STEEPEST = 40.0  # degrees
TRIAL = 3.0  # s at full throttle, with the differentials locked
CLIMBING = 0.3  # m/s in the last second


def climbs(soil: str, payload: float, slope_deg: float) -> bool:
    """The ground stays level and gravity leans, which is the same as an endless slope."""
    slope = math.radians(slope_deg)
    scenario = {
        "gravity": [-9.81 * math.sin(slope), 0, -9.81 * math.cos(slope)],
        "ground": {"soil": soil},
        "vehicles": [{"name": "car", "preset": "hmmwv", "payload": {"mass": payload}}],
    }
    with strand.World(scenario) as world:
        world.set({"car.throttle": 1, "car.locks": True})
        x = world.record(["car.x"], TRIAL, rate=1)[:, 0]
    return bool(x[-1] - x[-2] > CLIMBING)


def steepest_slope(soil: str, payload: float, resolution: float) -> dict[str, float]:
    low, high = 0.0, STEEPEST
    while high - low > resolution:
        middle = (low + high) / 2
        low, high = (middle, high) if climbs(soil, payload, middle) else (low, middle)
    return {"slope_deg": low}


def plot(table: strand.Table, soils: list[str], payloads: list[float], path: Path) -> None:
    slopes = table["slope_deg"].reshape(len(soils), len(payloads))
    figure = Figure(figsize=(7, 4.5), layout="constrained")
    axes = figure.subplots()
    cells = axes.imshow(slopes, cmap="YlGn", vmin=0, vmax=STEEPEST, aspect="auto")
    for (row, column), slope in np.ndenumerate(slopes):
        ink = "white" if slope > 0.6 * STEEPEST else "black"
        axes.text(column, row, f"{slope:.1f}°", ha="center", va="center", color=ink)
    axes.set_xticks(range(len(payloads)), [f"{mass:g}" for mass in payloads])
    axes.set_yticks(range(len(soils)), soils)
    axes.set(xlabel="Payload (kg)", title="The steepest slope that an HMMWV climbs from rest")
    figure.colorbar(cells, label="Slope (°)")
    figure.savefig(path, dpi=120)


def main() -> None:
    soils = ["firm", "beach", "dune", "dry_sand", "sandy_loam", "snow"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soils", nargs="+", default=soils)
    parser.add_argument("--payloads", nargs="+", type=float, default=[0, 500, 1000, 1500])
    parser.add_argument("--resolution", type=float, default=0.5, help="in degrees")
    parser.add_argument("--journal", type=Path, help="lets a stopped sweep resume")
    parser.add_argument("--out", type=Path, default=Path("out/slopes.png"))
    args = parser.parse_args()

    experiment = partial(steepest_slope, resolution=args.resolution)
    grid = {"soil": args.soils, "payload": args.payloads}
    table = strand.sweep(experiment, grid, journal=args.journal)
    print(table)
    args.out.parent.mkdir(parents=True, exist_ok=True)
    plot(table, args.soils, args.payloads, args.out)


if __name__ == "__main__":
    main()

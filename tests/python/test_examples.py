import re
import sys

import numpy as np
from matplotlib.image import imread
from support import LONG, SOURCE, run


def example(name, *options):
    return run(sys.executable, SOURCE / "examples/python" / name, *options).splitlines()


def numbers(line):
    return [float(number) for number in re.findall(r"-?\d+\.?\d*", line)]


def test_the_follower_keeps_to_its_path():
    distance, _, worst = numbers(example("follow_path.py")[-1])
    assert distance >= 59 and worst < 0.5


def test_the_planner_gets_round_the_rocks():
    left, nearest = numbers(example("look_ahead.py")[-1])
    assert left <= 5 and nearest > 2.2, "half the car's width and a rock's radius"


def test_firm_soil_carries_a_steeper_climb_than_snow(tmp_path):
    short = ["--soils", "firm", "snow", "--payloads", "0", "--resolution", "5"]
    lines = example("slope_map.py", "--out", tmp_path / "map.png", *([] if LONG else short))
    slopes = {tuple(line.split()[:2]): numbers(line)[1] for line in lines[1:]}
    assert 40 > slopes["firm", "0"] > slopes["snow", "0"] >= 0
    assert imread(tmp_path / "map.png").std() > 0.1


def test_panda3d_draws_car_ruts_sea_and_a_crate_that_stops_the_car(tmp_path):
    lines = example("panda3d_beach.py", "--picture", tmp_path / "beach.png")
    assert "hits the crate" in lines[0] and 9 < numbers(lines[-1])[0] < 13.4
    picture = imread(tmp_path / "beach.png")[..., :3]
    red, green, blue = np.moveaxis(picture, 2, 0)
    assert ((blue > 1.5 * red) & (blue > 0.4)).mean() > 0.05, "the sea"
    assert ((red > 1.7 * green) & (red > 0.2)).sum() > 300, "the crate"
    assert ((picture.max(axis=2) < 0.3) & (blue >= red)).sum() > 300, "the tyres"
    assert red[350:450, :250].std() > 0.02 > 10 * red[-40:, -200:].std(), "ruts in smooth sand"

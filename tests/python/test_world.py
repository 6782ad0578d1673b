import json
import math
import re
import threading

import numpy as np
import pytest
import strand
from support import BUILD, CAR, ENV, SAND, SOURCE, run, state

NAN = float("nan")
SCAN = {"kind": "height_scan", "name": "scan", "rows": 3, "columns": 5, "spacing": 1}
IMU = {"kind": "imu", "noise": 0.1}


def slope(rise=0.1):
    """It rises to the north, and is not square."""
    heights = np.tile(rise * np.arange(-20, 21)[:, np.newaxis], 61)
    return {**SAND, "ground": {"soil": "firm", "heightmap": {"heights": heights, "spacing": 1}}}


def test_python_the_pipe_c_and_the_program_give_the_same_bits(world, tmp_path):
    names = ["car.x", "car.y", "car.qz", "car.engine_rpm", "car.wheel3.sinkage"]
    lua = tmp_path / "sand.lua"
    lua.write_text('return {ground = {soil = "dune"}, vehicles = {{preset = "hmmwv"}}}')
    inputs = [
        {"car.throttle": 0.3 + 0.007 * i, "car.steering": math.sin(i / 9), "car.brake": 0}
        for i in range(60)
    ]
    expected = []
    for each in inputs:
        world.set(each)
        world.step(10)
        expected.append(world.read(names).tolist())
    assert expected[-1][0] > 0.5

    program = [BUILD / "strand", "run", lua, "--quiet", "--channels", ",".join(names)]
    lines = "".join(json.dumps({"steps": 10, "set": each}) + "\n" for each in inputs)
    answers = run(*program, "--pipe", "--record-inputs", tmp_path / "log.csv", input=lines)
    assert [[json.loads(a)[name] for name in names] for a in answers.splitlines()] == expected

    replay = ["--set", f"vehicles.1.inputs={tmp_path / 'log.csv'}", "--duration", "1.2"]
    rows = run(*program, *replay, "--csv", "-", "--rate", "50").splitlines()[2:]
    assert [[float(cell) for cell in row.split(",")[1:]] for row in rows] == expected

    host, library = tmp_path / "host", BUILD / "lib"
    flags = [f"-I{SOURCE / 'include'}", f"-L{library}", f"-Wl,-rpath,{library}", "-lstrand"]
    run(ENV / "build/bin/gcc", SOURCE / "tests/python/host.c", *flags, "-o", host)
    lines = "".join(f"{each['car.throttle']!r} {each['car.steering']!r}\n" for each in inputs)
    rows = run(host, lua, *names, input=lines).splitlines()
    assert [[float(cell) for cell in row.split()] for row in rows] == expected


def test_a_recording_is_the_programs_csv():
    names = ["car.x", "car.wheel0.slip"]
    options = ["--duration", "0.5", "--rate", "30", "--channels", ",".join(names)]
    rows = run(BUILD / "strand", "run", "slalom", "--set", "pace=5", "--csv", "-", *options)
    with strand.World("slalom", {"pace": 5}) as world:
        recorded = world.record(names, 0.5, rate=30)
    assert np.array_equal(recorded, np.loadtxt(rows.splitlines()[1:], delimiter=",")[:, 1:])


def test_overrides_keep_their_types_and_texts():
    name = 'a "b" \\ \n é}'
    scenes = [{"name": "only", "cause": name}]
    overrides = {"vehicles.1.position": np.array([3.0, 4.0]), "scenes": scenes, "ground": None}
    with strand.World(SAND, overrides) as world:
        world.step()
        assert world.read(["car.x", "car.y"]) == pytest.approx([3, 4], abs=1e-3)
        assert (world.events()[0].cause, world.terrain.ruts()) == (name, {})


def test_a_scenario_runs_to_its_end_with_events_and_expectations():
    scenes = [{"name": "late", "when": {"after": [0.1]}, "actions": [{"finish": []}]}]
    expect = [{"always": {"above": ["car.x", 5]}}]
    with strand.World({**SAND, "scenes": scenes, "expect": expect}) as world:
        world.run()
        (start,) = (event for event in world.events() if event.type == "scene_start")
        assert world.ended and (start.name, start.time) == ("late", pytest.approx(0.1, abs=0.003))
        assert world.events() == []
        with pytest.raises(strand.RunError, match=r"car\.x"):
            world.check_expectations()


def test_an_array_is_the_ground_for_heights_scans_and_rays():
    scenario = {**slope(), "sensors": [SCAN]}
    with strand.World(scenario) as world:
        base = world.terrain.heightmap()
        assert (base.x, base.y, base.spacing) == (-30, -20, 1)
        assert np.allclose(base.heights, scenario["ground"]["heightmap"]["heights"])
        assert np.allclose(world.terrain.heights(5, 5, 2, (2, 3)), [[0.5] * 3, [0.7] * 3])
        world.reset(position=(3, 2), heading_deg=90)
        assert np.allclose(np.diff(world.scan("scan")), np.full((3, 4), 0.1), atol=2e-3)
        hits = world.terrain.cast_rays((10, 10, 6), [(0, 0, -2), (0, 0, 1)], 20)
        assert hits.distance == pytest.approx([5, 20], abs=1e-3)
        assert hits.normal[0] == pytest.approx(
            np.array([0, -0.1, 1]) / math.hypot(0.1, 1), abs=1e-3
        )
        assert hits.target.tolist() == [strand.Target.GROUND, strand.Target.NONE]


def test_ruts_are_the_difference_that_wheels_make(world):
    world["car.throttle"] = 1
    world.run(1)
    ruts = world.terrain.ruts()
    assert world.terrain.rut_changes().tiles.keys() == ruts.keys()
    assert world.terrain.rut_changes().tiles == {}
    tile = min(ruts.values(), key=lambda tile: tile.heights.min())
    assert tile.heights.min() < -0.01
    assert np.allclose(
        world.terrain.heights(tile.x, tile.y, tile.spacing, (16, 16)), tile.heights, atol=1e-5
    )
    world.reset()
    assert world.terrain.rut_changes().afresh


def test_a_save_goes_on_bit_for_bit_here_and_in_a_twin_but_not_on_other_ground(tmp_path):
    with strand.World(slope()) as world, strand.World(slope()) as twin:
        world.reset(soil="snow", speed=3)
        world["car.throttle"] = 0.6
        world.step(100)
        save = world.save()
        save.write(tmp_path / "é.save")
        world.step(100)
        expected = state(world)
        for other, source in [(world, save), (twin, strand.Save.read(tmp_path / "é.save"))]:
            other.restore(source)
            other.step(100)
            assert state(other) == expected
    with strand.World(slope(0.05)) as other, pytest.raises(strand.InputError):
        other.restore(save)


def test_a_reset_gives_the_pose_speed_soil_and_seed_whatever_came_before():
    def episode(soil="snow", seed=1):
        world.reset(position=(7, -3), heading_deg=90, speed=4, soil=soil, seed=seed)
        start = world.read(["time", "car.x", "car.y", "car.yaw", "car.speed"])
        assert start == pytest.approx([0, 7, -3, math.pi / 2, 4], abs=1e-2)
        world["car.throttle"] = 0.5
        world.step(200)
        return state(world), world["car.wheel0.sinkage"], world["imu.ax"]

    with strand.World({**SAND, "sensors": [IMU]}) as world:
        first, firm, reseeded = episode(), episode({"preset": "firm"}), episode(seed=2)
        assert episode() == first
    assert firm[1] < first[1] == reseeded[1] and reseeded[2] != first[2]


def test_stepping_lets_other_threads_run(world):
    """Only a thread that runs during the call can see a time between its two ends."""
    pointer, seen = world._handle.world, set()
    stepping = threading.Thread(target=world.step, args=(999,))
    stepping.start()
    while stepping.is_alive():
        seen.add(strand._library.lib.world_time(pointer))
    assert any(0 < time < world.time for time in seen)


def test_a_picture_shows_the_world_as_it_is(world):
    before = state(world)
    day = world.picture(96, 64, camera="side", quality="low")
    assert (day.shape, day.dtype, state(world)) == ((64, 96, 3), np.uint8, before)
    sky, sand = day[0].mean(axis=0), day[-1].mean(axis=0)
    assert sky[2] > sky[0] and sand[0] > sand[2]
    world["sky.time_of_day"] = 1
    assert world.picture(96, 64, camera="side", quality="low").mean() < day.mean() / 2


BAD_CALLS = {
    'the nearest is "car.throttle"': lambda w: w.set({"car.brake": 0.5, "car.throtle": 1}),
    "car.throttle: is nan": lambda w: w.set({"car.brake": 0.5, "car.throttle": NAN}),
    "car.throttle: is 7.0": lambda w: w.set({"car.throttle": 7}),
    "car.throttle: is 'full'": lambda w: w.set({"car.throttle": "full"}),
    "car.steering: is array": lambda w: w.set({"car.steering": np.zeros(2)}),
    "car.selector: is 1.5": lambda w: w.set({"car.selector": 1.5}),
    "car.x: is measured": lambda w: w.set({"car.x": 1}),
    "channel: is 3": lambda w: w[3],
    "channels: is 'car.x'": lambda w: w.read("car.x"),
    "steps: is 1.5": lambda w: w.step(1.5),
    "steps: is -1": lambda w: w.step(-1),
    "seconds: is nan": lambda w: w.run(NAN),
    "seconds: must be given": lambda w: w.run(),
    "rate: is 0": lambda w: w.record(["car.x"], 1, rate=0),
    "car.nothing": lambda w: w.record(["car.nothing"], 1),
    "position: has the shape (4,)": lambda w: w.reset(position=(1, 2, 3, 4)),
    "position[1]: is nan": lambda w: w.reset(position=(1, NAN)),
    "speed": lambda w: w.reset(soil="snow", speed=1000),
    'soil.kpi: unknown key; did you mean "kphi"': lambda w: w.reset(soil={"kpi": 1}),
    "soil.preset: is 'mud'": lambda w: w.reset(soil="mud"),
    "seed: is 4294967296": lambda w: w.reset(seed=2**32),
    "vehicle: is 'van'": lambda w: w.reset(vehicle="van", speed=1),
    "save: is None": lambda w: w.restore(None),
    "sensor: is 'car'": lambda w: w.scan("car"),
    "origins: has the shape (2, 2)": lambda w: w.terrain.cast_rays(np.eye(2), (0, 0, 1)),
    "there are 3, 2, 1": lambda w: w.terrain.cast_rays(np.eye(3), np.ones((2, 3))),
    "shape: is 0": lambda w: w.terrain.heights(0, 0, 1, (0, 4)),
    "obstacle.colour: unknown key": lambda w: w.bodies.add_obstacle("box", colour=1),
    "camera: is 'top'": lambda w: w.picture(camera="top"),
    "width: is 3": lambda w: w.picture(3),
}


def test_bad_input_is_named_and_changes_nothing(world):
    world.set({"car.throttle": 0.4, "car.selector": "2"})
    world.step(50)
    save = world.save()
    world.step(50)
    expected = state(world)
    world.restore(save)
    for message, misuse in BAD_CALLS.items():
        with pytest.raises(strand.InputError, match=re.escape(message)):
            misuse(world)
    world.step(50)
    assert state(world) == expected


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        ({"ground": {"soyl": "dune"}}, 'ground.soyl: unknown key; did you mean "soil"'),
        ({"vehicles": [{**CAR, "speed": NAN}]}, "vehicles[1].speed: is nan"),
        ({"vehicles": [{**CAR, "speed": "fast"}]}, "speed"),
        ({"sea": {1, 2}}, "sea: is {1, 2}"),
        ({"ground": {"heightmap": np.zeros(9)}}, "heights: has the shape (9,)"),
        ({"ground": {"heightmap": np.array([[0, 0], [NAN, 0]])}}, "heights[1, 0]: is nan"),
        ({"ground": {"heightmap": {"heights": np.eye(3), "rows": 4}}}, "is given 9 heights"),
        ("nowhere.lua", "nowhere.lua"),
        (7, "scenario: is 7"),
    ],
)
def test_a_bad_scenario_is_named(scenario, message):
    with pytest.raises(strand.InputError, match=re.escape(message)):
        strand.World(scenario)


def test_a_closed_world_raises(world):
    cycle = [lambda: world.set({"car.brake": 0.5}), lambda: world.read(("car.x",))]
    for use in cycle:
        use()
    save = world.save()
    world.close()
    world.close()
    uses = [world.step, world.save, world.reset, world.events, world.channels, world.picture]
    uses += [world.terrain.ruts, world.terrain.heightmap, world.bodies.names, world.__enter__]
    uses += [lambda: world["car.x"], lambda: world.time, lambda: world.restore(save)]
    for use in uses + cycle:
        with pytest.raises(strand.ClosedError):
            use()


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (SOURCE / "docs/python.md").read_text(), re.DOTALL)
    assert blocks
    names = {"__name__": "manual"}
    for block in blocks:
        exec(block, names)

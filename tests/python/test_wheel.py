"""The short form packs the HMMWV alone and borrows this environment's NumPy; the long one packs all
that `make wheel` does, and installs it into a new environment that has only its dependencies."""

import os
import shutil
import sys

import strand
from support import BUILD, ENV, LONG, SOURCE, run

DRIVE = """
import numpy, strand, sys
with strand.World("slalom") as world:
    world.run(1)
    print(repr(world["car.x"]))
    assert sum(len(mesh.triangles) for mesh in world.bodies.meshes("car")) > 10_000
for preset in sys.argv[1:]:
    with strand.World({"vehicles": [{"preset": preset}]}) as world:
        world.step(20)
        print(repr(world["car.z"]), sum(len(world.bodies.meshes(b)) for b in world.bodies.names()))
strand._picture._function("open")
print(strand.__file__, open("/proc/self/maps").read())
"""


def all_presets():
    lines = run(BUILD / "strand", "vehicles").split("\n\n")[0].splitlines()[1:]
    return [line.split()[0] for line in lines]


def fresh_environment(folder):
    if LONG:
        conda = next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])))
        channel = ["--override-channels", "--channel", "conda-forge"]
        packages = ["python=3.10", "pip", "numpy", "cloudpickle", "tqdm"]
        run(conda, "create", "--yes", "--quiet", "--prefix", folder, *channel, *packages)
    else:
        run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", folder)
    return folder / "bin/python"


def test_the_wheel_installs_and_runs_outside_the_checkout(tmp_path):
    folders = ["--cmake", ENV / "build/bin/cmake", "--build", BUILD, "--out", tmp_path]
    short = [] if LONG else ["--only", "hmmwv", "--compression", "0"]
    run(sys.executable, SOURCE / "integrations/python/build_wheel.py", *folders, *short)
    (wheel,) = tmp_path.glob(f"strand-{strand.__version__}-*.whl")
    python = fresh_environment(tmp_path / "fresh")
    bare = {"env": {"HOME": os.fspath(tmp_path)}, "cwd": tmp_path}
    run(python, "-m", "pip", "install", "--no-index", "--no-compile", wheel, **bare)

    presets = all_presets() if LONG else ["hmmwv"]
    found = run(python, "-c", DRIVE, *presets, **bare).splitlines()
    count = 1 + len(presets)
    assert found[:count] == run(sys.executable, "-c", DRIVE, *presets).splitlines()[:count]
    ours = [line for line in found[count:] if "strand/__init__" in line or "/libChrono" in line]
    ours += [line for line in found[count:] if "/libstrand" in line]
    assert len(ours) > 3 and all(str(tmp_path / "fresh") in line for line in ours)
    assert any("libstrcxx" in line for line in found), "its own C++ library, beside NumPy's"
    assert not [line for line in found if str(ENV / "build") in line or str(BUILD) in line]
    shutil.rmtree(tmp_path)

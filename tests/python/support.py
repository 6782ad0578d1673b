import os
import subprocess
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["STRAND_PREFIX"])
ENV = Path(os.environ["STRAND_ENV"])
LONG = bool(os.environ.get("STRAND_TEST_LONG"))
CAR = {"name": "car", "preset": "hmmwv"}
SAND = {"ground": {"soil": "dune"}, "vehicles": [CAR]}


def run(*command, **options):
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, f"{words}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
    return done.stdout


def state(world):
    """Every channel but the wall clock's, as bytes."""
    return world.read(n for n in world.channels() if not n.startswith("world.")).tobytes()

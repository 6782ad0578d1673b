"""Off-road vehicles on deformable soil and in the sea, on Project Chrono.

with strand.World({"ground": {"soil": "dune"}, "vehicles": [{"preset": "hmmwv"}]}) as world:
    world["car.throttle"] = 0.5
    world.run(3)
    print(world["car.x"])
"""

from ._library import decode as _decode
from ._library import lib as _lib
from ._library import share_path
from .bodies import Bodies
from .errors import ClosedError, InputError, RunError, StrandError, WriteError
from .records import Channel, Event, Grid, Hits, Mesh, Pose, Target
from .save import Save
from .sweeps import sweep
from .table import Table
from .terrain import RutChanges, Terrain
from .world import World

__version__ = _decode(_lib.version())
__all__ = [
    "Bodies",
    "Channel",
    "ClosedError",
    "Event",
    "Grid",
    "Hits",
    "InputError",
    "Mesh",
    "Pose",
    "RunError",
    "RutChanges",
    "Save",
    "StrandError",
    "Table",
    "Target",
    "Terrain",
    "World",
    "WriteError",
    "share_path",
    "sweep",
]

"""`robot` and `map` for a script that imports them, so that an editor knows their names.

Such a script also runs on its own, under `python my_robot.py` or a debugger.
"""

from labrider.formats import PathLike, load_mission
from labrider.formats.bundled import DEFAULT
from labrider.interfaces import Map, Robot
from labrider.standalone import Standalone

__all__ = ["map", "robot", "use_mission"]

_run = Standalone(load_mission(DEFAULT))
robot: Robot = _run.robot
map: Map = _run.map


def use_mission(mission: PathLike) -> None:
    """Start afresh on a mission file or a bundled name. The `labrider` command ignores this."""
    _run.begin(load_mission(mission))

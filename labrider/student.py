"""`robot` and `map` for a script that imports them, so that an editor knows their names.

Such a script also runs on its own, under `python my_robot.py` or a debugger, and in a notebook.
"""

import sys

from labrider.formats import PathLike, load_mission
from labrider.formats.bundled import DEFAULT
from labrider.interfaces import Map, Robot
from labrider.record.script import Script
from labrider.standalone import ScriptRun, Standalone, running_script

__all__ = ["map", "robot", "use_mission"]


def _start() -> Standalone:
    mission, ipython = load_mission(DEFAULT), sys.modules.get("IPython")
    if shell := ipython and ipython.get_ipython():
        from labrider.notebook import NotebookRun

        return NotebookRun(mission, shell)
    file = running_script()
    return ScriptRun(mission, file) if file else Standalone(mission, Script("your code"))


_run = _start()
robot: Robot = _run.robot
map: Map = _run.map


def use_mission(mission: PathLike) -> None:
    """Start again on a mission file or a bundled name. The `labrider` command ignores this."""
    _run.begin(load_mission(mission))

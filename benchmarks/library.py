"""Times each library call at three sizes, on the missions of commands.py.

    pip install -e ".[fast]"
    python benchmarks/library.py

A cell has the best of three calls in milliseconds, with numba loaded and then without it.
"""

import os
import tempfile
import timeit
from pathlib import Path

from commands import SIZES
from matplotlib.figure import Figure

import labrider
from labrider.formats.generated_mission import generated_mission_to_yaml
from labrider.formats.world_file import world_to_yaml
from labrider.generator import hospital_mission
from labrider.planning import engine

CALLS = [
    "load_world('world.yaml')",
    "load_mission('mission.yaml')",
    "Grid(walls)",
    "find_path(grid, start, goal)",
    "find_path(walls, start, goal, diagonal=True)",
    "flood_fill(grid, goal)",
    "DistanceField(grid, goal)",
    "field.update(blocked=[middle]), field.update(freed=[middle])",
    "run(mission)",
    "result.record.track(0)",
    "result.save('run.json')",
    "load_run('run.json')",
    "result.plot(Figure().subplots())",
]


def column(size):
    mission = hospital_mission(71, tuple(map(int, size.split("x"))), True, 5, 5)
    Path("world.yaml").write_text(world_to_yaml(mission.world))
    Path("mission.yaml").write_text(generated_mission_to_yaml(mission))
    engine.mode = "always"
    names = {name: getattr(labrider, name) for name in labrider.__all__}
    names |= {"mission": mission, "walls": mission.walls, "grid": mission.grid, "Figure": Figure}
    names |= {"start": mission.start, "goal": mission.requests[0].to.tile}
    path = labrider.find_path(mission.grid, names["start"], names["goal"]).path
    names |= {"field": labrider.DistanceField(mission.grid, names["goal"])}
    names |= {"middle": path[len(path) // 2]}
    names["result"] = labrider.run(mission)

    def milliseconds(call, mode):
        engine.mode = mode
        best = 1000 * min(timeit.repeat(call, number=1, repeat=3, globals=names))
        return f"{best:,.0f}" if best >= 10 else f"{best:.2g}"

    return [f"{milliseconds(call, 'always')} / {milliseconds(call, 'never')}" for call in CALLS]


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        print(f"| Call | {' | '.join(SIZES)} |\n|---|--:|--:|--:|")
        for call, *cells in zip(CALLS, *map(column, SIZES), strict=True):
            print(f"| `{call}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()

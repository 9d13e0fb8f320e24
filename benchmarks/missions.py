"""Times runs: start-up, the robot's API, and a ten-stop round of a real hospital.

    pip install -e ".[bench]"
    python benchmarks/missions.py --maps FOLDER

FOLDER holds `ros/aws_hospital/hospital.yaml`. Each figure is the best of several turns.
"""

import argparse
import compileall
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from minigrid.envs import EmptyEnv
from scipy.sparse import coo_array, csgraph

import labrider
from labrider.model import Mission, World
from labrider.planning import engine

ROOT = Path(__file__).parents[1]
compileall.compile_dir(ROOT / "labrider", quiet=2)  # as an installed copy is
PYTHON, LABRIDER = [sys.executable], [sys.executable, "-m", "labrider"]


def best_of(rounds, *jobs, clock=time.process_time):
    """The jobs take turns, so that a busy machine slows them alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            began = clock()
            job()
            best[index] = min(best[index], clock() - began)
    return best


def command(*words):
    return lambda: subprocess.run(words, check=True, capture_output=True)


def start_up():
    numpy, default, script = best_of(
        15,
        command(*PYTHON, "-c", "import numpy"),
        command(*LABRIDER),
        command(*LABRIDER, "-c", ROOT / "examples" / "lesson.py"),
        clock=time.perf_counter,
    )
    for name, took, target in (
        ("default mission", default, 2.5),
        ("student's script", script, 3.5),
    ):
        ratio = f"{took / numpy:.2f}x the time of `import numpy` ({took * 1000:.0f} ms)"
        yield f"{name}, start to exit", ratio, f"at most {target}x"


def actions(count=20_000):
    def laps(robot, map):
        began = time.process_time()
        for _ in range(count // 4):
            robot.move_forward()
            robot.turn_left()
            robot.turn_right()
            robot.move_forward()
        driving.append(time.process_time() - began)

    driving = []
    corridor = Mission.in_world(World(("." * (count // 2 + 1),)), (0, 0), [(count // 2, 0)])
    minigrid = EmptyEnv(size=12, max_steps=10**9)
    minigrid.reset(seed=0)

    def ours():
        assert labrider.run(corridor, laps).outcome == "completed"

    def theirs():
        for action in islice(cycle((2, 0, 1, 2, 0, 0)), count // 10):
            minigrid.step(action)

    tenth = best_of(9, ours, theirs)[1]
    took = min(driving)  # the actions alone, without working out `best_time`
    rate = f"{10 * tenth / took:.1f}x the rate of Minigrid's `step` ({count / took:,.0f} a second)"
    yield "recorded actions", rate, "at least 8x"


def reads():
    def sweep(values):
        for _ in range(500):
            for x in range(12):
                for y in range(10):
                    values[x, y]

    def controller(robot, map):
        values, array = map.value, np.zeros((12, 10))
        times.extend(best_of(7, lambda: sweep(values), lambda: sweep(array)))

    times = []
    labrider.run("clinic", controller)
    yield "a `map.value` read", f"{times[0] / times[1]:.2f}x the time of numpy's", "at most 3x"


def tile_graph(walls):
    index = np.arange(walls.size).reshape(walls.shape)
    across, up = ~walls[1:] & ~walls[:-1], ~walls[:, 1:] & ~walls[:, :-1]
    ones = np.r_[index[1:][across], index[:, 1:][up]]
    others = np.r_[index[:-1][across], index[:, :-1][up]]
    edges = np.r_[ones, others], np.r_[others, ones]
    return coo_array((np.ones(len(edges[0])), edges), (walls.size, walls.size)).tocsr()


def hospital(maps, folder):
    world = (maps / "ros" / "aws_hospital" / "hospital.yaml").resolve()
    stops = (ROOT / "tests" / "missions" / "hospital-round.yaml").read_text()
    (file := folder / "round.yaml").write_text(f"world: {world}\n{stops}")
    mission, engine.mode = labrider.load_mission(file), "always"
    graph = tile_graph(mission.world.walls)
    source = np.ravel_multi_index(mission.start, mission.world.walls.shape)
    for name in ("flood", "fastest"):
        took, dijkstra = best_of(
            4,
            lambda name=name: labrider.run(file, name),
            lambda: csgraph.dijkstra(graph, indices=source),
        )
        ratio = f"{took / dijkstra:.1f} scipy Dijkstras ({took:.2f} s)"
        yield f"hospital round, `{name}`", ratio, "at most 30"
        # Asked through a small process, as a child starts out with its parent's peak.
        peak = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], stdout=s.DEVNULL)\n"
        peak += "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
        run = [*LABRIDER, "run", file, "-c", name, "--out", folder / "run.json"]
        megabytes = int(command(*PYTHON, "-c", peak, *run)().stdout) / 1000
        sizes = f"{megabytes:.0f} MB, {(folder / 'run.json').stat().st_size / 1e6:.2f} MB"
        yield f"its peak memory and record, `{name}`", sizes, "under 500 MB, 5 MB"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--maps", type=Path, required=True, metavar="FOLDER")
    maps = parser.parse_args().maps
    print("| Job | Measured | Target |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for rows in (start_up(), actions(), reads(), hospital(maps, Path(folder))):
            for row in rows:
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()

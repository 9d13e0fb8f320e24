"""Controllers from outside: the micromouse host's commands a second, and Gymnasium's steps.

python benchmarks/outside.py
"""

import json
import os
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import gymnasium
import minigrid  # noqa: F401 - it registers its environments
import numpy as np

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from mazes import as_drawing, random_maze  # noqa: E402

COMMANDS, STEPS, ROUNDS = 100_000, 20_000, 3
# It never repeats itself, so that the host's limit on commands is what ends it.
RANDOM_MOUSE = """
import random, sys
commands = ["wallFront", "wallLeft", "wallRight", "moveForward", "turnLeft", "turnRight"]
for command in random.Random(0).choices(commands, k=200_000):
    sys.stdout.write(command + "\\n")
    sys.stdout.flush()
    sys.stdin.readline()
"""


def cpu_seconds(*words):
    """Of the whole command: start-up, the host and the mouse."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "labrider", "mouse", "--json", *map(str, words)]
    done = subprocess.run(command, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return sum(after[:2]) - sum(before[:2]), json.loads(done.stdout)["mazes"]


def mouse(folder):
    for seed in range(100):
        (folder / f"{seed}.txt").write_text(as_drawing(random_maze(seed, 16, 16)))
    began = time.perf_counter()
    cpu, mazes = cpu_seconds(folder)
    solved, wall = sum(maze["solved"] for maze in mazes), time.perf_counter() - began
    print(f"built-in mouse: {solved} of 100 mazes in {wall:.1f} s ({cpu:.1f} s of CPU)")

    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    program = shlex.join([sys.executable, "-S", "-c", RANDOM_MOUSE])
    words = folder / "0.txt", "--run", program, "--max-commands", COMMANDS
    cpu, [maze] = min((cpu_seconds(*words) for _ in range(ROUNDS)), key=lambda done: done[0])
    os.sched_setaffinity(0, cores)
    assert "--max-commands" in maze["message"], maze
    rate = COMMANDS / cpu
    print(f"mms host and mouse on one core: {rate:,.0f} commands/s, {rate / 20_000:.1f}x 20,000")


def steps_a_second(name, **options):
    env = gymnasium.make(name, max_episode_steps=256, **options)
    actions = np.random.default_rng(0).integers(env.action_space.n, size=STEPS)
    env.reset(seed=0)
    began = time.process_time()
    for action in actions:
        if any(env.step(action)[2:4]):
            env.reset()
    return STEPS / (time.process_time() - began)


def gym():
    cases = [{"mission": name} for name in ("clinic", "practice", "doors", "visitors")]
    cases.append({"mission": "clinic", "view": 3})  # as large as Minigrid's view
    peer = max(steps_a_second("MiniGrid-Empty-8x8-v0") for _ in range(ROUNDS))
    print(f"MiniGrid-Empty-8x8: {peer:,.0f} steps/s")
    for case in cases:
        rate = max(steps_a_second("labrider.gym:LabRider-v0", **case) for _ in range(ROUNDS))
        print(f"{case}: {rate:,.0f} steps/s, {rate / peer:.1f}x Minigrid")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        mouse(Path(scratch))
    gym()

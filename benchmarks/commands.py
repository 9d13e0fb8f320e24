"""Times every command and output format from start to exit, at three sizes.

    pip install -e ".[fast]"
    python benchmarks/commands.py

The missions are generated hospitals with doors, closures and people. A cell has the seconds with
numba installed, then without it if a run loads it, then the peak memory. A time under a second is
the best of two.
"""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

import labrider

SIZES = ("12x10", "250x200", "800x625")
DAYS = {  # a day for each column, on floors of its own size
    "12x10": "--robots 2 --size 20x12 --requests 50",
    "250x200": "--robots 4 --floors 3 --size 60x40 --requests 300",
    "800x625": "--robots 10 --floors 3 --size 120x80 --requests 1000",
}
ROOT = Path(__file__).parents[1]
EXERCISES = ("lesson", "astar", "search", "explore", "dispatch")
NUMBA_MB = 100  # no run that loads numba is smaller
PLAN = "plan world.yaml --from A --to B"
ON_EVERY_SIZE = [
    "new mission fresh.yaml --size {size} --doors --closures --people",
    "run mission.yaml",
    "run mission.yaml -c fastest",
    "run unknown.yaml",
    "run day.yaml --out day.json",
    "replay day.json --out out.png",
    "replay day.json --out out.html",
    "run mission.yaml --out run.json",
    "replay run.json",
    *(f"replay run.json --out out.{kind}" for kind in ("csv", "html", "png", "svg", "pdf", "gif")),
    "replay run.json --legs --out out.png",
    PLAN,
    f"{PLAN} --algorithm all",
    *(f"{PLAN} --out out.{kind}" for kind in ("json", "html", "png", "svg", "pdf", "gif")),
    "import plan.png --resolution 1 --out fresh.yaml",
]
IN_THE_CLASSROOM = [
    "list",
    "run -c lesson.py",
    "check lesson lesson.py",
    *(f"check {name} {name}.py" for name in EXERCISES[1:]),
    "run rushes --dispatcher dispatch.py",
    "plan atrium --algorithm search.py",
    "mouse maze.txt",
    "grade lesson.py",
    "grade lesson.py --out out.csv --out out.xml --out out.json --out out.html",
    "grade dispatch.py --exercise dispatch --leaderboard out.html --nicknames out.csv",
    "new course fresh.course",
    "new gradescope fresh.zip",
    "lab --out site",
]


def measure(words, numba="auto"):
    """Seconds and peak megabytes."""
    for file in Path().glob("fresh.*"):
        shutil.rmtree(file) if file.is_dir() else file.unlink()
    command = [sys.executable, "-m", "labrider", *words.split()]
    began = time.perf_counter()
    env = os.environ | {"LABRIDER_NUMBA": numba}
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=env)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, words
    return time.perf_counter() - began, usage.ru_maxrss / 1000


def best(words, numba):
    first = measure(words, numba)
    return min(first, measure(words, numba)) if first[0] < 1 else first


def cell(words):
    seconds, megabytes = best(words, "auto")
    may_use_numba = megabytes > NUMBA_MB and words.startswith("run")
    without = f" / {best(words, 'never')[0]:.2f}" if may_use_numba else ""
    return f"{seconds:.2f}{without} s, {megabytes:.0f} MB"


def column(size):
    for file in Path().glob("*.yaml"):
        file.unlink()
    measure(f"new world world.yaml --seed 71 --size {size} --doors")
    measure(f"new mission mission.yaml --seed 71 --size {size} --doors --closures 5 --people 5")
    measure(f"new mission unknown.yaml --seed 71 --size {size} --unknown")
    measure(f"new mission day.yaml --seed 71 {DAYS[size]}")
    Image.fromarray(~labrider.load_world("world.yaml").walls.T[::-1]).save("plan.png")
    return [cell(words.format(size=size)) for words in ON_EVERY_SIZE]


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        compileall.compile_dir(ROOT / "labrider", quiet=2)  # as an installed copy is
        for name in EXERCISES:
            shutil.copy(ROOT / "courses" / "pathfinding" / name / "solution.py", f"{name}.py")
        wall, row = "+---" * 16 + "+", "|" + " " * 63 + "|"
        Path("maze.txt").write_text("\n".join([wall, *[row, "+   " * 16 + "+"] * 15, row, wall]))
        print(f"| Command | {' | '.join(SIZES)} |\n|---|---|---|---|")
        for words, *cells in zip(ON_EVERY_SIZE, *map(column, SIZES), strict=True):
            print(f"| `{words.replace(PLAN, 'plan')}` | {' | '.join(cells)} |")
        for words in IN_THE_CLASSROOM:
            print(f"| `{words}` | {cell(words)} | | |")


if __name__ == "__main__":
    main()

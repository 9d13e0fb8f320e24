"""Times every command and output format from start to exit, at three sizes.

    pip install -e ".[fast]"
    python benchmarks/commands.py

The missions are generated hospitals with doors, closures and people. A cell has the best of two
runs in seconds with numba, then without it, then the peak memory with numba.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

import labrider

SIZES = ("12x10", "250x200", "800x625")
EXAMPLES = Path(__file__).parents[1] / "examples"
PLAN = "plan world.yaml --from A --to B"
ON_EVERY_SIZE = [
    "new mission fresh.yaml --size {size} --doors --closures --people",
    "run mission.yaml",
    "run mission.yaml -c sensor-free",
    "run mission.yaml -c fastest",
    "run mission.yaml --out run.json",
    "replay run.json",
    *(f"replay run.json --out out.{kind}" for kind in ("csv", "html", "png", "svg", "pdf", "gif")),
    "replay run.json --legs --out out.png",
    PLAN,
    f"{PLAN} --algorithm all",
    *(f"{PLAN} --out out.{kind}" for kind in ("json", "html", "png", "svg", "pdf", "gif")),
    "import plan.png --resolution 0.25 --out imported.yaml",
]
IN_THE_CLASSROOM = [
    "list",
    "run -c lesson.py",
    "check lesson lesson.py",
    "check astar astar.py",
    "grade lesson.py",
    *(f"grade lesson.py --out out.{kind}" for kind in ("csv", "xml", "json", "html")),
    "new gradescope fresh.zip",
    "lab --out site",
]


def measure(words, numba="auto"):
    """Seconds and peak megabytes."""
    for file in Path().glob("fresh.*"):
        file.unlink()
    command = [sys.executable, "-m", "labrider", *words.split()]
    began = time.perf_counter()
    env = os.environ | {"LABRIDER_NUMBA": numba}
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=env)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, words
    return time.perf_counter() - began, usage.ru_maxrss / 1000


def cell(words):
    seconds, megabytes = min(measure(words), measure(words))
    without = min(measure(words, "never"), measure(words, "never"))[0]
    return f"{seconds:.2f} / {without:.2f} s, {megabytes:.0f} MB"


def column(size):
    for file in Path().glob("*.yaml"):
        file.unlink()
    measure(f"new world world.yaml --seed 71 --size {size} --doors")
    measure(f"new mission mission.yaml --seed 71 --size {size} --doors --closures 5 --people 5")
    Image.fromarray(~labrider.load_world("world.yaml").walls.T[::-1]).save("plan.png")
    return [cell(words.format(size=size)) for words in ON_EVERY_SIZE]


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in ("lesson.py", "astar.py"):
            Path(name).write_bytes((EXAMPLES / name).read_bytes())
        print(f"| Command | {' | '.join(SIZES)} |\n|---|---|---|---|")
        for words, *cells in zip(ON_EVERY_SIZE, *map(column, SIZES), strict=True):
            print(f"| `{words.replace(PLAN, 'plan')}` | {' | '.join(cells)} |")
        for words in IN_THE_CLASSROOM:
            print(f"| `{words}` | {cell(words)} | | |")


if __name__ == "__main__":
    main()

"""Times the pictures, in CPU time.

    python benchmarks/pictures.py

Whole commands are timed from start to exit, with bytecode cached as in an installed copy. A PNG
is set against importing matplotlib and saving an empty figure, and a GIF against its own PNG.
"""

import compileall
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from matplotlib.backend_bases import MouseEvent

import labrider
from labrider.planning import engine
from labrider.views.draft import Draft, blank_world
from labrider.views.plots.editor import Editor
from labrider.views.plots.figure import SceneFigure
from labrider.views.plots.sheet import new_figure, styled
from labrider.views.scene.run import RunSceneBuilder

ROOT = Path(__file__).parents[1]
EMPTY_FIGURE = "from matplotlib import pyplot; pyplot.figure().savefig('empty.png')"
COMMANDS = {
    "clinic, 12×10": ["run", "clinic"],
    "the same, by lesson.py": ["run", "clinic", "-c", ROOT / "examples/lesson.py"],
    "night-shift, 12×10": ["run", "night-shift"],
    "a search, 12×10": ["plan", "atrium"],
    "floor-plan, 160×100": ["run", "floor-plan"],
}
REPEATS = 3


def timed(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - began)


def command_seconds(folder, *words):
    """The least of a few tries."""

    def once():
        before = os.times()
        options = {"cwd": folder, "stdout": subprocess.DEVNULL, "check": True}
        subprocess.run([sys.executable, *words], **options)
        return sum(os.times()[2:4]) - sum(before[2:4])

    return min(once() for _ in range(REPEATS))


def commands(folder):
    compileall.compile_dir(Path(labrider.__file__).parent, quiet=1)
    empty = command_seconds(folder, "-c", EMPTY_FIGURE)
    print(f"An empty figure takes {empty:.2f} s.\n")
    print("| Picture | PNG, s | Over empty | GIF, s | Over PNG |\n|---|--:|--:|--:|--:|")
    for name, words in COMMANDS.items():
        png, gif = (
            command_seconds(folder, "-m", "labrider", *words, "--out", file)
            for file in ("a.png", "a.gif")
        )
        print(f"| {name} | {png:.2f} | {png / empty:.2f}x | {gif:.2f} | {gif / png:.2f}x |")


def edits():
    """From a click to the finished picture, in an open room, where searches explore the most."""
    print("\n| An edit on 100×100, without numba | Median ms | Worst ms |\n|---|--:|--:|")
    engine.mode = "never"
    for algorithm, diagonal in ("astar", False), ("dijkstra", False), ("dijkstra", True):
        editor = Editor(new_figure(), Draft(blank_world("Room", 100, 100)), str)
        editor.diagonal = diagonal
        editor.choose_algorithm(algorithm)
        times = [timed(click, editor, (50, y)) for y in range(40, 61)]
        name = algorithm + ", diagonals" * diagonal
        print(f"| {name} | {statistics.median(times):.0f} | {max(times):.0f} |")


def click(editor, tile):
    canvas, point = editor.map.ax.figure.canvas, editor.map.to_screen.transform(tile)
    for name in "button_press_event", "button_release_event":
        canvas.callbacks.process(name, MouseEvent(name, canvas, *point, 1))


def long_run():
    def wander(robot, map):
        for count in range(100_000):
            map.value[1 + count % 9, 1 + count % 7] = count
            robot.wait(0.001)

    def seek(step):
        picture.show(step)
        blitter.redraw()

    record = labrider.run("clinic", wander, actions=200_000).record
    building, scene = (
        timed(lambda: RunSceneBuilder(record).scene()),
        RunSceneBuilder(record).scene(),
    )
    picture = SceneFigure(new_figure(), scene, scene.frames(scene.end))
    blitter = picture.blitter()
    seek(0)
    seeks = [timed(seek, step) for step in random.Random(0).sample(range(scene.end), 40)]
    print(f"\n| A run of {len(record.actions):,} actions | ms |\n|---|--:|")
    print(f"| building its scene | {building:.0f} |")
    print(f"| the worst of 40 seeks in the window, redrawn | {max(seeks):.0f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, styled():
        commands(scratch)
        edits()
        long_run()

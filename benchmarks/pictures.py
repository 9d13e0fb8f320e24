"""Times the pictures, in CPU time.

    python benchmarks/pictures.py

A GIF is compared with matplotlib's usual way of making one: `FuncAnimation` redraws the same
figure for the same frames, and `PillowWriter` saves them. Both times include the encoding.
"""

import random
import statistics
import tempfile
import time
from pathlib import Path

from labrider.views.fold import fold
from labrider.views.frames import run_frames, search_frames
from labrider.views.plots.gif import gif
from labrider.views.plots.run_figures import RunFigure
from labrider.views.plots.search_figure import SearchFigure
from labrider.views.search_scene import fold_search
from matplotlib.animation import FuncAnimation, PillowWriter
from matplotlib.backend_bases import MouseEvent

import labrider
from labrider import views
from labrider.generator import hospital_mission
from labrider.planning import engine
from labrider.planning.comparison import compare
from labrider.views.draft import Draft, blank_world
from labrider.views.plots.editor import Editor
from labrider.views.plots.sheet import new_figure, styled

BASELINE_SHARE = 3  # the usual way is timed on every third frame, to keep this script short


def timed(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - began)


def gif_row(name, make, frames, folder):
    picture = make()
    ours = timed(gif, picture, frames) / len(frames)
    dpi, picture = picture.sheet.figure.dpi, make()
    figure, steps = picture.sheet.figure, [frame.step for frame in frames[::BASELINE_SHARE]]

    def usual():
        FuncAnimation(figure, picture.show, steps).save(folder / "u.gif", PillowWriter(), dpi=dpi)

    theirs = timed(usual) / len(steps)
    print(f"| {name} | {len(frames)} | {ours:.1f} | {theirs:.1f} | {theirs / ours:.1f}x |")


def gifs(runs, folder):
    print("| GIF | Frames | ms a frame | FuncAnimation | Ratio |\n|---|--:|--:|--:|--:|")
    for name, run in runs.items():
        scene = fold(run.record)
        frames = run_frames(scene, scene.last)
        gif_row(name, lambda scene=scene: RunFigure(new_figure(), scene, None), frames, folder)
    world = hospital_mission(1, (50, 50), True).world
    ends = tuple(world.letters.values())[:2]
    routes = compare(world.grid, *ends, ["bidirectional", "astar"], trace=True).routes
    searches = [fold_search(world, *labelled) for labelled in routes.items()]
    frames = search_frames(max(search.last for search in searches))
    gif_row(
        "two searches, 50×50", lambda: SearchFigure(world, searches, ends, True), frames, folder
    )


def stills(runs, folder):
    print("\n| Still | PNG ms | SVG ms | PDF ms |\n|---|--:|--:|--:|")
    for name, run in runs.items():
        times = (timed(run.save, folder / f"run{suffix}") for suffix in views.STILL_FORMATS)
        print(f"| {name} | {' | '.join(f'{each:.0f}' for each in times)} |")


def edits():
    """From a click to the finished picture, in an open room, where searches explore the most."""
    print("\n| An edit on 100×100 | Median ms | Worst ms |\n|---|--:|--:|")
    for mode in "never", "always":
        engine.mode = mode
        for algorithm, diagonal in ("astar", False), ("dijkstra", False), ("dijkstra", True):
            editor = Editor(new_figure(), Draft(blank_world("Room", 100, 100)), str)
            editor.diagonal = diagonal
            editor.choose_algorithm(algorithm)
            times = [timed(click, editor, (50, y)) for y in range(40, 61)]
            name = algorithm + ", diagonals" * diagonal + ", numba" * (mode == "always")
            print(f"| {name} | {statistics.median(times):.0f} | {max(times):.0f} |")
    engine.mode = "auto"


def click(editor, tile):
    site = editor.map.floor.site
    canvas = site.ax.figure.canvas
    for name in "button_press_event", "button_release_event":
        canvas.callbacks.process(name, MouseEvent(name, canvas, *site.to_screen.transform(tile), 1))


def long_run():
    def wander(robot, map):
        for count in range(100_000):
            map.value[1 + count % 9, 1 + count % 7] = count
            robot.wait(0.001)

    record = labrider.run("clinic", wander, actions=200_000).record
    folding, scene = timed(fold, record), fold(record)
    picture = RunFigure(new_figure(), scene, None)
    layers, rng = picture.layers(), random.Random(0)
    layers.redraw(picture.show(0))
    steps = [rng.randrange(scene.last) for _ in range(40)]
    seeks = [timed(lambda step=step: layers.redraw(picture.show(step))) for step in steps]
    print(f"\n| A run of {len(record.actions):,} actions | ms |\n|---|--:|")
    print(f"| folding its scene | {folding:.0f} |")
    print(f"| the worst of 40 seeks in the window, redrawn | {max(seeks):.0f} |")


def main():
    runs = {
        "clinic": labrider.run("clinic"),
        "night-shift": labrider.run("night-shift"),
        "50×50": labrider.run(hospital_mission(1, (50, 50), True, 2, 2)),
        "floor-plan": labrider.run("floor-plan"),
    }
    with tempfile.TemporaryDirectory() as folder, styled():
        runs["clinic"].save(Path(folder, "warm.png"))
        gifs(runs, Path(folder))
        stills(runs, Path(folder))
        edits()
        long_run()


if __name__ == "__main__":
    main()

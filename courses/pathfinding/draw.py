"""Draws the lessons' pictures from the lessons' own code: python courses/pathfinding/draw.py"""

import ast
import io
import re
import sys
import tempfile
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

import labrider
from labrider.exercises.course import load_exercise
from labrider.exercises.kinds.search.runs import SearchRun
from labrider.exercises.tasks import bare_task, own_missions, run_tasks
from labrider.planning import Route
from labrider.record.script import Script
from labrider.runner.guard import in_process
from labrider.views.plots.panel import PanelArtist
from labrider.views.plots.sheet import new_figure, styled
from labrider.views.scene.marks import Label
from labrider.views.scene.run import RunSceneBuilder
from labrider.views.scene.search import search_panel, student_route

COURSE = Path(__file__).parent
PICTURES = {
    "Before you start": "start",
    **{f"Checkpoint {number}": f"checkpoint-{number}" for number in range(1, 7)},
    "Challenge: drive by A*": "drive-by-astar",
}


def scripts(*exercises: str) -> dict[str, str]:
    """The reader's file after each section: the functions so far, and that section's last lines."""
    kept, files = {}, {}
    pages = ((COURSE / name / "lesson.md").read_text(encoding="utf-8") for name in exercises)
    for section in re.split(r"(?m)^##? ", "".join(pages)):
        code = "".join(re.findall(r"```python\n(.*?)```", section, re.DOTALL))
        last_lines = []
        for statement in ast.parse(code).body:
            text = ast.get_source_segment(code, statement)
            if isinstance(statement, ast.FunctionDef | ast.Import):
                kept[getattr(statement, "name", text)] = text
            else:
                last_lines.append(text)
        if code:
            files[section.partition("\n")[0]] = "\n".join([*kept.values(), *last_lines, ""])
    return files


def run_figure(source: str) -> Figure:
    """The end of a run, with tile numbers on the axes and no room spent on a legend."""
    with tempfile.TemporaryDirectory() as folder:
        (script := Path(folder, "my_robot.py")).write_text(source, encoding="utf-8")
        record = labrider.run("clinic", script).record
    builder, (figure, (ax,)) = RunSceneBuilder(record), small_figure(1)
    highest = max(record.values_at().max(), 14)  # one scale of colours, from picture to picture
    panel = builder.panel(0)
    panel.marks = [mark for mark in panel.marks if not isinstance(mark, Label)]
    # The last step would mark an unfinished run as failed.
    PanelArtist(ax, panel, highest).show(builder.steps.last - 1)
    number_tiles(ax)
    return figure


def flood_and_astar() -> Figure:
    world, (figure, axes) = labrider.load_world("atrium"), small_figure(2)
    ends = world.find("A"), world.find("D")
    for ax, name, algorithm in zip(axes, ("A flood", "A*"), ("bfs", "astar"), strict=True):
        route = labrider.find_path(world.grid, *ends, algorithm=algorithm, trace=True)
        PanelArtist(ax, search_panel(world, name, route, ends)).show(route.explored)
        ax.set_axis_off()
        ax.set_title(f"{name} explores {route.explored} cells", pad=4)
    return figure


def slow_floor_figures() -> dict[str, Figure]:
    """Each step's own solution, at work in the hall. The first step prints from the carpets."""
    exercise, steps = load_exercise("search"), list(scripts("search").values())
    carpets, hall = (chosen.mission for chosen in own_missions(exercise)[:2])
    greedy = steps[-1].replace("new_cost + estimate", "estimate")
    names = "start", *(f"checkpoint-{number}" for number in range(1, 5)), "greedy"
    figures, routes = {}, {}
    for name, source in zip(names, [*steps, greedy], strict=True):
        task = bare_task(exercise, carpets if name == "start" else hall)
        run = next(run_tasks(exercise, [task], Script("my_search.py", source), in_process))
        title = f"{run.expanded} cell{'s' * (run.expanded != 1)} expanded"
        title += f", and a route that costs {run.cost}" if run.cost else ""
        figures[name], routes[name] = search_figure(run, {title: run.route()}), run.route()
    fewest, cheapest = routes["checkpoint-2"], routes["checkpoint-4"]
    both = {"The fewest moves": fewest, "The least cost": cheapest}
    titled = {
        f"{name}: {len(route.path) - 1} moves, cost {route.cost:g}": student_route(
            run.world, [], route.path
        )
        for name, route in both.items()
    }
    return figures | {"two-routes": search_figure(run, titled)}


def search_figure(run: SearchRun, routes: dict[str, Route]) -> Figure:
    figure, height = new_figure(), (0.3 + 3.8 * run.world.height / run.world.width) * len(routes)
    figure.set_size_inches(3.9, height)
    room = {"left": 0.01, "right": 0.99, "bottom": 0.01, "top": 1 - 0.28 / height, "hspace": 0.12}
    axes = figure.subplots(len(routes), squeeze=False, gridspec_kw=room).flat
    for ax, (title, route) in zip(axes, routes.items(), strict=True):
        panel = search_panel(run.world, title, route, (run.start, run.goal))
        PanelArtist(ax, panel).show(route.explored)
        ax.set_axis_off()
        ax.set_title(title, pad=4, fontsize=10)
    return figure


def small_figure(maps: int) -> tuple[Figure, list[Axes]]:
    figure = new_figure()
    figure.set_size_inches(3.9, 3.3 * maps)
    room = {"left": 0.06, "right": 0.99, "bottom": 0.07 / maps, "top": 1.02 - 0.03 * maps}
    return figure, list(
        figure.subplots(maps, squeeze=False, gridspec_kw=room | {"hspace": 0.1}).flat
    )


def number_tiles(ax: Axes) -> None:
    for axis, count in ((ax.xaxis, 12), (ax.yaxis, 10)):
        axis.set_ticks([n + 0.5 for n in range(count)], map(str, range(count)))
        axis.set_label_text("")
    ax.tick_params(length=0)


@styled()
def draw(folder: Path) -> None:
    figures = {"astar/images/astar": flood_and_astar()}
    figures |= {f"search/images/{name}": each for name, each in slow_floor_figures().items()}
    for heading, source in scripts("astar", "lesson").items():
        if name := PICTURES.get(heading) or PICTURES.get(heading.partition(":")[0]):
            figures[f"lesson/images/{name}"] = run_figure(source)
    for name, figure in figures.items():
        figure.savefig(full_colour := io.BytesIO(), format="png", dpi=120)
        few_colours = Image.open(full_colour).convert("RGB").quantize()
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        few_colours.save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    draw(Path(sys.argv[1]) if sys.argv[1:] else COURSE)

"""Draws the lessons' pictures from the lessons' own code: python courses/pathfinding/draw.py"""

import ast
import io
import re
import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from PIL import Image

import labrider
from labrider.exercises.course import load_exercise
from labrider.exercises.kinds.driving import figures_of
from labrider.exercises.kinds.search.runs import SearchRun
from labrider.exercises.tasks import bare_task, own_missions, run_tasks
from labrider.model import World, seconds
from labrider.planning import Route
from labrider.record.record import Record
from labrider.record.script import Script
from labrider.runner.guard import in_process
from labrider.views import theme
from labrider.views.plots.panel import PanelArtist
from labrider.views.plots.sheet import new_figure, styled
from labrider.views.scene.ground import map_scene
from labrider.views.scene.marks import Label, Panel
from labrider.views.scene.run import RunSceneBuilder
from labrider.views.scene.search import search_panel, student_route

COURSE = Path(__file__).parent
PICTURES = {
    "Before you start": "start",
    **{f"Checkpoint {number}": f"checkpoint-{number}" for number in range(1, 7)},
    "Challenge: drive by A*": "drive-by-astar",
}


def scripts(*exercises: str) -> dict[str, str]:
    """The reader's file after each section: the functions so far, and the latest last lines."""
    kept, files, last_lines = {}, {}, []
    pages = ((COURSE / name / "lesson.md").read_text(encoding="utf-8") for name in exercises)
    for section in re.split(r"(?m)^##? ", "".join(pages)):
        code = "".join(re.findall(r"```python\n(.*?)```", section, re.DOTALL))
        lines = []
        for statement in ast.parse(code).body:
            text = ast.get_source_segment(code, statement)
            if isinstance(statement, ast.FunctionDef | ast.Import):
                kept[getattr(statement, "name", text)] = text
            else:
                lines.append(text)
        last_lines = lines or last_lines
        if code:
            files[section.partition("\n")[0]] = "\n".join([*kept.values(), *last_lines, ""])
    return files


def explorers() -> list[str]:
    """The starter, and the reader's file after each checkpoint."""
    starter = (COURSE / "explore" / "starter.py").read_text(encoding="utf-8")
    functions = starter.partition("while robot.is_ok():")[0]
    return [starter, *(functions + source for source in scripts("explore").values())]


def record_of(mission: str, source: str, role: str = "controller") -> Record:
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        (script := Path(folder, "my_robot.py")).write_text(source, encoding="utf-8")
        return labrider.run(mission, **{role: script}).record


def run_figure(source: str) -> Figure:
    """The end of a run, with tile numbers on the axes and no room spent on a legend."""
    record = record_of("clinic", source)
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
    ends = run.start, run.goal
    panels = {t: (search_panel(run.world, t, r, ends), r.explored) for t, r in routes.items()}
    return titled_maps(run.world, panels)


def explorer_figures() -> dict[str, Figure]:
    starter, refills, waits, bumps, looks = explorers()
    crash, explored = record_of("unknown", starter), record_of("unknown", refills)
    locked, fastest = record_of("locked-lab", waits), labrider.run("unknown", "fastest").record
    flees, pushes, careful = (record_of("visitors", source) for source in (waits, bumps, looks))

    def last_wait(record: Record) -> int:
        return max(n for n, action in enumerate(record.actions) if action.kind == "wait")

    def figures(record: Record) -> str:
        run = record.summary()
        stops = f", {run['safety_stops']} safety stops" if run["safety_stops"] else ""
        return f"{run['time']:g} s, {run['moves']} moves, {run['turns']} turns{stops}"

    moments = {  # each with a title, a run, and the actions so far or None for its end
        "unknown": [("What it knows at the start", explored, 0)],
        "start": [("Just before the crash", crash, len(crash.actions) - 1)],
        "checkpoint-1": [(figures(explored), explored, None)],
        "checkpoint-2": [("Waiting for the door of the lab, D", locked, last_wait(locked) - 2)],
        "checkpoint-3": [(figures(record), record, None) for record in (flees, pushes)],
        "checkpoint-4": [("Waiting for a visitor", careful, last_wait(careful))],
        "fastest": [(f"fastest: {figures(fastest)}", fastest, None)],
    }
    return {name: moments_figure(shown) for name, shown in moments.items()}


def moments_figure(moments: list[tuple[str, Record, int | None]]) -> Figure:
    panels = {}
    for title, record, actions in moments:
        builder = RunSceneBuilder(record)
        panel, steps = builder.panel(0), builder.steps
        panel.marks = [mark for mark in panel.marks if not isinstance(mark, Label)]
        before_next = actions and steps.after_actions(actions + 1) - 1
        panels[title] = panel, steps.last if before_next is None else before_next
    return titled_maps(record.mission.world, panels)


def fleet_figures() -> dict[str, Figure]:
    names = "start", *(f"checkpoint-{number}" for number in range(1, 6))
    sources = zip(names, scripts("dispatch").values(), strict=True)
    records = {name: record_of("rushes", source, "dispatcher") for name, source in sources}
    records["planner"] = labrider.run("rushes", dispatcher="planner").record
    world = records["planner"].mission.world
    ring = titled_maps(world, {"": (map_scene(world).panels[0], 0)})
    ring.axes[0].set_position((0.04, 0.02, 0.92, 0.96))  # room for the names at the sides
    return {"ring": ring} | {name: morning_figure(record) for name, record in records.items()}


def morning_figure(record: Record) -> Figure:
    """What each robot did, above each request's turnaround. All mornings share their scales."""
    figure, run = new_figure(), figures_of(record)
    figure.set_size_inches(3.9, 3.4)
    room = {"left": 0.16, "right": 0.98, "bottom": 0.13, "top": 0.84, "hspace": 0.08}
    robots, requests = figure.subplots(2, sharex=True, height_ratios=(1, 2.4), gridspec_kw=room)
    for robot in range(3):
        for span in record.activities(robot):
            began, ended = seconds(span.began) / 60, seconds(span.ended) / 60
            colour = theme.ACTIVITIES[span.activity]
            robots.barh(f"Robot {robot + 1}", ended - began, left=began, color=colour, lw=0)
    words = {"driving": "driving", "traffic": "held up", "serving": "at stops"}
    words |= {"charging": "charging", "idle": "idle"}
    keys = [Patch(color=theme.ACTIVITIES[activity], label=w) for activity, w in words.items()]
    small = {"frameon": False, "fontsize": 8, "handlelength": 1, "handletextpad": 0.3}
    small |= {"columnspacing": 0.9}
    robots.legend(handles=keys, ncols=5, loc="lower center", bbox_to_anchor=(0.45, 0.92), **small)
    robots.invert_yaxis()
    robots.tick_params(length=0)
    robots.spines[:].set_visible(False)

    done = [request for request in record.requests if request.delivered]
    for label, marker, colour, chosen in (
        ("on time", "o", theme.ACTIVITIES["driving"], [r for r in done if not r.lateness]),
        ("late", "X", theme.ACTIVITIES["traffic"], [r for r in done if r.lateness]),
    ):
        ready, took = (
            [seconds(r.ready) / 60 for r in chosen],
            [seconds(r.delivered - r.ready) for r in chosen],
        )
        requests.scatter(
            ready, took, 16 if marker == "o" else 34, colour, marker=marker, lw=0, label=label
        )
    if never := [seconds(r.ready) / 60 for r in record.requests if not r.delivered]:
        requests.scatter(
            never, [620] * len(never), 14, theme.FAINT_INK, marker="^", lw=0, label="never"
        )
    requests.legend(ncols=3, loc="upper center", borderaxespad=0, **small)
    requests.set(
        xlim=(0, 45),
        ylim=(0, 780),
        xlabel="minutes: when each request was ready",
        ylabel="turnaround (s)",
    )
    requests.spines[["top", "right"]].set_visible(False)
    title = f"Turnaround {run['turnaround']:.0f} s, lateness {run['lateness']:,.0f} s"
    figure.suptitle(f"{len(done)} of {run['deliveries']} delivered" if never else title, size=10)
    return figure


def titled_maps(world: World, panels: dict[str, tuple[Panel, float]]) -> Figure:
    """Each panel at its moment, one above the other."""
    figure, height = new_figure(), (0.3 + 3.8 * world.height / world.width) * len(panels)
    figure.set_size_inches(3.9, height)
    room = {"left": 0.01, "right": 0.99, "bottom": 0.01, "top": 1 - 0.28 / height, "hspace": 0.12}
    axes = figure.subplots(len(panels), squeeze=False, gridspec_kw=room).flat
    for ax, (title, (panel, moment)) in zip(axes, panels.items(), strict=True):
        PanelArtist(ax, panel, 24).show(moment)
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
    drawers = {"search": slow_floor_figures, "explore": explorer_figures, "dispatch": fleet_figures}
    for exercise, drawer in drawers.items():
        figures |= {f"{exercise}/images/{name}": each for name, each in drawer().items()}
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

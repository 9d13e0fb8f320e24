"""Draws the lesson's pictures from the lesson's own code: python docs/images/lesson/draw.py"""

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
from labrider.views.plots.panel import PanelArtist
from labrider.views.plots.sheet import new_figure, styled
from labrider.views.scene.marks import Label
from labrider.views.scene.run import RunSceneBuilder
from labrider.views.scene.search import search_panel

LESSON = Path(__file__).parents[2] / "lesson.md"
PICTURES = {
    "Before you start": "start",
    **{f"Checkpoint {number}": f"checkpoint-{number}" for number in range(1, 7)},
    "Challenge: drive by A*": "drive-by-astar",
}


def scripts() -> dict[str, str]:
    """The reader's file after each section: the functions so far, and that section's last lines."""
    kept, files = {}, {}
    for section in LESSON.read_text(encoding="utf-8").split("\n## ")[1:]:
        (code,) = re.findall(r"```python\n(.*?)```", section, re.DOTALL)
        last_lines = []
        for statement in ast.parse(code).body:
            text = ast.get_source_segment(code, statement)
            if isinstance(statement, ast.FunctionDef | ast.Import):
                kept[getattr(statement, "name", text)] = text
            else:
                last_lines.append(text)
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


def search_figure() -> Figure:
    world, (figure, axes) = labrider.load_world("atrium"), small_figure(2)
    ends = world.find("A"), world.find("D")
    for ax, name, algorithm in zip(axes, ("A flood", "A*"), ("bfs", "astar"), strict=True):
        route = labrider.find_path(world.grid, *ends, algorithm=algorithm, trace=True)
        PanelArtist(ax, search_panel(world, name, route, ends)).show(route.explored)
        ax.set_axis_off()
        ax.set_title(f"{name} explores {route.explored} cells", pad=4)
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
    figures = {"astar": search_figure()}
    for heading, source in scripts().items():
        if name := PICTURES.get(heading) or PICTURES.get(heading.partition(":")[0]):
            figures[name] = run_figure(source)
    for name, figure in figures.items():
        figure.savefig(full_colour := io.BytesIO(), format="png", dpi=120)
        few_colours = Image.open(full_colour).convert("RGB").quantize()
        few_colours.save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    draw(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent)

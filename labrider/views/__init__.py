"""Every way to show a run or a search. Each loads its libraries only when it is asked for."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from labrider.formats.files import write_whole
from labrider.model import Tile, World
from labrider.planning.route import Route
from labrider.record.record import Record
from labrider.views.focus import WHOLE_RUN, Focus

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from labrider.views.scene.marks import Scene

STILL_FORMATS = (".png", ".svg", ".pdf")
RUN_FORMATS = (".json", *STILL_FORMATS, ".gif", ".html", ".csv")


def save_run(record: Record, path: Path, focus: Focus = WHOLE_RUN) -> None:
    """Write a run in the format that the extension names."""
    suffix = path.suffix.lower()
    if suffix == ".json":
        from labrider.record.run_file import record_to_json

        write_whole(path, record_to_json(record))
    elif suffix == ".csv":
        from labrider.views.route_csv import route_csv

        write_whole(path, route_csv(record))
    elif suffix == ".html":
        from labrider.views.page import page
        from labrider.views.replays import run_data

        write_whole(path, page(run_data(record, focus)))
    elif suffix in STILL_FORMATS and focus == WHOLE_RUN and record.is_day:
        from labrider.views.plots.day_sheet import day_picture

        write_whole(path, day_picture(record, suffix))
    else:
        _save_picture(path, *_scene_of(record, focus))


def save_legs(record: Record, path: Path) -> None:
    """Write a still picture with a panel for each leg."""
    from labrider.views.scene.run import legs_scene

    _save_picture(path, legs_scene(record))


def save_comparison(records: Mapping[str, Record], path: Path) -> None:
    """Write a still picture of several runs of one mission, each under its label."""
    from labrider.views.scene.run import comparison_scene

    _save_picture(path, comparison_scene(records, [_scene_of(r)[0] for r in records.values()]))


def save_searches(
    world: World, routes: Mapping[str, Route], start: Tile, goal: Tile, path: Path
) -> None:
    """Write traced searches side by side, each under its label."""
    from labrider.views.scene.search import search_scene

    _save_scene(path, search_scene(world, routes, start, goal))


def save_map(world: World, path: Path) -> None:
    """Write a bare map, with its stations and axes in metres."""
    from labrider.views.scene.ground import map_scene

    _save_scene(path, map_scene(world))


def plot_run(record: Record, ax: "Axes | None" = None) -> "Axes":
    """Gives the axes of the floor on which the first robot starts."""
    from labrider.views.plots.pictures import plot

    return plot(_scene_of(record)[0], ax, record.mission.starts[0].floor)


def inline_html(record: Record) -> str:
    from labrider.views.page import inline_page

    return inline_page(record)


def watch(record: Record, focus: Focus = WHOLE_RUN) -> None:
    """Play a run in a window; paused, if a moment is given."""
    from labrider.views.plots import watching

    watching.watch(*_scene_of(record, focus))


def _scene_of(record: Record, focus: Focus = WHOLE_RUN) -> tuple["Scene", float | None]:
    """A run's scene, and the time in it that is asked for."""
    from labrider.views.scene.fleet import FleetSceneBuilder, is_by_the_clock
    from labrider.views.scene.run import RunSceneBuilder

    if not is_by_the_clock(record, focus):
        builder = RunSceneBuilder(record)
        return builder.scene(), builder.time_of(focus)
    day = FleetSceneBuilder(record)
    robots, requests = ([] if n is None else [n] for n in (focus.robot, focus.request))
    return day.scene(robots, requests), day.time_of(focus)


def _save_scene(path: Path, scene: "Scene") -> None:
    if path.suffix.lower() == ".html":
        from labrider.views.page import page
        from labrider.views.replays import search_data

        write_whole(path, page(search_data(scene)))
    else:
        _save_picture(path, scene)


def _save_picture(path: Path, scene: "Scene", time: float | None = None) -> None:
    from labrider.views.plots.pictures import picture

    write_whole(path, picture(scene, path.suffix.lower(), time))

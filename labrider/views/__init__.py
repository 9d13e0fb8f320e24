"""Every way to show a run or a search. Each loads its libraries only when it is asked for."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from labrider.formats.files import write_whole
from labrider.model import Tile, World
from labrider.planning.route import Route
from labrider.record.record import Record
from labrider.record.run_file import record_to_json

if TYPE_CHECKING:
    from matplotlib.axes import Axes

STILL_FORMATS = (".png", ".svg", ".pdf")
RUN_FORMATS = (".json", *STILL_FORMATS, ".gif", ".html", ".csv")


def save_run(record: Record, path: Path, at: int | None = None) -> None:
    """Write a run in the format that the extension names. Pictures show it after `at` actions."""
    suffix = path.suffix.lower()
    if suffix == ".json":
        write_whole(path, record_to_json(record))
    elif suffix == ".csv":
        from labrider.views.route_csv import route_csv

        write_whole(path, route_csv(record))
    elif suffix == ".html":
        from labrider.views.page import run_page

        write_whole(path, run_page(record, at=at))
    else:
        from labrider.views.plots.pictures import run_picture

        write_whole(path, run_picture(record, suffix, at))


def save_legs(record: Record, path: Path) -> None:
    """Write a still picture with a panel for each leg."""
    from labrider.views.plots.pictures import legs_picture

    write_whole(path, legs_picture(record, path.suffix.lower()))


def save_comparison(records: Mapping[str, Record], path: Path) -> None:
    """Write a still picture of several runs of one mission, each under its label."""
    from labrider.views.plots.pictures import comparison_picture

    write_whole(path, comparison_picture(records, path.suffix.lower()))


def save_searches(
    world: World, routes: Mapping[str, Route], start: Tile, goal: Tile, path: Path
) -> None:
    """Write traced searches side by side, each under its label."""
    if path.suffix.lower() == ".html":
        from labrider.views.page import search_page

        write_whole(path, search_page(world, dict(routes), start, goal))
    else:
        from labrider.views.plots.pictures import search_picture

        write_whole(path, search_picture(world, routes, (start, goal), path.suffix.lower()))


def plot_run(record: Record, ax: "Axes | None" = None) -> "Axes":
    from labrider.views.plots import pictures

    return pictures.plot_run(record, ax)


def inline_html(record: Record) -> str:
    from labrider.views.page import inline_page

    return inline_page(record)


def watch(record: Record, at: int | None = None) -> None:
    """Play a run in a window; paused after `at` actions, if that is given."""
    from labrider.views.plots import watching

    watching.watch(record, at)

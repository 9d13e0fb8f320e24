"""Every way to show a run or a search. Each loads its libraries only when it is asked for."""

from collections.abc import Mapping
from pathlib import Path

from labrider.formats.files import write_whole
from labrider.model import Tile, World
from labrider.planning.route import Route
from labrider.simulation.record import Record

STILL_FORMATS = (".png", ".svg", ".pdf")
RUN_FORMATS = (".json", *STILL_FORMATS, ".gif", ".html", ".csv")


def save_run(record: Record, path: Path) -> None:
    """Write a run in the format that the file's extension names."""
    suffix = path.suffix.lower()
    if suffix == ".json":
        write_whole(path, record.to_json())
    elif suffix == ".csv":
        from labrider.views.route_csv import route_csv

        write_whole(path, route_csv(record))
    elif suffix == ".html":
        from labrider.views.page import run_page

        write_whole(path, run_page(record))


def save_searches(
    world: World, routes: Mapping[str, Route], start: Tile, goal: Tile, path: Path
) -> None:
    """Write traced searches side by side, each under its label."""
    if path.suffix.lower() == ".html":
        from labrider.views.page import search_page

        write_whole(path, search_page(world, dict(routes), start, goal))


def inline_html(record: Record) -> str:
    from labrider.views.page import inline_page

    return inline_page(record)

"""Every way to show a run or a search. Each loads its libraries only when it is asked for."""

from pathlib import Path

from labrider.formats.files import write_whole
from labrider.simulation.record import Record

RUN_FORMATS = (".json", ".png", ".svg", ".pdf", ".gif", ".html", ".csv")


def save_run(record: Record, path: Path) -> None:
    if path.suffix.lower() == ".json":
        write_whole(path, record.to_json())
    elif path.suffix.lower() == ".csv":
        from labrider.views.route_csv import route_csv

        write_whole(path, route_csv(record))

"""Writes a study as a table, a plot or a report of one file."""

import base64
import json
from pathlib import Path

from labrider.formats.files import write_whole
from labrider.study import words
from labrider.study.figures import Study
from labrider.views import STILL_FORMATS

FORMATS = (".html", ".csv", ".json", *STILL_FORMATS)


def save(study: Study, path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix == ".csv":
        write_whole(path, words.study_csv(study))
    elif suffix == ".json":
        write_whole(path, json.dumps(study.figures(), indent=2) + "\n")
    elif suffix == ".html":
        write_whole(path, _html(study))
    else:
        from labrider.study.plot import study_picture

        write_whole(path, study_picture(study, suffix))


def _html(study: Study) -> str:
    from labrider.study.plot import study_picture
    from labrider.views.plots.day_sheet import day_picture
    from labrider.views.templates import template

    def inline(png: bytes) -> str:
        return f"data:image/png;base64,{base64.b64encode(png).decode()}"

    fleet = words.focus(study)
    return template(Path(__file__).with_name("report.html")).render(
        study=study,
        mission=study.mission,
        words=words,
        fleet=fleet,
        tables=list(filter(None, (words.fleet_table(study), words.priority_table(study)))),
        plot=inline(study_picture(study, ".png", headed=False)),
        first_day=inline(day_picture(study.first_day(fleet.robots), ".png")),
    )

"""A class's marks as files. Each report is a stream of pieces, so a class of any size fits."""

import re
from pathlib import Path

from labrider.classroom.marks import MarkBook
from labrider.classroom.reports.data import junit_xml, marks_csv, marks_json
from labrider.classroom.reports.overview import overview_html
from labrider.formats.files import write_whole

FORMATS = {".csv": marks_csv, ".xml": junit_xml, ".html": overview_html, ".json": marks_json}
# How each of them begins.
REPORT_START = re.compile(
    rb'(\xef\xbb\xbf)?name[,;](score[,;]status[,;]|id[,;]nickname)|\{"seed": -?\d+, "rubric"'
    rb'|<\?xml.*\s<testsuites name="LabRider"'
    rb"|(?s:<!doctype html>.*<title>(Class overview<|Leaderboard: ))|$"
)


def is_report(path: Path) -> bool:
    """Whether a file is an earlier report, or empty, so that nobody's work is lost with it."""
    with path.open("rb") as file:
        return bool(REPORT_START.match(file.read(1000)))


def save_report(book: MarkBook, path: Path) -> None:
    write_whole(path, FORMATS[path.suffix.lower()](book))

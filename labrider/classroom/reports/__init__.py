"""A class's marks as files. Each report is a stream of pieces, so a class of any size fits."""

from pathlib import Path

from labrider.classroom.marks import MarkBook
from labrider.classroom.reports.data import gradebook_csv, junit_xml, marks_json
from labrider.classroom.reports.overview import overview_html
from labrider.formats.files import write_whole

FORMATS = {".csv": gradebook_csv, ".xml": junit_xml, ".html": overview_html, ".json": marks_json}


def save_report(book: MarkBook, path: Path) -> None:
    write_whole(path, FORMATS[path.suffix.lower()](book))

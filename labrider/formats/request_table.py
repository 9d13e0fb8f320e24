"""Requests in a CSV file, as a spreadsheet or a hospital's own system saves it."""

import csv
import io
import re
from pathlib import Path

import msgspec

from labrider.errors import FileError
from labrider.formats.files import read_text
from labrider.formats.mismatch import explain_mismatch
from labrider.formats.mission_keys import DeliveryEntry
from labrider.model import limits

COLUMNS = ("from", "to", "item", "ready", "deadline", "within", "priority", "loading", "handover")
NUMBERS = {"ready", "deadline", "within", "priority", "loading", "handover"}
SEPARATORS = ",;\t|"
MOST_TITLE_LINES = 50
DECIMAL_COMMA = re.compile(r"\d+,(\d{1,2}|\d{4,})")  # with three digits it may mark thousands


def read_request_table(path: Path) -> list[tuple[int, DeliveryEntry]]:
    """Each request, with its line. Other columns, a title and blank rows are passed over."""
    text = read_text(path).replace("\xa0", " ")
    skipped, separator = _find_header(path, text)
    rows = csv.reader(
        io.StringIO(text.split("\n", skipped)[-1]), delimiter=separator, skipinitialspace=True
    )
    try:
        header = [_column(cell) for cell in next(rows)]
        if twice := [name for name in COLUMNS if header.count(name) > 1]:
            raise FileError(path, f'two columns are called "{twice[0]}". Keep one.', skipped + 1)
        entries = []
        for row in rows:
            line = skipped + rows.line_num
            if any(cell.strip() for cell in row[len(header) :]):
                problem = f'this row has more cells than the header. Quote any "{separator}".'
                raise FileError(path, problem, line)
            cells = zip(header, map(str.strip, row), strict=False)
            given = {name: cell for name, cell in cells if cell and name in COLUMNS}
            if given and any(_column(cell) != name for name, cell in given.items()):
                entries.append((line, _entry(path, line, given)))
            if len(entries) > limits.REQUESTS:
                raise FileError(path, f"there are more than {limits.REQUESTS:,} requests.", line)
    except csv.Error as error:
        problem = f"this is not valid CSV ({error}). Check the quotation marks."
        raise FileError(path, problem, skipped + rows.line_num) from None
    if not entries:
        raise FileError(path, "there are no requests below the header.", skipped + 1)
    return entries


def _find_header(path: Path, text: str) -> tuple[int, str]:
    """How many lines come before the header, and the separator that it uses."""
    for number, line in enumerate(text[:1_000_000].split("\n")[:MOST_TITLE_LINES]):
        for separator in sorted(SEPARATORS, key=line.count, reverse=True):
            if "to" in (_column(cell.strip(' "')) for cell in line.split(separator)):
                return number, separator
    columns = ", ".join(COLUMNS)
    raise FileError(path, f'no header row has a column called "to". The columns are {columns}.', 1)


def _column(cell: str) -> str:
    return cell.strip().lower()


def _entry(path: Path, line: int, cells: dict[str, str]) -> DeliveryEntry:
    for name in NUMBERS & cells.keys():
        if DECIMAL_COMMA.fullmatch(cells[name]):
            cells[name] = cells[name].replace(",", ".")
    try:
        return msgspec.convert(cells, DeliveryEntry, strict=False)
    except msgspec.ValidationError as error:
        raise FileError(path, explain_mismatch(str(error), cells, DeliveryEntry)[0], line) from None

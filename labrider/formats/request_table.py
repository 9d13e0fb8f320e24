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
# The first words of headers that must not be passed over in silence, and the column of each.
LOOKS_LIKE = {name: name for name in ("from", "ready", "deadline", "within")} | {"pickup": "from"}
SERIAL_DATE = re.compile(r"[3-5]\d{4}(\.\d+)?")  # days since 1900, from 1982 to 2064
THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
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
        _check_header(path, skipped + 1, header)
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
    _check_numbers(path, entries, separator)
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
    return cell.strip().lower().removesuffix("(s)").removesuffix("(seconds)").strip()


def _check_header(path: Path, line: int, header: list[str]) -> None:
    if twice := [name for name in COLUMNS if header.count(name) > 1]:
        raise FileError(path, f'two columns are called "{twice[0]}". Keep one.', line)
    for cell in header:
        name = LOOKS_LIKE.get(re.split(r"[\W_]", cell)[0], "")
        if name and name not in header:
            problem = f'the column "{cell}" would be passed over. If it is meant, call it "{name}";'
            raise FileError(path, f"{problem} if not, give it another name.", line)


def _check_numbers(path: Path, entries: list[tuple[int, DeliveryEntry]], separator: str) -> None:
    """Refuse the numbers that a spreadsheet may have written with another meaning."""
    ready = [str(entry.ready) for _, entry in entries]
    if all(SERIAL_DATE.fullmatch(time) for time in ready) and max(map(len, ready)) > 9:
        problem = f'"{ready[0]}" looks like a spreadsheet\'s number for a date, not like seconds.'
        raise FileError(
            path, f"{problem} Format the column as dates, and save again.", entries[0][0]
        )
    for line, entry in entries if separator == ";" else ():
        for time in (entry.ready, entry.deadline, entry.within, entry.loading, entry.handover):
            if THOUSANDS.fullmatch(str(time)):
                problem = f'the point in "{time}" could mark decimals or thousands. Leave it out,'
                raise FileError(path, f"{problem} or write another number of decimals.", line)


def _entry(path: Path, line: int, cells: dict[str, str]) -> DeliveryEntry:
    for name in NUMBERS & cells.keys():
        if DECIMAL_COMMA.fullmatch(cells[name]):
            cells[name] = cells[name].replace(",", ".")
    try:
        return msgspec.convert(cells, DeliveryEntry, strict=False)
    except msgspec.ValidationError as error:
        raise FileError(path, explain_mismatch(str(error), cells, DeliveryEntry)[0], line) from None

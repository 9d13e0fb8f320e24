"""Finds a maze's rows in a text file, under any title, size line or table header."""

import re
from collections.abc import Collection
from itertools import dropwhile
from pathlib import Path

from labrider.errors import FileError
from labrider.model.world import check_size
from labrider.planning.maze_symbols import EMPTY, is_numbering, join_cells
from labrider.planning.text_grid import PRINTED_FLOOR, find_separator, split_row

Lines = list[tuple[int, str]]  # each with its number in the file

BLANK = f" \t,;{EMPTY}"
ODD_SPACE = re.compile(r"[^\S\n\t ]")
WORD = re.compile(r"[^\W\d_]{3}")
TRUTH = re.compile("true|false", re.IGNORECASE)
LIST = re.compile(r"[\[{(]([^\[\]{}()]*+)[\]})]")
QUOTED_ROW = re.compile(r"""\s*(["'])([^"']{2,})\1\s*,?\s*""")
SIZE = re.compile(r"\s*([1-9]\d{0,4})(?:[\s,;x×]+([1-9]\d{0,4}))?[\s,;]*")


def body(text: str) -> Lines:
    """The lines from the first to the last that could be part of a maze."""
    text = ODD_SPACE.sub(" ", text)
    if re.search(r"^(\w+ *= *)?[\[{(]|^ +[\[{(]", text, re.MULTILINE):
        text = _unwrap_lists(text)
    lines = [
        (number, quoted[2] if (quoted := QUOTED_ROW.fullmatch(line)) else line)
        for number, line in enumerate(text.split("\n"), 1)
        if not line.lstrip().startswith("```")
    ]
    while lines and (not lines[-1][1].strip(BLANK) or _is_title(lines[-1][1])):
        lines.pop()
    rows = (i for i, (_, line) in enumerate(lines) if line.strip(BLANK) and not _is_title(line))
    return lines[next(rows, len(lines)) :]


def _unwrap_lists(text: str) -> str:
    """A nested list as Python, C or numpy prints it, with a row to a line and no brackets."""
    rows = LIST.findall(text)
    if len(rows) == 1:  # a list of strings
        rows = [found[0] for found in re.finditer(r"""(["']).*?\1""", rows[0])]
    return "\n".join(" ".join(row.split("\n")).strip() for row in rows) or text


def _is_title(line: str) -> bool:
    line = TRUTH.sub("", line)
    letters = set(filter(str.isalpha, set(line))) - set("XOxo")
    could_be_a_row = re.search("[#.%@█]", line) and re.fullmatch("[#.%@█A-Z]+", line.strip())
    cells = re.findall(r"[^\s,;\"']+", line)
    if 2 * sum(cell in "01#." for cell in cells) > len(cells) > 2:
        return False  # a row with a stray word in it, which must be reported and not skipped
    return bool(WORD.search(line)) and len(letters) > 2 and not could_be_a_row


def read_rows(path: Path, lines: Lines, walls: Collection[str], numbers: list[int]) -> list[str]:
    """The rows, with one symbol to a cell. Each row's line number is left in `numbers`."""
    size_line = lines[0][0]
    sizes: list[int] = []
    while len(sizes) < 2 and len(lines) > 1 and (size := _size(lines[0][1], lines[-1][1])):
        sizes += size
        lines = list(dropwhile(lambda line: not line[1].strip(BLANK), lines[1:]))

    if separator := find_separator([text for _, text in lines]):
        lines = _table_rows(lines, separator, walls, numbers)
    else:
        lines = [(number, text.rstrip("\t").expandtabs()) for number, text in lines]
    lines = _trimmed(lines, EMPTY if separator else " ")
    numbers[:] = [number for number, _ in lines]
    rows = [row for _, row in lines]
    if not rows or not rows[0]:
        raise FileError(path, "there is no maze here, only empty cells.", size_line)
    width, height = len(rows[0]), len(rows)
    check_size(width, height)

    # A size may count the cells between the walls, and not the tiles.
    allowed = [(width, height), (height, width), ((width - 1) / 2, (height - 1) / 2)]
    allowed.append(allowed[-1][::-1])
    if not any(tuple(sizes) == pair[: len(sizes)] for pair in allowed):
        problem = f"this gives the size {' by '.join(map(str, sizes))}"
        raise FileError(path, f"{problem}, but the maze is {width} by {height}.", size_line)
    return rows


def _size(line: str, last_row: str) -> list[int]:
    size = SIZE.fullmatch(line)
    is_row = len(line.strip(BLANK)) == len(last_row.strip(BLANK)) and not re.search("[2-9]", line)
    return [int(side) for side in size.groups() if side] if size and not is_row else []


def _table_rows(lines: Lines, separator: str, walls: Collection[str], numbers: list[int]) -> Lines:
    """A table's rows, without the header and the index that pandas or a spreadsheet adds."""
    header = split_row(lines[0][1].rstrip(BLANK), separator)
    corner = not header[0].strip("\" '") and header[1:] == ["0", "1"]  # pandas, with two columns
    has_header = len(lines) > 1 and (corner or is_numbering(header) or is_numbering(header[1:]))
    lines = lines[has_header:]
    firsts = [split_row(text, separator)[0] for _, text in lines if text.strip(BLANK)]
    has_index = is_numbering(firsts) or (has_header and (corner or not is_numbering(header)))
    numbers[:] = [number for number, _ in lines]
    return [
        (number, join_cells(split_row(text, separator)[has_index:], index, walls))
        for index, (number, text) in enumerate(lines)
    ]


def _trimmed(lines: Lines, blank: str) -> Lines:
    """The rows without their margins. Blanks are floor if floor has no symbol of its own."""
    margin = " " + EMPTY
    drawn = [(number, row) for number, row in lines if row.strip(margin)]
    if not drawn:
        return []
    indent = min(len(row) - len(row.lstrip(margin)) for _, row in drawn)
    width = max(len(row.rstrip(margin)) for _, row in drawn)
    if any(len(PRINTED_FLOOR.findall(row)) > 1 for _, row in drawn) or _is_solid(drawn, margin):
        if any(blank in row.strip(margin) for _, row in drawn):  # floor of both kinds
            return [(number, row[indent:].rstrip(margin)) for number, row in drawn]
        return [(number, row.strip(margin)) for number, row in drawn]

    check_size(width - indent, len(drawn))
    lines = [
        (number, row.ljust(width, blank)[indent:width])
        for number, row in lines
        if row.strip(margin) or (len(row) >= width and drawn[0][0] < number)
    ]
    # To look square, a maze is often printed with a space after each tile, or each block twice.
    spaced = not any(row[1::2].strip() for _, row in lines)
    doubled = all(
        row[::2].count("█") * 2 == row.count("█") == row.count("██") * 2 for _, row in lines
    )
    if blank == " " and (spaced or (doubled and "█" in lines[0][1])):
        return [(number, "".join(map(max, row[::2], row[1::2] + " "))) for number, row in lines]
    return lines


def _is_solid(lines: Lines, margin: str) -> bool:
    """Whether floor has a symbol, and no row has a blank inside it."""
    rows = [row.strip(margin) for _, row in lines]
    return any(map(PRINTED_FLOOR.search, rows)) and not any(" " in row for row in rows)

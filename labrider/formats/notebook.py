"""A Jupyter notebook as a script: its code cells, one after another."""

import json
import re
from pathlib import Path

import msgspec

from labrider.errors import FileError
from labrider.model import limits

SUFFIX = ".ipynb"
# IPython's own lines, such as "%matplotlib inline" and "!pip install labrider".
MAGIC = re.compile(r"^([ \t]*)(?=%%?[a-z]|! *[a-z])", re.MULTILINE)
NOT_PYTHON = re.compile(r"\s*%%(?!time|capture|prun)")  # a cell that is, say, %%bash or %%html


class NotebookCell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class Notebook(msgspec.Struct):
    cells: list[NotebookCell]


def notebook_source(path: Path, data: bytes) -> str:
    """A comment above each cell gives its number, so that a line in a message can be found."""
    try:
        # Jupyter may write NaN in a cell's output, which only `json` reads.
        cells = msgspec.convert(json.loads(data.decode("utf-8-sig")), Notebook).cells
    except (ValueError, msgspec.MsgspecError, RecursionError):
        raise FileError(path, "this is not a notebook, or it is damaged. Save it again.") from None
    parts = []
    for number, cell in enumerate(cells, 1):
        code = "\n".join("".join(cell.source).splitlines()).encode(errors="replace").decode()
        if cell.cell_type == "code" and code.strip() and not NOT_PYTHON.match(code):
            parts.append(f"# Cell {number}\n" + MAGIC.sub(r"\1pass  # ", code) + "\n")
    if len(source := "\n".join(parts)) > limits.SCRIPT_BYTES:
        raise FileError(
            path, f"its code is too long. The most is {limits.SCRIPT_BYTES / 1e6:g} MB."
        )
    return source

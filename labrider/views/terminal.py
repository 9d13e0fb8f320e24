"""Writing to a terminal or a pipe, where users' text must stay text."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

# Everything that a terminal would obey, or that reorders a line, apart from tab and newline.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Excel splits a line at semicolons in much of the world, and so may start a cell after one.
FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')  # noqa: RUF001


def plain(text: str) -> str:
    """Text with its control characters spelt out."""
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    return plain(" ".join(text.split()))


def spreadsheet_text(text: str) -> str:
    """Text for a CSV cell, which no spreadsheet will run as a formula."""
    return FORMULA.sub(r"\1'", one_line(text))


def echo(text: str, stream: TextIO | None = None) -> None:
    """Write text as it is, apart from control characters."""
    (stream or sys.stdout).write(plain(text))
    (stream or sys.stdout).flush()


def say(text: str = "", style: str | None = None) -> None:
    """Print a line, in a rich style such as "bold red" if a terminal is there to show it."""
    if style and sys.stdout.isatty():
        from rich.console import Console

        Console().out(plain(text), style=style, highlight=False)
    else:
        echo(f"{text}\n")


def table(header: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> str:
    """Columns of plain text that never wrap. The first `left` align left, and the rest right."""
    from rich.cells import cell_len

    lines = [[one_line(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])

    def pad(cell: str, column: int) -> str:
        spaces = " " * (widths[column] - cell_len(cell))
        return cell + spaces if column < left else spaces + cell

    return "\n".join("  ".join(map(pad, row, range(len(row)))).rstrip() for row in lines)


@contextmanager
def progress_bar(description: str, total: int) -> Iterator[Callable[[], None]]:
    """A bar on standard error, if that is a terminal. Call what it yields after each step."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(description, total=total)
        yield lambda: bar.advance(task)


def quoted(path: object) -> str:
    """For a command to type. Double quotes are the ones that every system's shell reads."""
    return f'"{path}"' if set(str(path)) & set(" '()&;") else str(path)

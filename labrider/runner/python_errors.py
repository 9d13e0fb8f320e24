"""Python's own error, with only the student's frames."""

import re
import sys
import traceback
from itertools import groupby
from pathlib import Path

from labrider.errors import did_you_mean
from labrider.interfaces import Budget
from labrider.record.endings import Cause, Ending
from labrider.record.script import Script

MOST_FRAMES = 6
MOST_CHARACTERS = 2000
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")  # differs from run to run


def ending_for(error: BaseException, budget: Budget) -> Ending:
    """The ending of a controller that raised."""
    stack = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    places = [(code.co_filename, line, code.co_name) for code, line in stack]
    cause = Cause.EXCEPTION
    if isinstance(error, SyntaxError) and budget.file_of(str(error.filename)) is not None:
        places.append((str(error.filename), error.lineno or 1, "<module>"))
        cause = Cause.SYNTAX
    frames = [
        (file, line, function)
        for filename, line, function in places
        if line and (file := budget.file_of(filename)) is not None
    ]
    file, line = frames[-1][:2] if frames else (0, None)

    if isinstance(error, SystemExit) and any(Path(name).name == "pdb.py" for name, *_ in places):
        error = sys.modules["bdb"].BdbQuit()  # from Python 3.14 on, pdb exits instead
    text = _describe(error)
    if isinstance(error, SystemExit):
        said = f" {text}" if isinstance(error.code, str) else ""
        return Ending("incomplete", f"the script called exit().{said}", line, Cause.EXIT, file)
    if isinstance(error, MemoryError):
        problem = "MemoryError: the script ran out of memory."
        return Ending("limit", problem, line, Cause.MEMORY, file)
    if len(frames) > 1:
        text += "\n" + _calls(frames, budget.script)
    return Ending("error", text, line, cause, file, exception=type(error).__name__[:60])


def _describe(error: BaseException) -> str:
    try:
        said = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:
        said = ""
    text = f"{type(error).__name__}: {said}" if said else type(error).__name__
    text = ADDRESS.sub("", text[:MOST_CHARACTERS]).encode(errors="replace").decode()
    if isinstance(error, NameError | AttributeError) and (near := _near_name(error)):
        text += f".{near}"
    return text


def _near_name(error: NameError | AttributeError) -> str:
    if not isinstance(error.name, str) or error.name in sys.stdlib_module_names:
        return ""
    if isinstance(error, AttributeError):
        names = dir(error.obj)
    else:
        frame = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][-1]
        names = [*frame.f_builtins, *frame.f_globals, *frame.f_locals]
    others = (name for name in names if name != error.name and not name.startswith("_"))
    return did_you_mean(error.name, sorted(others, reverse=True))


def _calls(frames: list[tuple[int, int, str]], script: Script) -> str:
    lines = []
    for (file, line, function), repeats in groupby(frames):
        inside = "" if function == "<module>" else f", in {function}"
        again = " (again and again)" if len(list(repeats)) > 1 else ""
        lines.append(f"  {script.place(line, file)}{inside}{again}")
    if len(lines) > MOST_FRAMES:
        lines[MOST_FRAMES // 2 : -MOST_FRAMES // 2] = ["  ..."]
    return "\n".join(["The calls that led there:", *lines])

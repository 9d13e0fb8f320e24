"""Python's own error, with only the student's frames."""

import re
import sys
import traceback
from itertools import groupby
from pathlib import Path

from labrider.errors import did_you_mean
from labrider.record.endings import Cause, Ending
from labrider.record.script import Script

MOST_FRAMES = 6
MOST_CHARACTERS = 2000
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")  # differs from run to run


def is_students_file(filename: str, script_name: str, folder: str | None) -> bool:
    if filename == script_name:
        return True
    libraries = (Path(__file__).parents[1], sys.prefix, sys.base_prefix)
    in_library = any(Path(filename).is_relative_to(library) for library in libraries)
    return folder is not None and Path(filename).is_relative_to(folder) and not in_library


def ending_for(
    error: BaseException, script: Script, folder: str | None, filename: str | None = None
) -> Ending:
    """The ending of a controller that raised. `filename` is its code's, if not its name."""
    filename = filename or script.name
    frames = [
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if line and is_students_file(frame.f_code.co_filename, filename, folder)
    ]
    text = _describe(error)
    unreadable = False
    if isinstance(error, SyntaxError) and is_students_file(error.filename or "", filename, folder):
        frames.append((error.filename or "", error.lineno or 1, "<module>"))
        unreadable = True
    line = next((line for file, line, _ in reversed(frames) if file == filename), None)

    if isinstance(error, SystemExit):
        said = f" {text}" if isinstance(error.code, str) else ""
        return Ending("incomplete", f"the script called exit().{said}", line, Cause.EXIT)
    if isinstance(error, MemoryError):
        return Ending("limit", "MemoryError: the script ran out of memory.", line, Cause.MEMORY)
    if len(frames) > 1:
        text += "\n" + _calls(frames)
    cause = Cause.SYNTAX if unreadable else Cause.EXCEPTION
    return Ending("error", text, line, cause, exception=type(error).__name__[:60])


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


def _calls(frames: list[tuple[str, int, str]]) -> str:
    lines = []
    for (file, line, function), repeats in groupby(frames):
        inside = "" if function == "<module>" else f", in {function}"
        again = " (again and again)" if len(list(repeats)) > 1 else ""
        lines.append(f"  {Path(file).name}, line {line}{inside}{again}")
    if len(lines) > MOST_FRAMES:
        lines[MOST_FRAMES // 2 : -MOST_FRAMES // 2] = ["  ..."]
    return "\n".join(["The calls that led there:", *lines])

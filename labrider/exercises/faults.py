"""Faults in an exercise's own code, which are reported to the teacher."""

import traceback
from pathlib import Path

from labrider.errors import FileError, did_you_mean


def fault_in_checks(error: BaseException, checks: Path) -> FileError:
    """The error, placed on the last line of the exercise's folder that ran."""
    folder = checks.parent.absolute()
    frames = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
    problem = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno))
        problem = f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, AttributeError) and error.name:
        problem += "." + did_you_mean(error.name, dir(error.obj))
    elif isinstance(error, ImportError) and (folder / f"{error.name}.py").is_file():
        problem += f". Import a file beside this one with a dot: from . import {error.name}"
    for file, line in reversed(frames):
        if Path(file).is_relative_to(folder):
            return FileError(checks.parent / Path(file).relative_to(folder), problem[:500], line)
    return FileError(checks, problem[:500])

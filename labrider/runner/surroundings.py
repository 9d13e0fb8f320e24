"""The interpreter as a script finds it: its streams, its modules and what it may import."""

import builtins
import importlib
import io
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from labrider.interfaces import RunOver
from labrider.runner.job import Job
from labrider.runner.python_errors import is_students_file


@contextmanager
def surroundings(
    job: Job, main: ModuleType, student_names: dict[str, object], on_print: Callable[[str], None]
) -> Iterator[None]:
    """Set the interpreter up for a script, and put it all back afterwards."""
    student = ModuleType("labrider.student")
    vars(student).update(student_names, use_mission=lambda mission: None)
    main.__file__ = str(Path(job.folder or "", job.script.name))
    output = io.TextIOWrapper(_Sink(on_print), "utf-8", "replace", "\n", line_buffering=True)
    with ExitStack() as undo:

        def swap(names: dict[str, Any], **replacements: object) -> None:
            undo.callback(names.update, {key: names[key] for key in replacements if key in names})
            for new in replacements.keys() - names.keys():
                undo.callback(names.pop, new, None)
            names.update(replacements)

        swap(vars(sys), stdout=output, stderr=output, stdin=io.StringIO(), argv=[job.script.name])
        swap(vars(sys), path=[job.folder, *sys.path] if job.folder else list(sys.path))
        swap(vars(sys), dont_write_bytecode=True)
        swap(sys.modules, **{"__main__": main, student.__name__: student})
        swap(vars(sys.modules["labrider"]), student=student)
        swap(vars(builtins), exit=sys.exit, quit=sys.exit)
        if job.student_only:
            swap(vars(builtins), __import__=_hiding(builtins.__import__, job, student))
            swap(vars(importlib), import_module=_hiding(importlib.import_module, job, student))
        undo.callback(random.setstate, random.getstate())
        random.seed(0)  # so that the same script gives the same run
        yield
        with suppress(RunOver, ValueError):  # the script may have closed it
            output.flush()


class _Sink(io.BytesIO):
    def __init__(self, on_print: Callable[[str], None]) -> None:
        self._on_print = on_print

    def write(self, data: Any) -> int:
        if data:
            self._on_print(bytes(data).decode(errors="replace"))
        return len(data)


def _hiding(real_import: Callable[..., Any], job: Job, student: ModuleType) -> Callable[..., Any]:
    """An import function that shows the student's own files only `labrider.student`."""
    package = ModuleType("labrider")

    def refuse(name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        raise ImportError(f"labrider.{name} is not available while a script is checked or graded")

    vars(package).update(student=student, __getattr__=refuse)

    def guarded(name: str, *arguments: Any, **options: Any) -> Any:
        top, _, inside = name.partition(".")
        caller = sys._getframe(1).f_code.co_filename
        if top != "labrider" or not is_students_file(caller, job.script.name, job.folder):
            return real_import(name, *arguments, **options)
        if inside not in ("", "student"):
            refuse(inside)
        return student if real_import(name, *arguments, **options) is student else package

    return guarded

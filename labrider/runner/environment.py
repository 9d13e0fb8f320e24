"""The interpreter as a script finds it: its streams, its built-ins and its modules."""

import builtins
import io
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from labrider.interfaces import RunOver
from labrider.runner.imports import Compile, follow_modules, hide_labrider
from labrider.runner.instrument import CLASS
from labrider.runner.job import Job
from labrider.runner.monkeypatch import Patches
from labrider.runner.repeatable import SerialNumbers, fix_clock, fix_randomness


@contextmanager
def environment(
    job: Job,
    main: ModuleType,
    student_names: Mapping[str, object],
    loop_hooks: Mapping[str, object],
    on_print: Callable[[str], None],
    compile_module: Compile,
) -> Iterator[None]:
    """Set the interpreter up for a script, and put it all back afterwards."""
    student, serial_numbers = ModuleType("labrider.student"), SerialNumbers()
    vars(student).update(student_names, use_mission=lambda mission: None)
    vars(main).update(__file__=str(Path(job.folder or "", job.script.name)), id=serial_numbers.id)
    output = io.TextIOWrapper(_Sink(on_print), "utf-8", "replace", "\n", line_buffering=True)
    with Patches() as patches:
        patches.set(sys, stdout=output, stderr=output, stdin=io.StringIO(), argv=[job.script.name])
        patches.set(sys, path=list(sys.path), dont_write_bytecode=True, breakpointhook=_breakpoint)
        patches.set(builtins, exit=sys.exit, quit=sys.exit, **loop_hooks)
        patches.set(builtins, **{CLASS: serial_numbers.adopt})
        patches.set(sys.modules["labrider"], student=student)
        for name, module in (("__main__", main), (student.__name__, student)):
            if name in sys.modules:
                patches.callback(sys.modules.update, {name: sys.modules[name]})
            patches.callback(sys.modules.pop, name, None)
            sys.modules[name] = module
        fix_randomness(patches)
        if job.folder:
            follow_modules(patches, job.folder, compile_module, {"id": serial_numbers.id})
        if job.student_only:
            fix_clock(patches)
            hide_labrider(patches, student)
        yield
        with suppress(RunOver, ValueError):  # the script may have closed it
            output.flush()


def _breakpoint(*arguments: object, **options: object) -> NoReturn:
    from bdb import BdbQuit

    raise BdbQuit  # as the debugger would, with nobody to type to it


class _Sink(io.BytesIO):
    def __init__(self, on_print: Callable[[str], None]) -> None:
        self._on_print = on_print

    def write(self, data: Any) -> int:
        if data:
            self._on_print(bytes(data).decode(errors="replace"))
        return len(data)

"""Runs a script's code within its limits, in whichever process it finds itself."""

import builtins
import linecache
import math
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn

from msgspec.structs import replace

from labrider.interfaces import Budget, RunOver
from labrider.model import limits
from labrider.record.endings import Cause, Ending
from labrider.record.script import Location, SourceFile
from labrider.runner.environment import environment
from labrider.runner.imports import is_students_file
from labrider.runner.instrument import ENTER, ITEMS, LAP, InstrumentedCode, Loop
from labrider.runner.job import Job, Link, Receive
from labrider.runner.python_errors import ending_for
from labrider.runner.watchdog import Watchdog

LAPS_BETWEEN_CHECKS = 256
SHORT_RANGE = 1_000_000
LEAST_PRINT = 20  # characters: what even an empty line counts as


class GuardedCall:
    ending: Ending | None = None
    laps = 0  # to the nearest LAPS_BETWEEN_CHECKS


class Guard(Budget):
    """A budget for a script: it also counts laps, limits time and printing, and follows imports."""

    def __init__(self, job: Job, filename: str | None = None) -> None:
        super().__init__(job.limits, job.script, filename or job.script.name)
        self._job = job
        self.watchdog = Watchdog(self)
        self.on_print: Callable[[str], None] = lambda text: None
        self.on_module: Callable[[SourceFile], object] = lambda module: None
        self.report: Callable[[], object] = lambda: None  # sends the work's last message
        self._output_left = job.limits.output_kb * 1000
        self._loops: dict[Loop, int] = {}  # each one's number
        self._laps: dict[int, int] = {}  # by that number, since the loop began
        self._spare_memory: bytes | None = None
        self._countdown = 0
        self._laps_left = math.inf

    def perform(self, link: Link) -> None:
        module, _, function = self._job.work.partition(":")
        getattr(import_module(module), function)(self._job, self, link)

    @contextmanager
    def running(self, **student_names: object) -> Iterator[ModuleType]:
        """Give the script a module to run in. Whatever it raises becomes `self.ending`.

        The names are ready as its globals, and are what `labrider.student` holds.
        """
        module = ModuleType("__main__")
        vars(module).update(student_names, __builtins__=builtins)
        hooks = {ENTER: self._enter, LAP: self._lap, ITEMS: self._items}
        with (
            environment(self._job, module, student_names, hooks, self._print, self._compile_module),
            self._catching(),
        ):
            yield module

    @contextmanager
    def attempt(self, laps: int) -> Iterator[GuardedCall]:
        """One of many short calls into the script, each with its own limits and its own ending."""
        attempt, self._laps_left = GuardedCall(), laps
        self._output_left = self.limits.output_kb * 1000
        self.actions += 1
        try:
            with self._catching():
                yield attempt
        finally:
            attempt.ending = self.ending
            attempt.laps = laps - int(self._laps_left)
            self.ending = None

    @contextmanager
    def _catching(self) -> Iterator[None]:
        # It is freed, to make room to report a MemoryError.
        self._spare_memory = self._spare_memory or bytes(8_000_000)
        self.watchdog.start()
        try:
            yield
        except RunOver:
            pass
        except BaseException as error:
            self._spare_memory = None
            self.ending = self.ending or ending_for(error, self)

    def compile(self) -> InstrumentedCode:
        """The main file's code, to be run inside `running`."""
        return InstrumentedCode(self.script.source, self._filename, 0, self._loops)

    def _compile_module(self, source: str, filename: str) -> CodeType:
        file = self._add_module(self._name_of(filename), source)
        if file is None:
            return compile(source, filename, "exec", dont_inherit=True)
        return InstrumentedCode(source, filename, file, self._loops).code

    def _identify(self, filename: str) -> int | None:
        if filename == self._filename:
            return 0
        if not is_students_file(filename, self._job.folder):
            return None
        return self._add_module(self._name_of(filename), "".join(linecache.getlines(filename)))

    def _name_of(self, filename: str) -> str:
        name = Path(filename).relative_to(self._job.folder or "").as_posix()
        return name.encode(errors="replace").decode()

    def _add_module(self, name: str, source: str) -> int | None:
        files = self.script.files
        with suppress(ValueError):
            return [file.name for file in files].index(name)
        if len(files) > limits.SCRIPT_MODULES or not 0 < len(source) <= limits.SCRIPT_BYTES:
            return None
        modules = (*self.script.modules, SourceFile(name, source))
        self.script = self._job.script = replace(self.script, modules=modules)
        self.on_module(modules[-1])
        return len(modules)

    def loop_location(self, frame: FrameType | None) -> Location | None:
        """Of the loops that are running, the one that has gone round most since it began."""
        stack = [*dict.fromkeys(self.locations(frame))]
        running = [
            (self._laps.get(number, 0), depth, -loop.first, loop)
            for loop, number in [*self._loops.items()]  # a copy: the watchdog's thread asks too
            for depth, (file, line) in enumerate(stack)
            if file == loop.file and loop.first <= line <= loop.last
        ]
        return max(running)[-1][:2] if running else None

    def _enter(self, loop: int) -> None:
        self._laps[loop] = 0

    def _lap(self, loop: int) -> bool:
        self._laps[loop] += 1
        self._countdown -= 1
        if self._countdown < 0:
            if ending := self.ending or self.watchdog.check(sys._getframe()):
                self.stop(ending)
            self._laps_left -= LAPS_BETWEEN_CHECKS
            if self._laps_left < 0:
                self.stop_loop("this loop goes round and round without end.", Cause.NO_CALL)
            self._countdown = LAPS_BETWEEN_CHECKS
        return True

    def _items(self, loop: int, items: Iterable[Any]) -> Iterable[Any]:
        self._enter(loop)
        if type(items) is range and not items[SHORT_RANGE:]:
            self._lap(loop)
            return items  # sure to end, so it need not be slowed down
        return (item for item in items if self._lap(loop))

    def stop(self, ending: Ending) -> NoReturn:
        self._countdown = 0
        super().stop(ending)

    def _print(self, text: str) -> None:
        if self.ending:
            return
        self._output_left -= max(len(text), LEAST_PRINT)
        if self._output_left < 0:
            problem = f"the script printed more than its limit of {self.limits.output_kb:,} KB."
            self.stop_here("limit", problem, Cause.ENDLESS_PRINTING)
        self.on_print(text)


class DirectLink:
    """A link to a receiver in the same process."""

    def __init__(self, receive: Receive) -> None:
        self._receive, self._is_done = receive, False

    def send(self, message: bytes) -> None:
        self._is_done = self._is_done or self._receive(message) is True

    def ask(self, message: bytes) -> bytes:
        answer = self._is_done or self._receive(message)
        if isinstance(answer, bytes):
            return answer
        self._is_done = True
        raise RunOver


def in_process(job: Job, receive: Receive) -> None:
    """The host that starts no process or thread. It stops only loops and calls, not sleep."""
    Guard(job).perform(DirectLink(receive))

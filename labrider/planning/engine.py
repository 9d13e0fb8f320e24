"""Runs a kernel, interpreted or compiled by numba, from one source and with one result.

Loading numba takes longer than most searches, so kernels start out interpreted. Only when large
grids have used up as much time as loading would take does the search begin again, compiled.
"""

import os
import sys
import threading
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np

CLASSROOM_CELLS = 3_000  # no amount of work on a grid this small loads numba
LOADING_SECONDS = 1.5  # on a slow laptop, as are the kernels' `step_seconds`
CELL_SECONDS = 1e-6
UNLIMITED = sys.maxsize

# Variables with these names are never negative. Knowing that, numba indexes a fifth faster.
INDEX_NAMES = ("cell", "near", "pose", "entry", "slot", "bucket", "head", "tail")

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")

mode = os.environ.get("LABRIDER_NUMBA", "auto")  # or "always" or "never"
_seconds_left = LOADING_SECONDS
_helpers: list[Callable[..., Any]] = []
_compiling = threading.Lock()


class Kernel(Generic[Result]):
    """A function of numbers and flat arrays.

    Its first argument is a budget of steps. It returns the steps that it took and its result,
    and gives up as soon as it is over the budget.
    """

    def __init__(self, function: Callable[..., tuple[int, Result]], step_seconds: float) -> None:
        self.function, self.step_seconds = function, step_seconds
        self.compiled: Callable[..., tuple[int, Result]] | None = None

    def run(self, cells: int, arguments: Callable[[], tuple[Any, ...]]) -> tuple[int, Result]:
        """Run on a grid of so many cells. Each attempt calls `arguments` for a clean start."""
        global _seconds_left
        if self.compiled and mode != "never":
            return self.compiled(UNLIMITED, *arguments())
        if mode == "always" or (mode != "never" and cells > CLASSROOM_CELLS and _has_numba()):
            if mode != "always" and _seconds_left > 0:
                budget = int(_seconds_left / self.step_seconds)
                steps, result = self.function(budget, *_plain(arguments()))
                _seconds_left -= steps * self.step_seconds
                if steps <= budget:
                    return steps, result
            with _compiling:
                self.compiled = _compile(self.function)
            if self.compiled:
                return self.run(cells, arguments)
        return self.function(UNLIMITED, *_plain(arguments()))


def expect(cells: int) -> None:
    """Searches of about so many cells are coming. If numba is sure to pay, do not put it off."""
    global _seconds_left
    if cells * CELL_SECONDS > 2 * LOADING_SECONDS:
        _seconds_left = 0


def kernel(step_seconds: float) -> Callable[[Callable[..., tuple[int, Result]]], Kernel[Result]]:
    """Make a Kernel of a function, given roughly how long one interpreted step takes."""
    return lambda function: Kernel(function, step_seconds)


def helper(function: Function) -> Function:
    """Mark a plain function as one that kernels may call."""
    _helpers.append(function)
    return function


def _plain(value: Any) -> Any:
    """Arrays as memoryviews, whose items are Python's own numbers and far quicker to get at."""
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return value.data if isinstance(value, np.ndarray) else value


@cache
def _has_numba() -> bool:
    from importlib.util import find_spec

    return find_spec("numba") is not None


@cache
def _compile(function: Any) -> Any:
    try:
        numba = import_module("numba")
    except (ImportError, OSError, MemoryError):  # missing, made for another numpy, or confined
        return None
    options = {"locals": dict.fromkeys(INDEX_NAMES, numba.uint32), "error_model": "numpy"}
    while _helpers:
        # Without `_nrt`, a helper skips counting references, which costs more than its work.
        numba.extending.register_jitable(_nrt=False, forceinline=True, **options)(_helpers.pop())
    # numba notices an edit to the kernel's own file only. This makes it notice the helpers' too.
    sources = Path(function.__code__.co_filename).parent.glob("*.py")
    function.__qualname__ += f"_{max(source.stat().st_mtime_ns for source in sources)}"
    try:
        return numba.njit(function, nogil=True, cache=True, **options)
    except RuntimeError:  # there is no folder in which to keep the machine code
        return numba.njit(function, nogil=True, **options)

"""Runs a kernel, interpreted or compiled by numba, from one source and with one result.

Loading numba takes longer than most searches. So kernels are interpreted until large grids have
used as much time as loading would take, and are compiled from then on.
"""

import os
import threading
import time
from collections.abc import Callable
from functools import cache, wraps
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

CLASSROOM_CELLS = 3_000  # time spent on a grid this small never leads to loading numba
LOADING_SECONDS = 1.0
CELL_SECONDS = 0.5e-6  # roughly what an interpreted search takes for each cell of its grid

# Variables with these names are never negative. Knowing that, numba indexes a fifth faster.
INDEX_NAMES = ("cell", "near", "pose", "entry", "slot", "bucket", "head", "tail")

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")

mode = os.environ.get("LABRIDER_NUMBA", "auto")  # or "always" or "never"
_seconds_left = LOADING_SECONDS
_helpers: list[Callable[..., Any]] = []
_compiling = threading.Lock()


def kernel(function: Callable[..., Result]) -> Callable[..., Result]:
    """Mark a function of numbers, flat arrays and tuples of them as one that numba may compile.

    Its first argument must be an array with an item for each cell, which gives the job's size.
    """
    compiled = None

    @wraps(function)
    def run(*arguments: Any) -> Any:
        global _seconds_left
        nonlocal compiled
        if mode != "never":
            if not compiled and (mode == "always" or _is_worth_compiling(len(arguments[0]))):
                with _compiling:
                    compiled = _compile(function)
            if compiled:
                return compiled(*arguments)
        began = time.perf_counter()
        result = function(*_as_memoryviews(arguments))
        if len(arguments[0]) > CLASSROOM_CELLS:
            _seconds_left -= time.perf_counter() - began
        return result

    return run


def helper(function: Function) -> Function:
    """Mark a plain function as one that kernels may call."""
    _helpers.append(function)
    return function


def expect(cells: int) -> None:
    """Say that searches of about so many cells are coming, to load numba now if it will pay."""
    global _seconds_left
    if _is_worth_compiling(cells):
        _seconds_left = 0


def _is_worth_compiling(cells: int) -> bool:
    return cells * CELL_SECONDS > _seconds_left


def _as_memoryviews(value: Any) -> Any:
    """A memoryview's items are Python's own numbers, which are far quicker to use than numpy's."""
    if isinstance(value, tuple):
        return tuple(map(_as_memoryviews, value))
    return value.data if isinstance(value, np.ndarray) else value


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

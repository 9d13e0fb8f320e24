"""Runs a kernel, interpreted or compiled by numba, from one source and with one result.

Loading numba takes about half a second, so kernels start out interpreted. Only when large grids
have used up that much time does the running search stop and begin again, compiled.
"""

import os
import sys
from collections.abc import Callable
from functools import cache
from typing import Any, Generic, TypeVar

import numpy as np

CLASSROOM_CELLS = 10_000  # work on a grid this small never loads numba
LOADING_SECONDS = 0.6
UNLIMITED = sys.maxsize

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")

mode = os.environ.get("LABRIDER_NUMBA", "auto")  # or "always" or "never"
_seconds_left = LOADING_SECONDS
_helpers: list[Callable[..., Any]] = []


def helper(function: Function) -> Function:
    """Mark a plain function as one that kernels may call."""
    _helpers.append(function)
    return function


class Kernel(Generic[Result]):
    """A function of numbers and flat arrays.

    Its first argument is a budget of steps. It returns the steps it took and its result, and
    gives up as soon as it is over the budget.
    """

    def __init__(self, function: Callable[..., tuple[int, Result]], step_seconds: float) -> None:
        self.function, self.step_seconds = function, step_seconds
        self.compiled: Callable[..., tuple[int, Result]] | None = None

    def run(self, cells: int, arguments: Callable[[], tuple[Any, ...]]) -> tuple[int, Result]:
        """Run on a grid of so many cells. Each attempt gets fresh `arguments()`."""
        global _seconds_left
        if self.compiled and mode != "never":
            return self.compiled(UNLIMITED, *arguments())
        if mode == "never" or (mode != "always" and cells <= CLASSROOM_CELLS):
            return self._interpret(UNLIMITED, arguments())
        if mode != "always" and _seconds_left > 0:
            budget = int(_seconds_left / self.step_seconds) if _has_numba() else UNLIMITED
            steps, result = self._interpret(budget, arguments())
            _seconds_left -= steps * self.step_seconds
            if steps <= budget:
                return steps, result
        self.compiled = _compile(self.function)
        return self.run(cells, arguments) if self.compiled else self.run_plain(arguments)

    def run_plain(self, arguments: Callable[[], tuple[Any, ...]]) -> tuple[int, Result]:
        return self._interpret(UNLIMITED, arguments())

    def _interpret(self, budget: int, arguments: tuple[Any, ...]) -> tuple[int, Result]:
        # A memoryview gives plain ints and floats, several times quicker than numpy's own.
        plain = [value.data if isinstance(value, np.ndarray) else value for value in arguments]
        return self.function(budget, *plain)


def kernel(step_seconds: float) -> Callable[[Callable[..., tuple[int, Result]]], Kernel[Result]]:
    """Make a Kernel of a function, given roughly how long one interpreted step takes."""
    return lambda function: Kernel(function, step_seconds)


@cache
def _has_numba() -> bool:
    from importlib.util import find_spec

    return find_spec("numba") is not None


@cache
def _compile(function: Function) -> Any:
    try:
        import numba
    except (ImportError, OSError):  # not installed, or not for this numpy
        return None
    while _helpers:
        numba.extending.register_jitable(_helpers.pop())
    try:
        return numba.njit(function, nogil=True, cache=True)
    except RuntimeError:  # no folder where the machine code can be kept
        return numba.njit(function, nogil=True)

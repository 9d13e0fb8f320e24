"""Calls a student's function that returns a path, in the script's own process."""

import reprlib
from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from itertools import islice
from operator import index
from types import ModuleType
from typing import Any

import msgspec

from labrider.planning import Cell
from labrider.record.endings import Ending
from labrider.runner.guard import Guard

DEMO_LAPS = 500_000  # for each statement at the top level of the file


class Loaded(msgspec.Struct, tag=True):
    found: bool  # whether the function is there
    trouble: Ending | None  # the first that the file's top level met


class Answer(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    """With no path, oddity or ending, the function returned None."""

    path: list[Cell] | None = None
    odd: str = ""  # how a result looks that is neither a path nor None
    floats: bool = False  # that result would be a path, if its numbers were whole
    ending: Ending | None = None  # if the function never returned
    printed: str = ""  # the last of it
    repeats: bool = False  # whether a search expanded its cells several times over

    @property
    def ran_away(self) -> bool:
        return self.ending is not None and self.ending.outcome in ("stuck", "limit")


class Done(msgspec.Struct, tag=True):
    ending: Ending | None = None


class StudentFunction:
    def __init__(self, guard: Guard, module: ModuleType, name: str, remembered: int = 200) -> None:
        """`remembered` is how many characters of what a call prints are kept."""
        self.guard, self._names, self._name = guard, vars(module), name
        self._blank = vars(module) | {"__name__": f"my_{name}"}  # so that a guarded demo stays out
        self._printed = ""
        self.laps = 0  # that its loops went in the last call

        def on_print(text: str) -> None:
            self._printed = (self._printed + text)[-remembered:]

        guard.on_print = on_print

    def load(self) -> Loaded:
        """Run the file again. Its own demo may fail without taking the function with it."""
        statements, trouble = [], None
        self._names.clear()
        self._names.update(self._blank)
        with self.guard.attempt(DEMO_LAPS) as attempt:
            statements = self.guard.compile().statements()
        for statement in statements:
            trouble = trouble or attempt.ending
            with self.guard.attempt(DEMO_LAPS) as attempt:
                exec(statement, self._names)
        return Loaded(callable(self._names.get(self._name)), trouble or attempt.ending)

    def call(self, arguments: tuple[object, ...], cells: int, laps: int | None = None) -> Answer:
        """`cells` is the size of the map, which sets the limit on laps unless that is given."""
        self._printed = ""
        # Room to scan a list of every cell, several times over, for each cell.
        answer = Answer()
        with self.guard.attempt(laps or 4_000 + 8 * cells**2) as attempt:
            answer = _as_answer(self._names[self._name](*arguments), 10 * cells)
        self.laps = attempt.laps
        answer = Answer(ending=attempt.ending) if attempt.ending else answer
        return msgspec.structs.replace(answer, printed=self._printed)


def as_cell(pair: Any) -> Cell:
    first, second = map(index, pair)
    if max(abs(first), abs(second)) >= 2**31:
        raise ValueError(pair)
    return first, second


def _as_answer(result: Any, longest: int) -> Answer:
    if result is None:
        return Answer()
    if isinstance(result, Iterator):
        result = list(islice(result, longest))
    floats = False
    if not isinstance(result, Set | Mapping | str):
        with suppress(TypeError, ValueError):
            return Answer([as_cell(cell) for cell in islice(result, longest)])
        with suppress(TypeError, ValueError):
            floats = all(a % 1 == b % 1 == 0 for a, b in islice(result, longest))
    return Answer(odd=reprlib.repr(result).encode(errors="replace").decode() or "?", floats=floats)

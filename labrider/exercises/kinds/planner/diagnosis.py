"""Finds a planner's mistake by experiment. Where no experiment shows one, it names none."""

from collections.abc import Callable, Iterable
from itertools import groupby, permutations

import numpy as np

from labrider.exercises.kinds.function import Answer, StudentFunction
from labrider.exercises.kinds.paths import apart
from labrider.exercises.kinds.planner.faults import Example, fault_in
from labrider.exercises.kinds.planner.grids import LURES, OPEN_FLOORS, ROOMS, SIMPLE
from labrider.exercises.kinds.planner.problem import FREE, WALL, Problem, grid_for
from labrider.planning import Cell
from labrider.runner.guard import LAPS_BETWEEN_CHECKS

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
OTHER_SYMBOLS = ("# ", "X.", "X ", "10", "*.", "@.", "W.")  # a wall, and then floor
TINY = 9  # cells: a planner that never ends on more has worked on fewer
SEVEN_BY_SEVEN = (FREE * 7,) * 7
SHUT_IN, CORRIDOR = Problem.drawn("S#G"), Problem.drawn("S..G")
UNCLEAR = "unclear"  # the cause of an answer that only looks like a known mistake
ABOUT_EDGES = {  # what each fault turns out to be, if a border of walls mends it
    "gave-up": "edge-left-out",
    "IndexError": "off-the-grid",
    **dict.fromkeys(("wrap-around", "through-wall", "jump"), "wrap-around"),
}

Repair = Callable[[list[Cell], Problem], list[Cell] | None]
Call = Callable[[Problem], tuple[object, ...]]  # makes the planner's arguments


class _LikeAList(tuple[int, ...]):
    """A cell that equals a list of its numbers too."""

    __hash__ = tuple.__hash__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | tuple) and tuple(other) == tuple(self)


class Planner:
    def __init__(self, function: StudentFunction, numbers: bool) -> None:
        self.function, self.numbers = function, numbers

    def ask(self, problem: Problem, call: Call | None = None) -> Answer:
        usual = grid_for(problem.rows, self.numbers), problem.start, problem.goal
        # From each room to the next, quadratic work grows under 4 times and exponential work 14.
        laps = 2_500 + 6 * self.function.laps if problem in ROOMS[1:] else None
        return self.function.call(call(problem) if call else usual, problem.size, laps)

    def solves(self, problems: Iterable[Problem], call: Call | None = None) -> bool:
        return not any(fault_in(self.ask(problem, call), problem) for problem in problems)

    def finds_paths(self, problems: Iterable[Problem], call: Call | None = None) -> bool:
        """Real ones, though a second mistake may make them too long."""
        faults = (fault_in(self.ask(problem, call), problem) for problem in problems)
        return all(not fault or fault.cause == "too-long" for fault in faults)


def misunderstanding(planner: Planner, failed: Example) -> str | None:
    """A mistake about what the planner is given, shown by giving it that and seeing it work."""
    problem = failed.problem
    if failed.answer.ran_away and problem.size > TINY:
        return None
    if planner.function.load().found and planner.solves([problem]):
        return "left-over-search"
    if failed.fault.cause == "too-long":
        return None
    for cause, call in _other_calls(planner.numbers):
        if planner.finds_paths([*SIMPLE, problem], call):
            return cause
    return None


def diagnose(planner: Planner, failed: Example) -> str | None:
    problem, answer, fault = failed
    if answer.ran_away:
        return _why_endless(planner, problem)
    if fault.cause == "too-long":
        return _why_too_long(planner)
    if fault.check == "no-path":
        return "not-none" if planner.finds_paths(SIMPLE) else None
    if answer.ending and answer.ending.message.startswith(f"KeyError: {problem.start}"):
        return "start-not-noted"
    if fault.cause in ABOUT_EDGES:
        walled_in = [each.walled_in() for each in (problem, *SIMPLE)]
        if planner.finds_paths(walled_in):
            return ABOUT_EDGES[fault.cause]
        if planner.finds_paths(walled_in, dict(_other_calls(planner.numbers))["swapped-axes"]):
            return "swapped-axes"
    if fault.cause in REPAIRS and not _repair_works(planner, REPAIRS[fault.cause]):
        return UNCLEAR
    return _why_no_path(planner) if fault.cause == "gave-up" else None


def _repair_works(planner: Planner, repair: Repair) -> bool:
    """Whether one change to what it returns makes a real path of every answer."""
    for problem in (*SIMPLE, *OPEN_FLOORS):
        if path := planner.ask(problem).path:
            fault = fault_in(Answer(repair(path, problem)), problem)
            if fault and fault.cause != "too-long":
                return False
    return True


def _with_ends(path: list[Cell], problem: Problem) -> list[Cell]:
    """Also drops any cell that comes twice in a row."""
    return [cell for cell, _ in groupby([problem.start, *path, problem.goal])]


def _route_among(cells: list[Cell], problem: Problem) -> list[Cell] | None:
    """For the cells that a search looked at: each is free, and beside an earlier one."""
    for number, cell in enumerate(cells[1:-1], 1):
        if not (problem.is_free(cell) and any(apart(cell, old) <= 1 for old in cells[:number])):
            return None
    return problem.shortest


REPAIRS: dict[str, Repair] = {
    "start-missing": _with_ends,
    "goal-missing": _with_ends,
    "repeated-cell": _with_ends,
    "reversed-path": lambda path, problem: _with_ends(path[::-1], problem),
    "swapped-axes": lambda path, problem: [cell[::-1] for cell in path],
    "jump": _route_among,
}


def _other_calls(numbers: bool) -> Iterable[tuple[str, Call]]:
    def given(grid: Callable[[Problem], object]) -> Call:
        return lambda problem: (grid(problem), problem.start, problem.goal)

    def drawn_with(symbols: str, as_numbers: bool) -> Call:
        table = str.maketrans(WALL + FREE, symbols)
        return given(lambda p: grid_for(tuple(r.translate(table) for r in p.rows), as_numbers))

    other_form = "wants-text" if numbers else "wants-numbers"
    yield other_form, drawn_with(WALL + FREE, not numbers)
    yield "swapped-axes", given(lambda p: grid_for(p.transposed().rows, numbers))
    yield "walls-swapped", drawn_with(FREE + WALL, numbers)
    yield other_form, drawn_with(FREE + WALL, not numbers)
    yield "changes-text", given(lambda p: [list(row) for row in p.rows])
    yield "wants-array", given(lambda p: np.array(grid_for(p.rows, True)))
    yield "wants-array", given(lambda p: np.array([list(row) for row in p.rows]))
    yield "argument-order", lambda p: (p.start, p.goal, grid_for(p.rows, numbers))
    yield "list-for-tuple", lambda p: (grid_for(p.rows, numbers), p.start, _LikeAList(p.goal))
    for symbols in OTHER_SYMBOLS:
        yield "other-symbols", drawn_with(symbols, False)


def _why_endless(planner: Planner, problem: Problem) -> str | None:
    if planner.ask(SHUT_IN).ran_away:  # where there is no cell to queue
        return "never-gives-up" if planner.solves([CORRIDOR]) else None
    if problem.shortest and problem.size <= TINY and not planner.ask(problem.cut_off()).ran_away:
        return "link-loop"  # with no path to build, it ends
    return "queued-again"


def _why_no_path(planner: Planner) -> str | None:
    middle = 3, 3
    next_door = [Problem(SEVEN_BY_SEVEN, middle, (3 + down, 3 + across)) for down, across in STEPS]
    if 0 < sum(planner.solves([problem]) for problem in next_door) < len(STEPS):
        return "missed-direction"
    # A row that is None raises an error as soon as the planner looks at it.
    far = Problem(SEVEN_BY_SEVEN, (0, 0), (6, 6))
    if planner.ask(far, lambda p: (None, p.start, p.goal)) == Answer():
        return "not-written-yet"
    near, cut_off = _laps(planner, (0, 1)), _laps(planner, None)
    if cut_off > 4 * near + 2 * LAPS_BETWEEN_CHECKS and not planner.solves(next_door[:1]):
        return "result-lost"  # it stops at the goal
    rows: list[object] = [*grid_for(SEVEN_BY_SEVEN[:3], planner.numbers), *[None] * 4]
    stops_early = planner.ask(far, lambda p: (rows, p.start, p.goal)) == Answer()
    two_away = [Problem(SEVEN_BY_SEVEN, middle, (3 + 2 * a, 3 + 2 * b)) for a, b in STEPS]
    if stops_early and not any(planner.solves([problem]) for problem in two_away):
        stays = planner.solves([Problem(SEVEN_BY_SEVEN, middle, middle)])
        return "gives-up-early" if stays else None
    return None


def _laps(planner: Planner, goal: Cell | None) -> int:
    """How much work a search of a wide floor is, with the goal on it or else cut off."""
    problem = Problem((FREE * 24,) * 24, (0, 0), goal or (0, 0))
    planner.ask(problem if goal else problem.cut_off())
    return planner.function.laps


def _why_too_long(planner: Planner) -> str:
    if planner.solves(OPEN_FLOORS):
        return "no-update" if planner.solves(LURES) else "overestimate"
    paths = [planner.ask(problem).path for problem in OPEN_FLOORS]
    for steps in permutations(STEPS):
        for marks_late in (False, True):
            pairs = zip(OPEN_FLOORS, paths, strict=True)
            if all(_depth_first(problem, steps, marks_late) == path for problem, path in pairs):
                return "takes-newest"
    return "wrong-order"


def _depth_first(problem: Problem, steps: Iterable[Cell], marks_late: bool) -> list[Cell] | None:
    """The path of a search that takes the newest cell, and notes cells when queued or taken."""
    stack, seen = [[problem.start]], {problem.start}
    while stack:
        path = stack.pop()
        if (here := path[-1]) == problem.goal:
            return path
        seen.add(here)
        for cell in ((here[0] + down, here[1] + across) for down, across in steps):
            if problem.is_free(cell) and cell not in seen:
                stack.append([*path, cell])
                seen.update(() if marks_late else [cell])
    return None

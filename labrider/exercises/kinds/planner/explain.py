"""A failure as the student reads it: the call, both paths drawn, and at most one hint."""

import ast
from itertools import pairwise

from labrider.exercises.drawings import Drawing, SmallMap
from labrider.exercises.kinds import paths
from labrider.exercises.kinds.planner.faults import Example
from labrider.exercises.kinds.planner.problem import Problem, grid_for
from labrider.exercises.rules import HINT, Failure
from labrider.planning import Cell
from labrider.record.endings import Ending
from labrider.record.script import Script
from labrider.runner.diagnosis import locate

ARROWS = {(0, 1): ">", (0, -1): "<", (-1, 0): "^", (1, 0): "v"}
BOUNDS = "0 <= row < len(grid) and 0 <= column < len(grid[0])"

HINTS = paths.HINTS | {
    "not-written-yet": "It does not look at the grid yet. Begin with a frontier that holds the "
    "start, and a loop that takes one cell out of it.",
    "gives-up-early": "It gives up after the first cells. Either a return None is inside the loop "
    "and belongs after it, or new cells do not get into the frontier.",
    "result-lost": "It stops at the goal, and then returns None. Put return in front of the path, "
    "and of any call that makes it. path.reverse() gives None: use path[::-1].",
    "start-not-noted": "The start has no entry. Give it a cost of 0 and a link of None before "
    "the loop, or stop following the links when you come to it.",
    "never-gives-up": "When no new cell can be reached, stop and return None.",
    "missed-direction": "It cannot step in all four directions. A cell's neighbours are "
    "(row - 1, column), (row + 1, column), (row, column - 1) and (row, column + 1).",
    "edge-left-out": f"It leaves out cells on the edge. A cell is inside if {BOUNDS}.",
    "swapped-axes": "A cell is (row, column), not (x, y). It is grid[row][column], with "
    "len(grid) rows and len(grid[0]) columns.",
    "diagonal-step": "A cell has four neighbours here, with no diagonals.",
    "wrap-around": "In Python, index -1 is the last row or column, and raises no error. Check "
    f"{BOUNDS} before you look at a cell.",
    "off-the-grid": f"Check {BOUNDS} before you look at grid[row][column]. A grid need not be "
    "square.",
    "through-wall": "Skip a neighbour that is a wall, in the grid that was given.",
    "takes-newest": "It takes the newest cell out of the frontier, not the oldest. pop() takes "
    "from the end where you add: use pop(0) or popleft(), or heapq with a priority.",
    "wrong-order": "Even with no wall in the way the path is too long, so cells leave the "
    "frontier in the wrong order. Take the one with the least cost so far + estimate, where the "
    "estimate is rows apart + columns apart.",
    "overestimate": "It is drawn to cells that only look near the goal. Take cells in order of "
    "cost so far + estimate, where the cost is the moves from the start, and the estimate is "
    "never more than the true distance: rows apart + columns apart, not squared or multiplied.",
    "no-update": "The first way found to a cell is not always the cheapest. When a neighbour can "
    "be reached for less than its known cost, and only then, change its cost and its link, and "
    "put it in the frontier again with its new priority, even if it is there already.",
    "wants-numbers": "It works on rows of 0 and 1, but was given rows of text. Check it with "
    '--numbers, where 1 is a wall, or test for a wall with == "#".',
    "wants-text": "It works on rows of text. Check it without --numbers.",
    "wants-array": "The grid is a list of {rows}, not a numpy array. Use len(grid), len(grid[0]) "
    "and grid[row][column].",
    "walls-swapped": "It works when walls and floor change places: {wall} is a wall here, and "
    "{floor} is free.",
    "other-symbols": "It tests for other symbols: {wall} is a wall here, and {floor} is free.",
    "changes-text": "It works on a list of lists, but a row is a string, which cannot be changed. "
    "Make a copy: [list(row) for row in grid].",
    "list-for-tuple": "The goal is a tuple, and a list never equals one: [2, 3] != (2, 3). Make "
    "every cell a tuple.",
    "argument-order": 'The grid comes first: "{signature}"',
    "left-over-search": "On its first call it gets this right, so it keeps something from "
    "earlier calls. Make every list, set and dict inside the function, not at the top of the "
    "file, in a class or as a default argument.",
}


def signature(function: str) -> str:
    return f"def {function}(grid, start, goal):"


def wrong_answer(
    script: Script, function: str, numbers: bool, example: Example, trouble: Ending | None
) -> Failure:
    """`trouble` is what the file's top level met."""
    problem = example.problem
    paths_by_title = {"Yours": example.answer.path, "A shortest path": problem.shortest}
    maps = [_small_map(title, problem, path) for title, path in paths_by_title.items() if path]
    drawing = Drawing(maps or [_small_map("The grid", problem, None)])
    return _failure(script, function, numbers, example, trouble, drawing)._replace(drawing=drawing)


def _failure(
    script: Script,
    function: str,
    numbers: bool,
    example: Example,
    trouble: Ending | None,
    drawing: Drawing,
) -> Failure:
    problem, answer, fault = example
    ending, cause = answer.ending and paths.believed(script, answer.ending), fault.cause
    if earlier := paths.left_undefined(script, trouble, ending):
        return earlier

    call = f"{function}({grid_for(problem.rows, numbers)}, {problem.start}, {problem.goal})"
    told = f"{call}\nreturned {paths.listed(answer)}\n\n{drawing}\n\n{fault.text}"
    if ending:
        told = f"{call}\ndid not return.\n\n{drawing}\n\n{locate(script, ending)}"
        cause = cause if cause in HINTS else paths.error_cause(ending, function)
        if not cause and answer.ran_away:
            return paths.failure_at(script, ending, told, ending.topic)
        if not cause:
            return paths.python_failure(script, ending, told)
    if cause not in HINTS:
        return Failure(told, cause)

    wall, floor, rows = ("1", "0", "lists") if numbers else ('"#"', '"."', "strings")
    hint = HINTS[cause].format(signature=signature(function), wall=wall, floor=floor, rows=rows)
    if cause == "queued-again" and (line := _idle_continue(script.source)):
        hint = (
            f"Cells are queued again and again. The continue on line {line} skips nothing: it "
            "goes on with the inner for loop. Test with in or any(), outside that loop."
        )
        return Failure(told + HINT + hint, "idle-continue", line)
    return paths.failure_at(script, ending, told + HINT + hint, cause)


def _idle_continue(source: str) -> int | None:
    """The line of a `continue` that is the last thing that its loop would do anyway."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.For(body=[*_, ast.If(body=[ast.Continue(lineno=line)], orelse=[])]):
                return line
    return None


def _small_map(title: str, problem: Problem, path: list[Cell] | None) -> SmallMap:
    """S and G are the ends, arrows the steps, * any other cell of the path, X a wall on it."""
    marks = dict.fromkeys(path or (), "*")
    for here, there in pairwise(path or ()):
        marks[here] = ARROWS.get((there[0] - here[0], there[1] - here[1]), "*")
    marks |= {cell: "X" for cell in marks if not problem.is_free(cell)}
    marks |= {problem.goal: "G", problem.start: "S"}
    rows, columns = (list(range(side)) for side in problem.shape)
    tiles = [[marks.get((r, c), problem.rows[r][c]) for c in columns] for r in rows]
    lines = ["   " + " ".join(str(column % 10) for column in columns)]
    lines += [f"{row:2} {' '.join(tiles[row])}" for row in rows]
    wrong = [(column, row) for (row, column), mark in marks.items() if mark == "X"]
    return SmallMap(title, columns, rows, tiles, "\n".join(lines), wrong)

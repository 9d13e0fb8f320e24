"""A failure as the student reads it: the call, both paths drawn, and one hint."""

import re
from itertools import pairwise

from labrider.exercises.astar.faults import Fault
from labrider.exercises.astar.problem import Answer, Problem, grid_for
from labrider.exercises.check import HINT, Failure
from labrider.exercises.text import side_by_side
from labrider.planning import Cell
from labrider.record.endings import Ending
from labrider.record.script import Script
from labrider.runner.code_hints import hint_from_code
from labrider.runner.diagnosis import locate

ARROWS = {(0, 1): ">", (0, -1): "<", (-1, 0): "^", (1, 0): "v"}
MOST_CELLS_LISTED = 16
SIGNATURE = "def astar(grid, start, goal):"

HINTS = {
    "no-astar": f'The check needs just this name, at the left margin: "{SIGNATURE}"',
    "signature": f'The check passes three things: "{SIGNATURE}"',
    "gave-up": "Return the path as soon as the goal comes out of the frontier, and None only "
    "once the frontier is empty. Row 0 and column 0 are inside the grid.",
    "not-a-path": "Return only the path, as in [(0, 0), (0, 1), (1, 1)]: not its cost, its nodes "
    "or the links between cells.",
    "not-none": "Loop only while the frontier holds a cell, and build a path only if the goal "
    "came out of it. After the loop, return None.",
    "start-missing": "Following the links back stops one cell early. Add the start as well.",
    "goal-missing": "Begin the path with the goal itself, and then follow the links back.",
    "reversed-path": "Following the links from the goal gives the path backwards. Reverse it, "
    "and see that it holds both ends.",
    "wrong-ends": "Follow the links from the goal back to the start, keep both, and reverse.",
    "swapped-axes": "A cell is (row, column), not (x, y). It is grid[row][column], with "
    "len(grid) rows and len(grid[0]) columns.",
    "repeated-cell": "Add each cell to the path once. An end is often added both in the loop and "
    "outside it.",
    "diagonal-step": "A cell has four neighbours here, with no diagonals. And the path is the "
    "chain of links back from the goal, not every cell that was looked at.",
    "jump": "The path is the chain of links back from the goal, not every cell that was looked at.",
    "wrap-around": "In Python, index -1 is the last row or column, and raises no error. Check "
    "0 <= row < len(grid) and 0 <= column < len(grid[0]) before you look at a cell.",
    "off-the-grid": "Check 0 <= row < len(grid) and 0 <= column < len(grid[0]) before you look "
    "at grid[row][column]. A grid need not be square.",
    "through-wall": "Skip a neighbour that is a wall, in the grid that astar was given.",
    "overestimate": "Take cells in order of cost so far + estimate, with an estimate that is never "
    "more than the true distance: rows apart + columns apart, not squared and not multiplied.",
    "no-update": "The first way found to a cell is not always the cheapest. When a neighbour can "
    "be reached for less than its known cost, and only then, change its cost and its link, and "
    "put it in the frontier again.",
    "start-is-goal": "When start == goal, return [start].",
    "endless-search": "Remember each cell's cost, and add a cell to the frontier only when it is "
    "new or has become cheaper. Stop when the frontier is empty, and give the start no link.",
    "unordered-nodes": "When two priorities tie, the heap compares what comes next. Push "
    "(priority, cell) with the cell as a tuple, or (priority, counter, node).",
    "wants-numbers": "This astar is right for rows of 0 and 1, but was given rows of text. Check "
    'it with --numbers, or test for a wall with == "#".',
    "wants-text": "This astar is right for rows of text. Check it without --numbers.",
    "left-over-search": "On its first call astar gets this right, so it keeps something from "
    "earlier calls. Make every list, set and dict inside the function, not at the top of the "
    "file or as a default argument.",
}
# Patterns for the first line of an ending's message.
ERRORS = {
    "signature": r"TypeError: astar\(\) (missing|takes)",
    "off-the-grid": r"IndexError: (\w+ index out of range|index .* is out of bounds)",
    "unordered-nodes": r"TypeError: '<' not supported",
    "endless-search": r"this (loop|ran)|.*out of memory",
}


def no_function(script: Script, trouble: Ending | None) -> Failure:
    if trouble and re.search(r"^def astar\b|import.*\bastar\b", script.source, re.MULTILINE):
        return _with_hint(locate(script, trouble), script, trouble)
    parts = [f"{script.name} has no function called astar."]
    if trouble and trouble.exception != "NameError":
        parts.append(locate(script, trouble))
    return Failure("\n".join(parts) + HINT + HINTS["no-astar"], "no-astar")


def wrong_answer(
    script: Script,
    problem: Problem,
    answer: Answer,
    fault: Fault,
    numbers: bool,
    trouble: Ending | None,
) -> Failure:
    """`trouble` is what the file's top level met."""
    ending, cause = answer.ending, fault.cause
    missing = ending and re.match(r"NameError: name '(\w+)'", ending.message)
    if trouble and ending and missing and missing[1] in script.text_of(trouble.line or 0):
        both = f"{locate(script, trouble)}\nThat left astar unable to run: {locate(script, ending)}"
        return _with_hint(both, script, trouble)

    call = f"astar({grid_for(problem.rows, numbers)}, {problem.start}, {problem.goal})"
    pictures = _drawing("Yours:", problem, answer.path) if answer.path else ""
    if problem.shortest:
        best = _drawing("A shortest path:", problem, problem.shortest)
        pictures = side_by_side(pictures, best) if pictures else best
    pictures = pictures or _drawing("The grid:", problem, None)
    if ending:
        told = f"{call}\ndid not return.\n\n{pictures}\n\n{locate(script, ending)}"
        said = ending.message.partition("\n")[0]
        guesses = (name for name, pattern in ERRORS.items() if re.match(pattern, said))
        cause = cause if cause in HINTS else next(guesses, cause)
        if fault.check == "no-path" and cause in ("IndexError", "KeyError", "ValueError"):
            cause = "not-none"
        if cause not in HINTS:
            return _with_hint(told, script, ending)
    else:
        told = f"{call}\nreturned {_listed(answer)}\n\n{pictures}\n\n{fault.text}"
    return Failure(told + HINT + HINTS[cause], cause, ending.line if ending else None)


def _with_hint(text: str, script: Script, ending: Ending) -> Failure:
    hint = hint_from_code(script, ending)
    if hint and not re.search(r"\b(robot|map)\b", hint.text):  # this exercise has neither
        return Failure(text + HINT + hint.text, hint.topic, ending.line)
    return Failure(text, ending.topic, ending.line)


def _listed(answer: Answer) -> str:
    if answer.path is None:
        return answer.odd[:300] or "None"
    cells = list(map(str, answer.path))
    if len(cells) > MOST_CELLS_LISTED:
        cells[MOST_CELLS_LISTED // 2 : -MOST_CELLS_LISTED // 2] = ["..."]
    return f"[{', '.join(cells)}]"


def _drawing(heading: str, problem: Problem, path: list[Cell] | None) -> str:
    """S and G are the ends, arrows the steps, * any other cell of the path, X a wall on it."""
    marks = dict.fromkeys(path or (), "*")
    for here, there in pairwise(path or ()):
        marks[here] = ARROWS.get((there[0] - here[0], there[1] - here[1]), "*")
    marks |= {cell: "X" for cell in marks if not problem.is_free(cell)}
    marks |= {problem.goal: "G", problem.start: "S"}
    lines = [heading, "   " + " ".join(str(column % 10) for column in range(problem.shape[1]))]
    for row, cells in enumerate(problem.rows):
        drawn = (marks.get((row, column), cell) for column, cell in enumerate(cells))
        lines.append(f"{row:2} {' '.join(drawn)}")
    return "\n".join(lines)

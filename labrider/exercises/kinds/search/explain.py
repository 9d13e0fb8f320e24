"""What is wrong with a search's answer, as the student reads it."""

from collections.abc import Iterator
from itertools import pairwise

from labrider.exercises.drawings import Drawing, SmallMap
from labrider.exercises.kinds import paths
from labrider.exercises.kinds.function import Answer, Loaded
from labrider.exercises.kinds.search.floor import Floor
from labrider.exercises.rules import HINT, Failure
from labrider.planning import Cell
from labrider.record.endings import Cause, Ending
from labrider.record.script import Script
from labrider.runner.diagnosis import locate

ARROWS = {(1, 0): ">", (-1, 0): "<", (0, 1): "^", (0, -1): "v"}
WIDEST_DRAWING = 48  # cells

HINTS = paths.HINTS | {
    "swapped-axes": "A cell is (x, y). Return the cells just as neighbours gave them.",
    "pair-as-cell": "neighbours gives pairs of a cell and its cost. Take each apart: "
    "for neighbour, step_cost in neighbours(cell). A heap's entries need the same.",
    "not-written-yet": "Put the start in a frontier. While the frontier holds a cell, take one "
    "out, and add those of its neighbours that are new.",
    "gives-up-early": "Go on while the frontier holds a cell, and return None only after that "
    "loop, not inside it.",
    "cells-skipped": "Every new neighbour goes into the frontier. Look for a break, or for an "
    "add that comes after the loop over the neighbours instead of inside it.",
}


def failure(
    script: Script, function: str, floor: Floor, loaded: Loaded, answer: Answer, order: list[Cell]
) -> Failure | None:
    signature = f"def {function}(start, goal, neighbours):"
    if not loaded.found:
        return paths.not_loaded(script, loaded.trouble, function, signature)
    call = f"{function}({floor.start}, {floor.goal}, neighbours)"
    drawn = None
    if ending := answer.ending and paths.believed(script, answer.ending):
        told = f"{call} did not return.\n\n{locate(script, ending)}"
        cause = _error_cause(ending, function, floor)
        if answer.ran_away and answer.repeats:
            cause = "queued-again"
        elif ending.cause == Cause.NO_CALL and floor.goal in _reached(floor, order):
            cause = "link-loop"  # the search is over, since this loop expands nothing
        if earlier := paths.left_undefined(script, loaded.trouble, ending):
            return earlier
        if not cause:
            return paths.python_failure(script, ending, told)
    elif fault := next(_faults(answer, floor, order), None):
        cause, drawn = fault[0], drawing(floor, answer.path)
        told = "\n\n".join(
            filter(None, (f"{call}\nreturned {paths.listed(answer)}", str(drawn), fault[1]))
        )
    else:
        return None
    hint = HINT + HINTS[cause].format(signature=signature) if cause in HINTS else ""
    return paths.failure_at(script, ending, told + hint, cause)._replace(drawing=drawn)


def short_of_the_goal(floor: Floor, order: list[Cell]) -> Failure | None:
    """Why a search never came to the goal, if it did not."""
    if floor.goal in _reached(floor, order) or _ran_out(floor, order):
        return None
    cause = ("not-written-yet", "gives-up-early", "cells-skipped")[min(len(order), 2)]
    told = (
        f"From {floor.start}, it asked for the neighbours of {len(order)} cell"
        f"{'s' * (len(order) != 1)}, and stopped before it came to the goal, {floor.goal}."
    )
    drawn = _drawing(floor, {"The cells that it expanded (o)": dict.fromkeys(order, "o")})
    # Many mistakes end a search after a few cells, so only the plainest get a hint.
    skipped = [cell for cell, _ in floor.neighbours(floor.start) or () if cell not in order]
    hint = HINT + HINTS[cause] if len(order) < 2 or skipped else ""
    return Failure(f"{told}\n\n{drawn}".strip() + hint, cause if hint else "gave-up", drawing=drawn)


def drawing(floor: Floor, path: list[Cell] | None) -> Drawing:
    best = floor.cheapest.path
    yours = {"Yours": _arrows(path)} if path else {}
    return _drawing(floor, yours | {"A cheapest route" if best else "The map": _arrows(best)})


def _reached(floor: Floor, order: list[Cell]) -> set[Cell]:
    return {floor.start} | {cell for each in order for cell, _ in floor.neighbours(each) or ()}


def _ran_out(floor: Floor, order: list[Cell]) -> bool:
    """Whether it expanded every cell on one side of a wall, which shows that there is no route."""
    if floor.cheapest.path:
        return False
    sides = floor, Floor(floor.world, floor.goal, floor.start)
    return any(side.costs_from_start.keys() <= set(order) for side in sides)


def _error_cause(ending: Ending, function: str, floor: Floor) -> str:
    said = ending.message
    if "neighbours takes a cell" in said and ("not ((" in said or ", (" in said.split("not")[1]):
        return "pair-as-cell"
    if not floor.cheapest.path and ending.exception in ("KeyError", "IndexError"):
        return "not-none"
    return paths.error_cause(ending, function)


def _faults(answer: Answer, floor: Floor, order: list[Cell]) -> Iterator[tuple[str, str]]:
    path = answer.path
    if not floor.cheapest.path:
        if path is not None or answer.odd:
            yield "not-none", "There is no route here, so the answer is None."
        if not _ran_out(floor, order):
            yield "gave-up", "There is no route, but it had not looked everywhere, so that is luck."
        return
    if floor.start == floor.goal and not path:
        yield "start-is-goal", "The start is the goal, so the route is one cell."
    yield from paths.shape_faults(answer, floor.start, floor.goal)
    if path:
        yield from paths.end_faults(path, floor.start, floor.goal)
        for step, text in paths.bad_steps(path):
            yield "jump" if any(step) else "repeated-cell", text
        yield from (("off-the-floor", f"{c} is not free.") for c in path if not floor.is_free(c))


def _arrows(path: list[Cell] | None) -> dict[Cell, str]:
    steps = pairwise(path or ())
    return {a: ARROWS.get((b[0] - a[0], b[1] - a[1]), "*") for a, b in steps}


def _drawing(floor: Floor, marks_by_title: dict[str, dict[Cell, str]]) -> Drawing:
    """Empty for a map that is too large."""
    if max(floor.world.width, floor.world.height) > WIDEST_DRAWING:
        return Drawing()
    return Drawing([_small_map(title, floor, marks) for title, marks in marks_by_title.items()])


def _small_map(title: str, floor: Floor, marks: dict[Cell, str]) -> SmallMap:
    """North is up. A digit is the cost of a slow tile."""
    world, marks = floor.world, marks | {floor.goal: "G", floor.start: "S"}
    rows = list(reversed(range(world.height)))
    tiles = [
        [marks.get((x, y), "." if tile.isalpha() else tile) for x, tile in enumerate(row)]
        for y, row in zip(rows, world.rows, strict=True)
    ]
    text = "\n".join(f"{y:2} {''.join(row)}" for y, row in zip(rows, tiles, strict=True))
    return SmallMap(title, list(range(world.width)), rows, tiles, text)

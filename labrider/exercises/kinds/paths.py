"""What can be wrong with a path that a function returns, and how to say so."""

import re
from collections.abc import Iterator
from itertools import pairwise

from labrider.exercises.kinds.function import Answer
from labrider.exercises.rules import HINT, Failure
from labrider.planning import Cell
from labrider.record.endings import Cause, Ending
from labrider.record.script import Script
from labrider.runner.code_hints import hint_from_code
from labrider.runner.diagnosis import locate

TAMPERED = Ending("error", "the script tampered with its link to the check.", None, Cause.TAMPERING)
MOST_CELLS_LISTED = 16

# For mistakes that both a planner and a search can make. {signature} is the function's first line.
HINTS = {
    "no-function": 'The check needs just this name, at the left margin: "{signature}"',
    "signature": 'The check passes three things: "{signature}"',
    "not-a-path": "Return only the path, as in [(0, 0), (0, 1), (1, 1)]: not its cost, its nodes "
    "or the links between cells.",
    "float-cells": "A cell needs whole numbers, such as (2, 3), not (2.0, 3.0). Use int(), or "
    "divide with //.",
    "printed-not-returned": "The path is printed, but the check sees only what is returned.",
    "not-none": "Loop only while the frontier holds a cell, and build a path only if the goal "
    "came out of it. After the loop, return None.",
    "start-missing": "Following the links back stops one cell early. Add the start as well.",
    "goal-missing": "The path stops one cell short. Add the goal as well.",
    "reversed-path": "The path is backwards. Following the links from one end lists that end "
    "first, so reverse it once, and see that it holds both ends.",
    "wrong-goal": "The search stops at a cell that is not the goal. Compare both of the cell's "
    "numbers with the goal's, as in cell == goal.",
    "repeated-cell": "Add each cell to the path once. An end is often added both in the loop and "
    "outside it.",
    "jump": "The path is the chain of links back from the goal, not every cell that was looked at.",
    "start-is-goal": "When start == goal, return [start].",
    "queued-again": "Cells are queued again and again. Note a cell when you add it to the "
    "frontier, and add it only if it is new or strictly cheaper than before.",
    "link-loop": "The goal is found, but following the links back never ends. Move on to the "
    "linked cell each time round, and never give the start a link: note it as seen first.",
    "unordered-nodes": "When two priorities tie, the heap compares what comes next. Push "
    "(priority, cell) with the cell as a tuple, or (priority, counter, node).",
}


def error_cause(ending: Ending, function: str) -> str:
    """The mistake that an error's own words show, if any."""
    if re.match(rf"TypeError: {function}\(\) (missing|takes)", ending.message):
        return "signature"
    return "unordered-nodes" if ending.message.startswith("TypeError: '<' not supp") else ""


def shape_faults(answer: Answer, start: Cell, goal: Cell) -> Iterator[tuple[str, str]]:
    """Causes and sentences, for an answer that is not a list of cells from start to goal."""
    if answer.odd:
        cause = "float-cells" if answer.floats else "not-a-path"
        yield cause, "Its numbers are floats." if answer.floats else "That is not a list of cells."
    elif not answer.path:
        shown = all(str(end) in answer.printed for end in (start, goal))
        is_printed = shown and re.search(r"\[(\(\d+, \d+\)(, )?)+\]\s*$", answer.printed)
        cause = "printed-not-returned" if is_printed else "gave-up"
        yield cause, "There is a path here, and it was not found."


def end_faults(path: list[Cell], start: Cell, goal: Cell) -> Iterator[tuple[str, str]]:
    first, last = path[0], path[-1]
    if (first, last) == (start, goal):
        return
    text = f"The path should run from {start} to {goal}, but it runs from {first} to {last}."
    if last == goal and apart(first, start) == 1:
        yield "start-missing", text
    if first == start and apart(last, goal) == 1:
        yield "goal-missing", text
    if first == goal:
        yield "reversed-path", text
    if (first[::-1], last[::-1]) == (start, goal):
        yield "swapped-axes", text
    yield "wrong-goal" if first == start else "wrong-ends", text


def bad_steps(path: list[Cell]) -> Iterator[tuple[Cell, str]]:
    """How far each step that is not to a neighbour goes on each axis, and a sentence."""
    for here, there in pairwise(path):
        step = abs(here[0] - there[0]), abs(here[1] - there[1])
        if step == (0, 0):
            yield step, f"{here} comes twice in a row."
        elif sum(step) > 1:
            yield step, f"From {here} to {there} is not one step."


def apart(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def listed(answer: Answer) -> str:
    if answer.path is None:
        return answer.odd[:300] or "None"
    cells = list(map(str, answer.path))
    if len(cells) > MOST_CELLS_LISTED:
        cells[MOST_CELLS_LISTED // 2 : -MOST_CELLS_LISTED // 2] = ["..."]
    return f"[{', '.join(cells)}]"


def believed(script: Script, ending: Ending) -> Ending:
    """An ending comes from the script's process, so it may name a file that is not there."""
    return ending if ending.file < len(script.files) else TAMPERED


def failure_at(script: Script, ending: Ending | None, text: str, cause: str) -> Failure:
    if not ending:
        return Failure(text, cause)
    return Failure(text, cause, ending.line, script.files[ending.file].name if ending.file else "")


def python_failure(script: Script, ending: Ending, text: str) -> Failure:
    """With the hint for an error in any Python program, if there is one."""
    hint = hint_from_code(script, ending)
    if hint and not re.search(r"\b(robot|map)\b", hint.text):  # a function is given neither
        return failure_at(script, ending, text + HINT + hint.text, hint.topic)
    return failure_at(script, ending, text, ending.topic)


def not_loaded(script: Script, trouble: Ending | None, function: str, signature: str) -> Failure:
    """Why there is no function to call."""
    trouble = trouble and believed(script, trouble)
    defines = rf"^def {function}\b|import.*\b{function}\b"
    if trouble and re.search(defines, script.source, re.MULTILINE):
        return python_failure(script, trouble, locate(script, trouble))
    parts = [f"{script.name} has no function called {function}."]
    if trouble and trouble.exception != "NameError":
        parts.append(locate(script, trouble))
    hint = HINTS["no-function"].format(signature=signature)
    return Failure("\n".join(parts) + HINT + hint, "no-function")


def left_undefined(script: Script, trouble: Ending | None, ending: Ending | None) -> Failure | None:
    """Where a call lacks a name because a line at the top of the file failed, that line's fault."""
    missing = ending and re.match(r"NameError: name '(\w+)'", ending.message)
    if not (trouble and ending and missing):
        return None
    trouble = believed(script, trouble)
    if missing[1] not in script.text_of(trouble.line or 0, trouble.file):
        return None
    both = f"{locate(script, trouble)}\nThat left it unable to run: {locate(script, ending)}"
    return python_failure(script, trouble, both)

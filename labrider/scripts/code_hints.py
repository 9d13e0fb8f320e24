"""Hints that come from Python's error or from the script's text."""

import re
from typing import NamedTuple

from labrider.simulation.itinerary import Ending
from labrider.simulation.record import Script


class Hint(NamedTuple):
    cause: str  # the same for everyone who makes this mistake
    text: str


ACTIONS = "move_forward|move_backward|turn_left|turn_right|wait"
NUMBERS = "front|left|right|center|pos[XYxy]|dir|time|width|height|start[XY]|finish[XY]"

# Each is a cause, a pattern and a hint. The pattern is tried on the error's first line, a newline,
# and the guilty line of the script; the hint may use its groups.
ERRORS = [
    (
        "math-not-imported",
        r"NameError: name '(math|random|time|collections|heapq|numpy)'",
        r'Put "import \1" at the top of the file.',
    ),
    (
        "math-not-imported",
        r"NameError: name '(cos|sin|pi)'",
        r'Put "import math" at the top of the file, and write math.\1.',
    ),
    (
        "missing-robot",
        rf"NameError: name '({ACTIONS}|is_ok|is_arrived|front|center|pos[XY])'",
        r"That belongs to the robot: write robot.\1.",
    ),
    (
        "misspelt-name",
        r"NameError",
        "Check the spelling and the capitals, and that the name gets its value before this line.",
    ),
    (
        "brackets-on-number",
        rf"not callable.*\n.*\b((?:robot|map)\.(?:{NUMBERS}))\s*\(",
        r"\1 is a number, not an action. Leave out the brackets.",
    ),
    (
        "map-called",
        r"'Map' object is not callable",
        "Here map is the floor plan, not Python's map(). Write [f(item) for item in items].",
    ),
    ("value-brackets", r"'Values' object is not callable", "Use square brackets: map.value[x, y]."),
    (
        "value-brackets",
        r"map.value needs both x and y|'Map' object (is not subscriptable|does not support item)",
        "Put x and y in one pair of brackets: map.value[x, y], not map.value[x][y].",
    ),
    (
        "float-index",
        r"must be whole numbers, not .*\d\.\d",
        "A cosine, a sine or a division gives a float. Round it: round(math.cos(robot.dir)).",
    ),
    (
        "assigned-to-robot",
        r"property '(\w+)' of 'Robot' object has no setter",
        r"robot.\1 can only be read. The robot changes by robot.move_forward() and by turning. "
        "To compare, write ==.",
    ),
    (
        "assigned-to-map",
        r"property '\w+' of 'Map' object has no setter",
        "Only the tile values can be changed, one at a time: map.value[x, y] = 0.",
    ),
    (
        "no-rear-sensor",
        r"'Robot' object has no attribute '(back|rear|behind)",
        "There is no sensor at the back. If front, left and right are all wrong, turn.",
    ),
    (
        "misspelt-name",
        r"'(Robot|Map)' object has no attribute",
        "Check the spelling and the capitals. print(dir(robot), dir(map)) lists every name.",
    ),
    (
        "wrote-outside",
        r"is outside the map",
        "Loop over range(map.width) for x and range(map.height) for y, and skip blocked tiles.",
    ),
    (
        "indentation",
        r"^(IndentationError|TabError)",
        "Indent the lines inside a loop, if or def by four more spaces, with no tabs.",
    ),
    (
        "syntax",
        r"^SyntaxError",
        "Look on this line and the one before for a missing colon, bracket or quote, "
        "or for = where == is meant.",
    ),
    (
        "recursion",
        r"^RecursionError",
        "A function calls itself without end. Give it a case that returns, or use a loop.",
    ),
    (
        "input",
        r"^EOFError",
        "Nobody can type during a run. Remove input(); robot and map know all that you need.",
    ),
    (
        "used-our-planner",
        r"is not available while a script is checked",
        "The planner is yours to write. Only labrider.student can be imported here.",
    ),
]

# Mistakes that raise no error, tried on each line of a script that failed.
SILENT = [
    (
        "missing-brackets",
        rf"(?:^|:)\s*(robot\.(?:{ACTIONS}))\s*$",
        r"\1 does nothing without brackets. Write \1().",
    ),
    (
        "missing-brackets",
        r"^\s*(?:while|if|elif)\b.*\b(robot\.is_ok|robot\.is_arrived|map\.blocked)\b(?!\s*\()",
        r"\1 without brackets always counts as true. Put brackets after it.",
    ),
    (
        "dir-in-degrees",
        r"robot\.dir\s*[=!]=\s*(?:-?90|180|270|360|[123]|[\"']\w+[\"'])(?![\w.]|\s*\*)",
        "robot.dir is in radians: 0 is east, math.pi / 2 north, math.pi west and "
        "3 * math.pi / 2 south.",
    ),
]

BY_CAUSE = {
    "exit": "Remove exit(). The run ends by itself once everything is delivered.",
    "endless-printing": "A loop that prints never ends. Check what should make its test false.",
    "memory": "A list or a string keeps growing. Check that each tile is added to it only once.",
    "killed": "Remove anything that ends the process or reaches into memory, such as os._exit.",
    "sleep": "Remove time.sleep(). robot.wait() lets simulated time pass, and takes no real time.",
    "no-call": "Something inside a loop has to change what its test looks at.",
}


def hint_from_code(script: Script, ending: Ending) -> Hint | None:
    if ending.outcome == "error":
        said = ending.message.partition("\n")[0] + "\n" + script.text_of(ending.line or 0)[:300]
        for cause, pattern, text in ERRORS:
            if found := re.search(pattern, said):
                return Hint(cause, found.expand(text))
    else:
        for number, line in enumerate(script.source.split("\n"), script.first_line):
            for cause, pattern, text in SILENT:
                if found := re.search(pattern, line[:300].partition("#")[0]):
                    return Hint(cause, f"On line {number}, {found.expand(text)}")
    return Hint(ending.cause, BY_CAUSE[ending.cause]) if ending.cause in BY_CAUSE else None

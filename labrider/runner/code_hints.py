"""Hints that come from Python's error, or from the limit that stopped a script."""

import re

from labrider.record.endings import Cause, Ending, Hint
from labrider.record.script import Script

ACTIONS = ("move_forward", "move_backward", "turn_left", "turn_right", "wait")
ROBOT_CALLS = "|".join([*ACTIONS, "is_ok", "is_arrived"])
ROBOT_NUMBERS = "front|left|right|center|pos[XYxy]"
MAP_NUMBERS = "width|height|start[XY]|finish[XY]"
NUMBERS = f"{ROBOT_NUMBERS}|dir|time|{MAP_NUMBERS}"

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
        "math-not-imported",
        r"NameError: name 'deque'",
        'Put "from collections import deque" at the top of the file.',
    ),
    (
        "missing-robot",
        rf"(?:NameError: name|'Map' object has no attribute) '({ROBOT_CALLS}|{ROBOT_NUMBERS})'",
        r"That belongs to the robot: write robot.\1.",
    ),
    (
        "missing-map",
        rf"(?:NameError: name|'Robot' object has no attribute) '({MAP_NUMBERS}|blocked)'",
        r"That belongs to the map: write map.\1.",
    ),
    (
        "local-variable",
        r"UnboundLocalError: .*? variable '(\w+)'",
        r"A function that assigns to \1 has a \1 of its own. Give it a value inside the function "
        r'first, or begin the function with "global \1".',
    ),
    (
        "used-our-planner",
        r"is not available while a script is checked",
        "The planner is yours to write. Only labrider.student can be imported here.",
    ),
    (
        "no-import-needed",
        r"(?:ModuleNotFound|Import)Error.*\n\s*(?:from \S+ )?import .*\b(?:robot|map)\b(?!\.)",
        "robot and map need no import: a script has them already. Remove this line. In a module "
        'of your own, write "from labrider.student import map, robot".',
    ),
    (
        "import-in-module",
        r"NameError: name 'robot'|AttributeError: type object 'map' has no",
        "Only the main script has robot and map already. Begin this file with "
        '"from labrider.student import map, robot".',
    ),
    (
        "missing-module",
        r"ModuleNotFoundError",
        "Check the spelling. A module of your own goes in the same folder as the script.",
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
    (
        "blocked-brackets",
        r"Map.blocked\(\) (missing|takes)|not subscriptable\n.*map\.blocked\s*\[",
        "Give x and y in one pair of round brackets: map.blocked(x, y).",
    ),
    (
        "action-argument",
        r"Robot\.(\w+)\(\) takes 1 positional",
        r"Nothing goes between the brackets: robot.\1(). To do it several times, use a loop.",
    ),
    (
        "missing-range",
        r"'int' object is not iterable\n\s*for .* in ([\w.]+)\s*:",
        r"To count up to a number, write range(\1).",
    ),
    (
        "name-taken",
        r"'(?!Map|Robot)\w+' object has no attribute '(\w+)'.*\n.*\b(map|robot)\.\1\b",
        r"The script has given the name \2 to something of its own. Call that something else.",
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
        r"'Robot' object (?:has no setter|attribute .* is read-only)\n.*?robot\.(\w+)",
        r"robot.\1 can only be read. To change where the robot is or faces, call "
        "robot.move_forward(), robot.turn_left() or robot.turn_right().",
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
        r"'Robot' object has no attribute '(?i:x|y|pos|position|heading|direction|angle)'",
        "The robot's tile is robot.posX and robot.posY, and its heading is robot.dir.",
    ),
    (
        "misspelt-name",
        r"'(Robot|Map)' object has no attribute",
        "Check the spelling and the capitals against the names in the lesson.",
    ),
    (
        "wrote-outside",
        r"is outside the map",
        "Loop over range(map.width) for x and range(map.height) for y, and skip blocked tiles.",
    ),
    (
        "indentation",
        r"^IndentationError: (unexpected indent|unindent)",
        "Lines in one block must begin in just the same column. Line this one up with the others.",
    ),
    (
        "indentation",
        r"^(IndentationError|TabError)",
        "Indent the lines inside a loop, if or def by four more spaces, with no tabs.",
    ),
    (
        "syntax",
        r"^SyntaxError: invalid (non-printable )?character",
        "Python cannot read a character here, which may have come with pasted text. Type the "
        "line again, with plain quotes and minus signs.",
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
        "A function has called itself about 1,000 deep. It needs a case that returns, such as a "
        "wall or a tile that is already done. On a large floor, use a loop instead.",
    ),
    (
        "input",
        r"^EOFError",
        "Nobody can type during a run. Remove input(), and put the value in the script.",
    ),
    (
        "input",
        r"^BdbQuit",
        "Nobody can type to a debugger here. Begin the file with "
        '"from labrider.student import map, robot", and run it with python itself.',
    ),
]

BY_CAUSE = {
    Cause.EXIT: "Remove exit(). It ends the whole script, and there was more to do.",
    Cause.ENDLESS_PRINTING: "If this loop should have ended, check what makes its test false. "
    "If it is right, print less, or move the print out of the inner loops.",
    Cause.MEMORY: "A list or a string keeps growing. Check that each tile is added only once.",
    Cause.RECORD_FULL: "Every value written is kept for the replay. On a map this large, "
    "fill once for each leg, or work in an array of your own and hand it to map.fill().",
    Cause.KILLED: "Remove anything that ends the process or reaches into memory, such as os._exit.",
    Cause.SLEEP: "Remove time.sleep(). A run needs no pauses: its replay plays at any speed.",
    Cause.FLAT_BATTERY: "Every move and turn drains the battery, so take the shortest way. Where "
    "there are doors, plan again before every step: one seen open may be a short cut.",
    Cause.NO_CALL: "A loop ends only if something inside it changes what its test looks at. A "
    "function that calls itself needs a case that returns.",
}


def hint_from_code(script: Script, ending: Ending) -> Hint | None:
    if ending.outcome == "error":
        said = (
            ending.message.partition("\n")[0]
            + "\n"
            + script.text_of(ending.line or 0, ending.file)[:300]
        )
        for cause, pattern, text in ERRORS:
            if found := re.search(pattern, said):
                return Hint(cause, found.expand(text))
    if ending.cause == Cause.SLEEP and ".get(" in script.text_of(ending.line or 0, ending.file):
        text = 'get() on an empty queue waits for ever. Loop with "while not queue.empty():".'
        return Hint("empty-queue", text)
    return Hint(ending.cause, BY_CAUSE[ending.cause]) if ending.cause in BY_CAUSE else None

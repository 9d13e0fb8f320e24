"""Scripts that go wrong as beginners' do. Most are the lesson's solution with one slip."""

from typing import NamedTuple

from support import ROOT, in_process

from labrider.exercises.advice import advised
from labrider.formats import load_mission
from labrider.policies.itinerary import plan_itinerary
from labrider.record.script import Script
from labrider.runner.run_script import run_script

LESSON = (ROOT / "examples" / "lesson.py").read_text(encoding="utf-8")
SENSOR_FREE = (ROOT / "examples" / "sensor_free.py").read_text(encoding="utf-8")

MAIN = LESSON[LESSON.index("while robot.is_ok():") :]
STEP = LESSON[LESSON.index("    wanted = ") : LESSON.index("\n\nwhile robot.is_ok():")]
FILLING = "while map.value[map.startX, map.startY] == 0:"
DRIVING = "while not robot.is_arrived():"
FINISH = "map.value[map.finishX, map.finishY] = 1"
RAISING = "        number = number + 1\n"
LAST_TURN = "    else:\n        robot.turn_left()"


def edited(*edits, source=LESSON):
    """The source with each old text, which must be there, replaced by the new one after it."""
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


def run_source(source, mission="clinic", host=in_process, **options):
    mission = load_mission(mission) if isinstance(mission, str) else mission
    script = Script("my_robot.py", source)
    return advised(run_script(mission, plan_itinerary(mission), script, host, **options))


class Mistake(NamedTuple):
    outcome: str
    cause: str
    blamed: str | None  # text on the line that the message must name
    source: str
    mission: str = "clinic"


def slip(outcome, cause, blamed, *edits, source=LESSON, mission="clinic"):
    return Mistake(outcome, cause, blamed, edited(*edits, source=source), mission)


SMALLEST = """\
    best = min(robot.front, robot.left, robot.right)
    if robot.left == best:
        robot.turn_left()
    elif robot.right == best:
        robot.turn_right()
    robot.move_forward()
"""
SMALLEST_FREE = SMALLEST.replace(
    "robot.front, robot.left, robot.right)",
    "[v for v in (robot.front, robot.left, robot.right) if v != -1], default=0)",
)
BY_DEGREES = """\
    x, y = robot.posX, robot.posY
    if robot.dir == 0 and map.value[x + 1, y] == robot.center - 1:
        robot.move_forward()
    elif robot.dir == 90 and map.value[x, y + 1] == robot.center - 1:
        robot.move_forward()
    else:
        robot.turn_left()
"""
EVERY_STEP = "while robot.is_ok():\n    fill()\n    step()\n"
OWN_GRID = """\
grid = [[0] * map.height for x in range(map.width)]
while grid[map.startX][map.startY] == 0:
    for x in range(map.width):
        for y in range(map.height):
            if grid[x][y] == 1:
                grid[x + 1][y] = 2
"""
FORWARD = "robot.move_forward()"

MISTAKES = {
    # Driving
    "crash": Mistake("crashed", "walls-ignored", FORWARD, f"while robot.is_ok():\n    {FORWARD}\n"),
    "crash inside try": Mistake(
        "crashed",
        "walls-ignored",
        FORWARD,
        f"while True:\n    try:\n        {FORWARD}\n    except:\n        robot.turn_left()\n",
    ),
    "crash that is ignored": Mistake(
        "crashed",
        "walls-ignored",
        FORWARD,
        f"while True:\n    try:\n        {FORWARD}\n    except:\n        pass\n",
    ),
    "spins": Mistake("stuck", "spin", "while", "while robot.is_ok():\n    robot.turn_left()\n"),
    "shuttles": Mistake(
        "stuck",
        "shuttle",
        "while",
        f"while robot.is_ok():\n    {FORWARD}\n    robot.move_backward()\n",
    ),
    "only waits": Mistake(
        "stuck", "endless-waiting", "robot.", "while robot.is_ok():\n    robot.wait()\n"
    ),
    "one step only": slip("incomplete", "ended-early", None, MAIN, "fill()\nstep()\n"),
    "one leg only": slip(
        "incomplete", "leg-not-begun", None, MAIN, f"fill()\n{DRIVING}\n    step()\n"
    ),
    "never called": slip(
        "incomplete",
        "never-called",
        None,
        MAIN,
        "def main():\n    while robot.is_ok():\n        fill()\n        step()\n",
    ),
    "tile behind": slip(
        "stuck",
        "next-tile-behind",
        DRIVING,
        LAST_TURN,
        "    elif robot.left == wanted:\n        robot.turn_left()",
    ),
    "smallest is a wall": slip("crashed", "followed-smallest", FORWARD, STEP, SMALLEST),
    "smallest is a 0": slip(
        "stuck", "followed-smallest", DRIVING, STEP, SMALLEST_FREE, mission="practice-1"
    ),
    "tile behind, refilling": slip(
        "stuck",
        "next-tile-behind",
        "while robot.is_ok",
        LAST_TURN,
        "    elif robot.left == wanted:\n        robot.turn_left()",
        MAIN,
        EVERY_STEP,
    ),
    "tile behind, turns once": slip(
        "crashed", "next-tile-behind", FORWARD, LAST_TURN, f"{LAST_TURN}\n        {FORWARD}"
    ),
    "fills and never drives": slip(
        "stuck", "never-called", "while robot.is_ok", MAIN, "while robot.is_ok():\n    fill()\n"
    ),
    "uphill": slip("stuck", "uphill", DRIVING, "center - 1", "center + 1"),
    "sensor read once": slip(
        "stuck",
        "stale-reading",
        DRIVING,
        "    wanted = robot.center - 1\n",
        "",
        "    fill()\n",
        "    fill()\n    wanted = robot.center - 1\n",
    ),
    "degrees": slip("stuck", "dir-in-degrees", DRIVING, STEP, BY_DEGREES),
    "not left out": slip(
        "stuck", "arrival-test", "while robot.is_ok", "while not robot", "while robot"
    ),
    "way shut": slip("stuck", "must-wait", FILLING, MAIN, EVERY_STEP, mission="night-shift"),
    # Filling
    "never raised": slip("stuck", "fill-never-raised", FILLING, RAISING, ""),
    "raised outside": slip("stuck", "fill-never-raised", FILLING, RAISING, RAISING[4:]),
    "raised with =+": slip("stuck", "fill-never-raised", FILLING, "= number + 1\n", "=+ 1\n"),
    "three neighbours": slip(
        "stuck", "missed-neighbour", FILLING, "    mark(x - 1, y, number)\n", ""
    ),
    "sets off too soon": slip("crashed", "fill-stops-short", FORWARD, FILLING, "while number < 5:"),
    "1 in the wrong place": slip("stuck", "one-elsewhere", DRIVING, FINISH, "map.value[5, 5] = 1"),
    "no 1": slip("stuck", "finish-not-numbered", FILLING, FINISH, "pass"),
    "== for =": slip(
        "stuck", "compared-not-assigned", FILLING, "[x, y] = number", "[x, y] == number"
    ),
    "left-over values": slip("stuck", "left-over-values", DRIVING, "map.value[x, y] = 0", "pass"),
    "filled once": slip(
        "stuck",
        "filled-once",
        "while robot.is_ok",
        MAIN,
        "fill()\nwhile robot.is_ok():\n    step()\n",
    ),
    "from the start": slip(
        "stuck",
        "numbered-from-start",
        DRIVING,
        FINISH,
        "map.value[map.startX, map.startY] = 1",
        "startX, map.startY] ==",
        "finishX, map.finishY] ==",
    ),
    "walls unmarked": slip("crashed", "walls-unmarked", FORWARD, "= -1", "= 0"),
    "overwrites": slip(
        "stuck",
        "number-overwritten",
        DRIVING,
        "if map.value[x, y] == 0:",
        "if map.value[x, y] != -1:",
    ),
    "own grid never filled": Mistake("stuck", "no-move", "while", OWN_GRID),
    "no robot call": Mistake(
        "stuck", "loop-never-advances", "while", "n = 0\nwhile n < 10:\n    m = n + 1\n"
    ),
    "loop inside try": Mistake(
        "stuck",
        "no-call",
        "while",
        "while True:\n    try:\n        n = 1\n    except BaseException:\n        pass\n",
    ),
    "one long call": Mistake("stuck", "no-call", "9 **", "n = 9\nn = 9 ** 9 ** n\n"),
    # Brackets and names
    "move without brackets": slip("stuck", "missing-brackets", DRIVING, FORWARD, FORWARD[:-2]),
    "is_ok without brackets": slip(
        "stuck",
        "missing-brackets",
        "while robot.is_ok",
        MAIN,
        "fill()\nwhile robot.is_ok:\n    step()\n",
    ),
    "is_arrived without brackets": slip(
        "stuck", "missing-brackets", "while robot.is_ok", "is_arrived()", "is_arrived"
    ),
    "own function without brackets": slip(
        "stuck", "missing-brackets", DRIVING, "        step()", "        step"
    ),
    "sensor with brackets": slip(
        "error", "brackets-on-number", "front()", "robot.front", "robot.front()"
    ),
    "misspelt action": slip("error", "misspelt-name", "foward", "move_forward", "move_foward"),
    "camel case": slip("error", "misspelt-name", "turnRight", "turn_right", "turnRight"),
    "misspelt variable": slip(
        "error", "misspelt-name", "wantd", "front == wanted", "front == wantd"
    ),
    "small true": Mistake("error", "misspelt-name", "true", "while true:\n    pass\n"),
    "no robot.": slip("error", "missing-robot", " move_forward", FORWARD, "move_forward()"),
    "no map.": slip("error", "missing-map", "(width)", "map.width", "width"),
    "map's name on robot": slip(
        "error", "missing-map", "robot.finishX", "map.finishX", "robot.finishX"
    ),
    "rear sensor": slip("error", "no-rear-sensor", "back", "robot.right ==", "robot.back =="),
    "action with a number": slip(
        "error", "action-argument", "forward(1)", "forward()", "forward(1)"
    ),
    "global not declared": slip(
        "error",
        "local-variable",
        "steps +=",
        "def step():\n",
        "steps = 0\ndef step():\n    steps += 1\n",
    ),
    "assigns posX": Mistake("error", "assigned-to-robot", "posX", "robot.posX = robot.posX + 1\n"),
    "assigns value": Mistake("error", "assigned-to-map", "value", "map.value = 0\n"),
    "[x][y]": slip("error", "value-brackets", "[x][y]", "[x, y] = -1", "[x][y] = -1"),
    "value()": slip(
        "error", "value-brackets", "value(x", "if map.value[x, y] == 0", "if map.value(x, y) == 0"
    ),
    "blocked[]": slip("error", "blocked-brackets", "blocked[", "blocked(x, y)", "blocked[x, y]"),
    "blocked(tile)": slip(
        "error", "blocked-brackets", "blocked((", "blocked(x, y)", "blocked((x, y))"
    ),
    "no range": slip("error", "missing-range", "in map.width", "range(map.width)", "map.width"),
    "past the edge": slip(
        "error", "wrote-outside", "= -1", "range(map.width)", "range(map.width + 1)"
    ),
    "no math": slip(
        "error", "math-not-imported", "math.cos", "import math", "", source=SENSOR_FREE
    ),
    "unrounded cosine": slip("error", "float-index", "x + cos", "round(", "(", source=SENSOR_FREE),
    "own map": Mistake("error", "name-taken", "width", "map = []\nprint(map.width)\n"),
    "robot.x": Mistake("error", "misspelt-name", "robot.x", "print(robot.x)\n"),
    "builtin map": Mistake("error", "map-called", "map(", "tile = list(map(int, ['1', '2']))\n"),
    "missing module": Mistake("error", "missing-module", "helpers", "import helpers\n"),
    "imports robot": Mistake("error", "no-import-needed", "js", "from js import robot\n"),
    "own error": Mistake("error", "ZeroDivisionError", "1 / 0", "def f():\n    1 / 0\nf()\n"),
    # Python itself
    "no colon": slip("error", "syntax", "def step", "def step():", "def step()"),
    "= for ==": slip("error", "syntax", "front = ", "front ==", "front ="),
    "unclosed bracket": slip(
        "error", "syntax", "sweep(number\n", "  sweep(number)", "  sweep(number"
    ),
    "curly quotes": Mistake("error", "syntax", "print", "print(\u201chello\u201d)\n"),
    "indentation": slip("error", "indentation", "number = 1", "    number = 1", "     number = 1"),
    "tab among spaces": slip("error", "indentation", "\tstep", "        step()", "\tstep()"),
    "recursion": Mistake(
        "error",
        "recursion",
        "    spread(",
        "def spread(x, y):\n    spread(x + 1, y)\nspread(1, 1)\n",
    ),
    "input": Mistake("error", "input", "input", "name = input('Which room? ')\n"),
    "exit": slip(
        "incomplete", "exit", "exit()", "        step()\n", "        step()\n    exit()\n"
    ),
    "endless printing": Mistake(
        "limit", "endless-printing", "print", "while True:\n    print('hi')\n"
    ),
    "prints in a stuck fill": slip(
        "limit", "fill-never-raised", "print", RAISING, "        print(map.value)\n"
    ),
    "runaway memory": Mistake(
        "limit", "memory", "append", "tiles = []\nwhile True:\n    tiles.append([0] * 1000000)\n"
    ),
    "sleeps": Mistake("stuck", "sleep", "sleep", "import time\ntime.sleep(1000)\n"),
    "empty queue": Mistake(
        "stuck",
        "empty-queue",
        "get",
        "import queue\ntiles = queue.Queue()\nwhile tiles:\n    tile = tiles.get()\n",
    ),
    "killed": Mistake("error", "killed", None, "import os\nrobot.turn_left()\nos._exit(1)\n"),
    "crashed interpreter": Mistake("error", "killed", "abort", "import os\nos.abort()\n"),
}

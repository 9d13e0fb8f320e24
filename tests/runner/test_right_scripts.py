"""Right scripts, in the many ways that people write them, are never stopped or failed."""

import codecs

import pytest
from mistakes import DRIVING, EVERY_STEP, LESSON, MAIN, edited, run_source
from support import ROOT, in_process

from courses.pathfinding.lesson.progress import is_perfect, reached
from labrider.exercises.checking import check_script, public_tasks
from labrider.exercises.course import default_exercise
from labrider.generator import hospital_mission
from labrider.interfaces import Limits
from labrider.record.script import Script
from labrider.record.script_file import read_script
from labrider.runner.process import in_child

UNTIMED = Limits(cpu_seconds=600)

SHAPES = [
    MAIN,
    EVERY_STEP,
    f"while robot.is_ok():\n    {DRIVING}\n        fill()\n        step()\n",
    "while robot.is_ok():\n    fill()\n"
    "    while robot.is_ok() and not robot.is_arrived():\n        step()\n",
    "while robot.is_ok():\n    fill()\n"
    "    while (robot.posX, robot.posY) != (map.finishX, map.finishY):\n        step()\n",
    f"for leg in range(3):\n    fill()\n    {DRIVING}\n        step()\n",
    "fill()\nwhile robot.is_ok():\n    step()\n    if robot.is_arrived():\n        fill()\n",
    "while True:\n    fill()\n    step()\n",
    "while robot.is_ok():\n    fill()\n    step()\nelse:\n    print('done')\nexit()\n",
    "def main():\n    while robot.is_ok():\n        fill()\n        step()\n"
    "if __name__ == '__main__':\n    main()\n",
]

BESIDE = "[(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]"
FILLS = {
    "sweeps": "",
    "a queue": f"""
from collections import deque
def fill():
    mark_walls()
    map.value[map.finishX, map.finishY] = 1
    queue = deque([(map.finishX, map.finishY)])
    while queue:
        x, y = queue.popleft()
        for tile in {BESIDE}:
            if map.value[tile] == 0:
                map.value[tile] = map.value[x, y] + 1
                queue.append(tile)
""",
    "a list that grows under its loop": f"""
def fill():
    mark_walls()
    map.value[map.finishX, map.finishY] = 1
    tiles = [(map.finishX, map.finishY)]
    for x, y in tiles:
        for tile in {BESIDE}:
            if not map.value[tile]:
                map.value[tile] = map.value[x, y] + 1.0
                tiles.append(tile)
""",
    "recursion": f"""
def visit(x, y, number):
    if map.value[x, y] == 0 or map.value[x, y] > number:
        map.value[x, y] = number
        for a, b in {BESIDE}:
            visit(a, b, number + 1)
def fill():
    mark_walls()
    visit(map.finishX, map.finishY, 1)
""",
    "relaxing from infinity": f"""
def fill():
    tiles = [(x, y) for x in range(map.width) for y in range(map.height)]
    for tile in tiles:
        map.value[tile] = -1 if map.blocked(*tile) else float("inf")
    map.value[map.finishX, map.finishY] = 1
    for _ in range(40):
        for x, y in tiles:
            for tile in {BESIDE}:
                if 0 < map.value[tile] < map.value[x, y] - 1:
                    map.value[x, y] = map.value[tile] + 1
""",
    "numpy": """
import numpy as np
def fill():
    robot.is_ok()
    walls = [[map.blocked(x, y) for y in range(map.height)] for x in range(map.width)]
    values = -np.array(walls, int)
    values[map.finishX, map.finishY] = 1
    for number in range(1, values.size):
        ring = values == number
        near = sum(np.roll(ring, shift, axis) for shift in (1, -1) for axis in (0, 1))
        values[(near > 0) & (values == 0)] = number + 1
    map.fill(values)
""",
    "a class and generators": """
class Filler:
    for size in [map.width * map.height]:
        limit = size
    def tiles(self):
        for x in range(map.width):
            yield from ((x, y) for y in range(map.height))
    def __call__(self):
        mark_walls()
        map.value[map.finishX, map.finishY] = 1
        for number in range(1, self.limit // 2):
            for x, y in self.tiles():
                if map.value[x, y] == number:
                    spread(x, y, number + 1)
fill = Filler()
""",
}


def passes(script, host=in_process, **options):
    tasks = public_tasks(default_exercise(), host, lambda mission: UNTIMED)
    checks = check_script(default_exercise(), tasks, script, host, **options).checks
    assert [check.message for check in checks[:6] if not check.passed] == []
    return checks


@pytest.mark.parametrize("shape", range(len(SHAPES)))
def test_every_shape_of_loop(shape):
    passes(Script("my_robot.py", edited(MAIN, SHAPES[shape])))


@pytest.mark.parametrize("name", FILLS)
def test_every_method_of_filling(name):
    passes(Script("my_robot.py", edited(MAIN, FILLS[name] + MAIN)))
    assert reached(run_source(edited(MAIN, FILLS[name] + "fill()\n"), limits=UNTIMED)) == 4


def test_a_very_slow_fill_at_every_step_has_room_to_spare():
    slow = """
def fill():
    mark_walls()
    map.value[map.finishX, map.finishY] = 1
    for number in range(1, map.width * map.height):
        for x in range(map.width):
            for y in range(map.height):
                for a, b in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
                    if not map.blocked(a, b) and map.value[x, y] == number:
                        mark(a, b, number + 1)
"""
    a_fifth = Limits(calls=Limits().calls // 5, cpu_seconds=600)
    source = edited(MAIN, f"{slow}{DRIVING}\n    fill()\n    step()\n")
    assert reached(run_source(source, limits=a_fifth)) == 5


def test_the_limits_grow_with_the_map():
    mission = hospital_mission(1, (60, 40))
    slowest = edited("while map.value[map.startX, map.startY] == 0", "while number < 500")
    source = edited(MAIN, "fill()\nrobot.turn_left()\n", source=slowest)
    assert run_source(source, mission, limits=UNTIMED).ending.outcome == "stuck"
    assert run_source(source, mission).ending.outcome == "incomplete"
    assert is_perfect(run_source(LESSON, mission))


@pytest.mark.parametrize(
    "saved",
    [
        LESSON.replace("\n", "\r\n").encode(),
        LESSON.replace("\n", "\r").encode(),
        codecs.BOM_UTF8 + LESSON.encode(),
        LESSON.replace("    ", "\t").encode(),
        LESSON.replace("\n", "  \n\n").rstrip().encode(),
        f"# coding: latin-1\n# Pédiatrie\n{LESSON}".encode("latin-1"),
        f"print('Pédiatrie ✓')\n{LESSON}".encode(),
        edited("from labrider.student import map, robot", "").encode(),
    ],
    ids=["CRLF", "CR", "BOM", "tabs", "spaces", "latin-1", "accents", "no import"],
)
def test_a_file_as_an_editor_saves_it(saved, tmp_path):
    (file := tmp_path / "my robot.py").write_bytes(saved)
    passes(read_script(file), upto=5)


def test_a_script_split_over_its_own_modules(tmp_path):
    (tmp_path / "tools").mkdir()
    (tmp_path / "tools" / "flood.py").write_text(edited(MAIN, ""))
    (main := tmp_path / "main.py").write_text(f"from tools.flood import *\n{MAIN}")
    passes(read_script(main), in_child, folder=tmp_path)
    assert not list(tmp_path.rglob("*.pyc"))


@pytest.mark.parametrize(
    ("name", "sensor_free"), [("lesson", False), ("sensor_free", True), ("drive_by_astar", True)]
)
def test_the_examples(name, sensor_free):
    folder = ROOT / "examples"
    checks = passes(read_script(folder / f"{name}.py"), in_child, folder=folder)
    assert checks[-2].passed == sensor_free

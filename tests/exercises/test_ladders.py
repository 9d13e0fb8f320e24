"""Better work gets the higher mark, on every seed. Each ladder runs from broken to excellent."""

import pytest
from exercise_kit import assert_in_order, edited, mark, solution
from exercises import test_search as search
from exercises import zoo

ROBOT = solution("lesson")
FUNCTIONS = ROBOT.partition("while robot.is_ok():")[0]
BACK_AND_FORTH = """    legs += 1
    if legs == 3:
        while robot.front != robot.center - 1:
            robot.turn_left()
        for _ in range(3):
            robot.move_forward()
            robot.move_backward()
"""


def wrong(name):
    return zoo.WRONG[name].source


LADDERS = {
    "lesson": {
        "a syntax error": "def fill(:",
        "marks the walls": f"{FUNCTIONS}mark_walls()",
        "fills": f"{FUNCTIONS}fill()",
        "drives one leg": f"{FUNCTIONS}fill()\nwhile not robot.is_arrived():\n    step()",
        "drives two legs": edited(
            ROBOT, "while robot.is_ok():", "for _ in 1, 2:\n    robot.is_ok()"
        ),
        "takes a detour": edited(
            ROBOT, "while robot.is_ok():", "legs = 0\nwhile robot.is_ok():",
            "    while not robot.is_a", f"{BACK_AND_FORTH}    while not robot.is_a",
        ),
        "the solution": ROBOT,
    },
    "astar": {
        "finds nothing": "def astar(grid, start, goal): pass",
        "backwards, and [] for none": edited(wrong("astar: reversed"), "return None", "return []"),
        "backwards": wrong("astar: reversed"),
        "only the ends": wrong("astar: only the ends"),
        "greedy, and [] for none": edited(wrong("astar: greedy"), "return None", "return []"),
        "greedy": wrong("astar: greedy"),
        "the solution": solution("astar"),
    },
    "search": {
        "finds nothing": "def search(start, goal, neighbours): pass",
        "returns it backwards": search.changed("route[::-1]", "route"),
        "depth first": edited(search.BREADTH_FIRST, "pop(0)", "pop()"),
        "breadth first": search.BREADTH_FIRST,
        "dijkstra": search.DIJKSTRA,
        "a weak estimate": search.changed(search.ESTIMATE, f"({search.ESTIMATE}) / 2"),
        "A*": search.ASTAR,
    },
}  # fmt: skip
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", LADDERS)
def test_marks_come_out_in_order(name, seed):
    marks = assert_in_order(name, LADDERS[name], seed)
    if name == "search":
        assert marks["depth first"] < mark(name, search.GREEDY, seed) < marks["dijkstra"]

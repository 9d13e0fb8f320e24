"""Solutions to `dispatch`, from broken to excellent."""

from exercise_kit import edited, solution

BEST = solution("dispatch")
BY_DEADLINE = edited(BEST, "            share_the_trip(hospital, robot, first)\n", "")
NEAREST = edited(BY_DEADLINE, " + 0.1 * time_left", "")
CHARGES = edited(NEAREST, "hospital.travel_time(robot.place, request.pickup)", "0")
FIRST_COME = """
def dispatch(hospital):
    for robot in hospital.robots:
        if not robot.stops and hospital.waiting:
            robot.take(hospital.waiting[0])
"""
LADDER = {
    "does nothing": "def dispatch(hospital): pass",
    "gives up after one rush": edited(FIRST_COME, "if not", "if hospital.time < 900 and not"),
    "uses one robot": edited(FIRST_COME, "hospital.robots", "hospital.robots[:1]"),
    "first come, first served": FIRST_COME,
    "charges in the lulls": CHARGES,
    "near and pressing": BY_DEADLINE,
    "the solution": BEST,
}

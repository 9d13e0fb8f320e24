"""Solutions to `explore`, from broken to excellent."""

from exercise_kit import edited, solution

BEST, FIRST_WEEK = solution("explore"), solution("lesson")
REFILLS = (
    FIRST_WEEK.partition("while robot.is_ok():")[0] + "while robot.is_ok():\n    fill()\n    step()"
)
BUMPS = edited(BEST, "if map.blocked(x, y):", "if False:")
WAITS = edited(BUMPS, "not walls[tile]", "not map.blocked(*tile)")
RANDOM_WALK = """
import math, random
while robot.is_ok():
    x = robot.posX + round(math.cos(robot.dir))
    y = robot.posY + round(math.sin(robot.dir))
    if map.blocked(x, y) or random.random() < 0.3:
        random.choice([robot.turn_left, robot.turn_right])()
    else:
        robot.move_forward()
"""
LADDER = {
    "a syntax error": "def fill(:",
    "the first week's": FIRST_WEEK,
    "stops after two deliveries": edited(
        BEST, "while robot.is_ok():", "while robot.is_ok() and len(map.stops) > 1:"
    ),
    "drives at people": BUMPS,
    "refills at every step": REFILLS,
    "waits at doors": WAITS,
    "the solution": BEST,
}

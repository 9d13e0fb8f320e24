"""The one look of every picture and page.

The hues are Okabe and Ito's, which colour-blind readers can tell apart. Even so, nothing is told
by colour alone: each thing also has a shape, a pattern or a number, named here beside its colour.
"""

INK = "#1c2430"
FAINT_INK = "#5b6675"
PAPER = "#ffffff"
BUTTON = "#eef1f5"

FLOOR = "#ffffff"
GRID = "#d5dae1"
WALL = "#465160"
MARGIN = "#ccd1d9"  # floor that is too near a wall for the robot's radius
SLOW = "#a9863f"  # dotted, with "×3" where that fits
SLOW_FLOOR = "#f3ead6"
DOOR = "#8a5a2b"  # a leaf across the doorway

ROBOT = "#f0e442"  # a disc that comes to a point in front, with an outline of ink
SENSOR = "#1a8fe3"  # brackets in the corners of each tile that a sensor reads
STATION = "#ffffff"  # a ring of ink round its letter
WRITTEN = "#d55e00"  # a thick frame round the tile that was just written
PERSON = "#cc79a7"  # a head and shoulders; smaller when standing aside
SHUT = "#d55e00"  # hatched: what is really shut
SHUT_FLOOR = "#fbe3d0"
BELIEF = "#1c2430"  # a dashed outline: what the robot counts as in its way
GOOD, BAD = "#007a59", "#b84600"  # beside words such as "on time" and "late"

# A leg's line also has arrows, and its number in a disc.
LEGS: tuple[str, ...] = ("#0072b2", "#d55e00", "#009e73", "#a8487f", "#b57a00", "#3d3d8f")
LEGS += "#7a2e0e", "#008da8", "#7d4fd1", "#5f7a00"

# Tile values run from the lowest to the highest. Both ends are pale enough for ink.
VALUES = ("#fdf6c9", "#cdebd0", "#a3d3e8", "#a9b4e0")
NEGATIVE = "#c5cad2"  # a value below 0 on a tile that is not a wall
VALUE_ON_WALL = "#b4bcc8"

# A search: explored cells are filled, and frontier cells also have a frame.
EXPLORED, FRONTIER = "#c4e2f5", "#0072b2"
EXPLORED_FROM_GOAL, FRONTIER_FROM_GOAL = "#fbe2b0", "#b57a00"  # dotted as well
GUESS = "#8f3a6b"  # h, which also has a corner of its own
ROUTE = "#d55e00"


def leg_colour(leg: int) -> str:
    return LEGS[leg % len(LEGS)]


def cost(value: float) -> str:
    return f"{value:,.2f}".removesuffix(".00")


def number(value: float) -> str:
    """A value in few enough characters to stand on a tile."""
    if abs(value) < 100_000 and value == round(value):
        return str(round(value))
    return f"{value:.3g}".replace("e+0", "e").replace("e+", "e").replace("inf", "∞")

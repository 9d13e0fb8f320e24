"""The colours of every picture and page, and how they write numbers.

The hues are Okabe and Ito's, which colour-blind readers can tell apart. Even so, nothing is told
by colour alone: each thing also has a shape, a pattern or a number (see scene/symbols.py).
"""

INK = "#1c2430"
FAINT_INK = "#5b6675"
PALE_INK = "#b4bcc8"  # for numbers on dark tiles
PAPER = "#ffffff"
BUTTON = "#eef1f5"
GOOD, BAD = "#007a59", "#b84600"  # beside words such as "on time" and "late"

GRID = "#d5dae1"
WALL, PALE_WALL = "#465160", "#b3bbc7"
MARGIN = "#d9dde4"  # floor that is too near a wall for the robot's radius
SLOW, SLOW_FLOOR = "#a9863f", "#f3ead6"
DOOR = "#8a5a2b"
FOG, WALL_IN_FOG = "#dcdfe5e6", "#b7bdc8"
BELIEVED_WALL = "#c8102e"

ROBOT = "#f0e442"
SENSOR = "#1a8fe3"
HIGHLIGHT = "#d55e00"
PERSON = "#cc79a7"
SHUT, SHUT_FLOOR = "#d55e00", "#fbe3d099"

# For legs, and for the robots of a fleet.
SERIES: tuple[str, ...] = ("#0072b2", "#d55e00", "#009e73", "#a8487f", "#b57a00", "#3d3d8f")
SERIES += "#7a2e0e", "#008da8", "#7d4fd1", "#5f7a00"

# From the lowest to the highest. Both ends of VALUES are pale enough for ink.
VALUES = ("#fdf6c9", "#cdebd0", "#a3d3e8", "#a9b4e0")
TRAFFIC = ("#fdeeb3", "#fbb457", "#e8632c", "#a3123a")
NEGATIVE = "#c5cad2"

# What a robot is doing. These differ in lightness too.
ACTIVITIES = {"idle": "#eef1f5", "driving": "#0072b2", "traffic": "#d55e00", "lift": "#e6b400"}
ACTIVITIES |= {"serving": "#8fd0f2", "charging": "#009e73"}

EXPLORED, FRONTIER = "#c4e2f5", "#0072b2"
EXPLORED_FROM_GOAL, FRONTIER_FROM_GOAL = "#fbe2b0", "#b57a00"
HEURISTIC = "#8f3a6b"
ROUTE = "#d55e00"


def priority_colour(rank: int) -> str:
    """The most urgent is orange, and the next blue."""
    return series_colour(rank ^ 1 if rank < 2 else rank)


def series_colour(number: int) -> str:
    return SERIES[number % len(SERIES)]


def cost(value: float) -> str:
    return f"{value:,.2f}".removesuffix(".00")


def table_seconds(seconds: float | None) -> str:
    """To a tenth of a second, or a hundredth where that says more."""
    return "" if seconds is None else f"{seconds:.2f}".removesuffix("0")


def duration(seconds: float) -> str:
    """With the same digits as the terminal's tables."""
    return f"{seconds:,.2f}".removesuffix("0") + " s"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + "s" * (number != 1)


def number(value: float) -> str:
    """A value in few enough characters to stand on a tile."""
    if 100 <= abs(value) < 99_999.5:
        return str(round(value))
    return f"{value + 0:.3g}".replace("e+0", "e").replace("e+", "e").replace("inf", "∞")


def label(text: str, longest: int) -> str:
    """A user's text on one line of limited length, with nothing that XML forbids."""
    words = " ".join(text[: 20 * longest].split())
    line = "".join(character if character.isprintable() else "\ufffd" for character in words)
    return line if len(line) <= longest else f"{line[: longest - 1]}…"


def in_full(value: float) -> str:
    """A value with all the digits that a controller would have written."""
    return f"{value + 0:.15g}".replace("inf", "∞")

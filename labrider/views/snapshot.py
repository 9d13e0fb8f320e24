"""A running simulation's first robot and its floor, quickly enough to draw at every step."""

import numpy as np
from numpy.typing import NDArray

from labrider.model import STEPS, Tile
from labrider.simulation import Simulation
from labrider.views import theme
from labrider.views.text_map import text_map

LONGEST_SIDE, LARGEST_TILE = 640, 32  # pixels
COLOURS = {"#": theme.WALL, "+": theme.DOOR, "*": theme.GOOD, "!": theme.SHUT}
COLOURS |= dict.fromkeys("23456789", theme.SLOW_FLOOR)


def _marks(simulation: Simulation) -> dict[Tile, str]:
    """! for a person or closure that the robot knows of, and * for its next stop."""
    robot = simulation.robots[0]
    world, knowledge = simulation.mission.site.floors[robot.floor], robot.knowledge
    in_the_way = np.argwhere(knowledge.blocked & ~knowledge.walls & ~world.doors).tolist()
    tiles: list[Tile] = [(x, y) for x, y in in_the_way]
    return dict.fromkeys(tiles, "!") | {stop.tile: "*" for stop in robot.stops[:1]}


def as_text(simulation: Simulation) -> str:
    robot = simulation.robots[0]
    marks = _marks(simulation) | {robot.tile: ">^<v"[robot.heading]}
    return text_map(simulation.mission.site.floors[robot.floor], marks) + "\n"


def as_pixels(simulation: Simulation) -> NDArray[np.uint8]:
    """Rows of RGB pixels, of one size on every floor so that they can make a video."""
    from PIL import Image, ImageColor, ImageDraw

    robot, floors = simulation.robots[0], simulation.mission.site.floors
    world = floors[robot.floor]
    width, height = max(floor.width for floor in floors), max(floor.height for floor in floors)
    symbols = np.full((width, height), ord("#"), np.uint8)
    symbols[: world.width, : world.height] = world.symbols
    for tile, mark in _marks(simulation).items():
        symbols[tile] = ord(mark)
    palette = np.full((128, 3), 255, np.uint8)
    for symbol, colour in COLOURS.items():
        palette[ord(symbol)] = ImageColor.getrgb(colour)

    side = max(1, min(LARGEST_TILE, LONGEST_SIDE // max(width, height)))
    image = Image.fromarray(palette[symbols.T[::-1]])
    image = image.resize((width * side, height * side), Image.Resampling.NEAREST)
    x, y = (robot.tile[0] + 0.5) * side, (height - robot.tile[1] - 0.5) * side
    (dx, dy), radius = STEPS[robot.heading], max(0.4 * side, 4)
    pen = ImageDraw.Draw(image)
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), theme.ROBOT, theme.INK, 2)
    pen.line((x, y, x + dx * radius, y - dy * radius), theme.INK, 3)
    return np.array(image)

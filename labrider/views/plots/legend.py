"""The legend's entries, and how the things that they stand for are styled."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.legend_handler import HandlerPatch
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle
from matplotlib.path import Path
from matplotlib.transforms import ScaledTranslation

from labrider.views import theme
from labrider.views.plots import shapes

GAP = 0.18  # inches between a map and its legend
DASHES = 0, (2.2, 1.4)
BELIEF_STYLE: dict[str, Any] = {"facecolor": "none", "edgecolor": theme.BELIEF, "linewidth": 1.2}
BELIEF_STYLE["linestyle"] = DASHES
SHUT_STYLE: dict[str, Any] = {
    "facecolor": (theme.SHUT_FLOOR, 0.6),
    "edgecolor": theme.SHUT,
    "hatch": "xxxx",
}
WAS_SHUT_STYLE: dict[str, Any] = {"facecolor": "none", "edgecolor": theme.SHUT, "hatch": "///"}
WALK_STYLE: dict[str, Any] = {"color": theme.PERSON, "linewidth": 1.6, "linestyle": (0, (1, 1.6))}


class Key(NamedTuple):
    """`layers` are drawn one over another. A dictionary is the style of a square."""

    text: str
    layers: tuple[Artist | dict[str, Any], ...]


def mark(shape: Path, fill: str, edge: str = "none", tile: float = 15, pen: float = 1) -> Line2D:
    """A shape at the size that it has on a tile of so many points."""
    size = 2 * tile * float(np.abs(shape.vertices).max())
    return Line2D([], [], ls="none", marker=shape, ms=size, mfc=fill, mec=edge, mew=pen)


def square(fill: str, edge: str = theme.GRID) -> dict[str, Any]:
    return {"facecolor": fill, "edgecolor": edge, "linewidth": 0.6}


def line(colour: str, badge: str = "") -> tuple[Artist, ...]:
    stroke = Line2D([], [], color=colour, linewidth=2.2)
    if not badge:
        return stroke, mark(shapes.ARROW, colour, tile=8)
    number = shapes.badge(badge)
    return stroke, mark(shapes.DISC, colour, tile=22), mark(number, theme.PAPER, tile=22)


WALL = Key("Wall", (square(theme.WALL, theme.WALL),))
MARGIN = Key("Too near a wall", (square(theme.MARGIN),))
SLOW = Key("Slow tile", (square(theme.SLOW_FLOOR), mark(shapes.DOTS, theme.SLOW, tile=12)))
DOOR = Key("Door", (mark(shapes.scaled(shapes.box(0.22, 1), 0.7), theme.DOOR),))
STATION = Key("Station", (mark(shapes.DISC, theme.STATION, theme.INK, 19),))
ROBOT = Key("Robot", (mark(shapes.ROBOT, theme.ROBOT, theme.INK, 16),))
SENSORS = Key("Tiles that its sensors read", (mark(shapes.BRACKETS, "none", theme.SENSOR, 11),))
WRITTEN = Key("Just written", (square("none", theme.WRITTEN) | {"linewidth": 1.8},))
FAILURE = Key("Where it failed", (mark(shapes.CROSS, theme.BAD, theme.PAPER, 22),))
CHARGER = Key("Charger", (mark(shapes.BOLT, theme.ROBOT, theme.INK, 12),))
PERSON = Key("Person", (mark(shapes.PERSON, theme.PERSON, theme.INK),))
WALKER = Key("Person and their walk", (Line2D([], [], **WALK_STYLE), *PERSON.layers))
SHUT = Key("Really shut", (SHUT_STYLE,))
WAS_SHUT = Key("Shut earlier", (WAS_SHUT_STYLE,))
BELIEF = Key("Blocked, the robot believes", (BELIEF_STYLE,))


def add_legend(ax: Axes, keys: Sequence[Key]) -> Legend:
    """A legend to the right of the axes."""
    handles = [
        tuple(_Square(**layer) if isinstance(layer, dict) else layer for layer in key.layers)
        for key in keys
    ]
    return ax.legend(
        handles,
        [key.text for key in keys],
        handler_map={_Square: HandlerPatch(_centred_square)},
        loc="upper left",
        bbox_to_anchor=(1, 1),
        bbox_transform=ax.transAxes + ScaledTranslation(GAP, 0, ax.figure.dpi_scale_trans),
        frameon=False,
        fontsize=8.5,
        borderaxespad=0,
        borderpad=0,
        handlelength=2.4,
        handletextpad=0.6,
        labelspacing=0.75,
    )


class _Square(Patch):
    pass


def _centred_square(width: float, height: float, **_: object) -> Patch:
    return Rectangle((width / 2 - 5.5, height / 2 - 5.5), 11, 11)

"""What every picture has: a world's walls, slow tiles, doors and stations, on axes in metres."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from labrider.model import Tile, World
from labrider.views import theme
from labrider.views.plots import legend, shapes
from labrider.views.plots.artists import GridLines, Ground, Marks, Numbers, Pattern, Site
from labrider.views.plots.names import Names
from labrider.views.plots.sheet import extent

COLOURS = theme.FLOOR, theme.WALL, theme.MARGIN, theme.SLOW_FLOOR
FLOOR, WALL, MARGIN, SLOW = range(4)

LEAST_MARK, MOST_MARK = 22, 64  # points: the tile size that stations and robots are drawn for


class Floor:
    def __init__(self, ax: Axes, world: World) -> None:
        self.site = site = Site(ax, world)
        self.ground = Ground(site)
        GridLines(site)
        self._slow = Pattern(site, shapes.DOTS, 7, facecolors=theme.SLOW, zorder=1.1)
        self._factors = Numbers(site, 0.2, 0.5, (1, 1), theme.DOOR, text="×{:g}".format)
        self._factors.set_zorder(1.1)
        self._doors = Marks(site, 5, facecolors=theme.DOOR, zorder=1.2)
        ring = {"facecolors": theme.STATION, "edgecolors": theme.INK, "linewidths": 1.2}
        self._stations = Marks(site, LEAST_MARK, MOST_MARK, zorder=5, **ring)
        self._letters = Marks(site, LEAST_MARK, MOST_MARK, facecolors=theme.INK, zorder=7)
        self.names = Names(site, self._stations)
        _label_axes(site, world)
        self.show_world(world)

    def show_world(self, world: World, margin: NDArray[np.bool_] | None = None) -> None:
        """`margin` marks the floor that is too near a wall for the robot."""
        self.world, slow = world, world.cost > 1
        self._codes = slow.astype(np.uint8) * np.uint8(SLOW)
        if margin is not None:
            self._codes[margin] = MARGIN
        self._codes[world.walls] = WALL
        self.solid = world.walls if margin is None else world.walls | margin
        self.ground.show(self._codes, COLOURS)
        self._slow.where = slow
        self._factors.show(world.cost, slow)

        doors = np.argwhere(world.doors)
        leaves = [shapes.turned(shapes.DOOR, self.site.yaw + turn) for turn in (0, np.pi / 2)]
        self._doors.put([leaves[_runs_east(world, x, y)] for x, y in doors.tolist()], doors)

    def tint(self, shades: NDArray[np.uint8], colours: Sequence[str]) -> None:
        """Colour each tile whose shade is `n` with `colours[n - 1]`. Shade 0 is the bare floor."""
        codes = np.where(shades, shades + np.uint8(len(COLOURS) - 1), self._codes)
        self.ground.show(codes, [*COLOURS, *colours])

    def show_stations(self, extra: Mapping[Tile, str] = {}) -> list[Tile]:
        """Ring the world's stations and some other tiles, each round its letter if it has one."""
        letters = dict.fromkeys(self.world.stations.values(), "") | dict(extra)
        letters |= self.world.letter_on
        self._stations.put(shapes.DISC, list(letters))
        dot = shapes.scaled(shapes.DISC, 0.3)
        inside = [
            shapes.glyphs(text, 0.32, bold=True) if text else dot for text in letters.values()
        ]
        self._letters.put(inside, list(letters))
        return list(letters)

    def keys(self) -> list[legend.Key]:
        """The legend's entries for whatever this floor has."""
        present = (
            (legend.WALL, self.world.walls),
            (legend.MARGIN, self._codes == MARGIN),
            (legend.SLOW, self._slow.where),
            (legend.DOOR, self.world.doors),
        )
        return [key for key, tiles in present if tiles.any()]


def _label_axes(site: Site, world: World) -> None:
    ax, (left, right, bottom, top) = site.ax, extent(world)
    ax.set(xlim=(left, right), ylim=(bottom, top), xlabel="x (m)", ylabel="y (m)", aspect="equal")
    ax.spines[:].set_visible(False)
    ax.grid(False)
    ax.tick_params(color=theme.FAINT_INK, labelcolor=theme.FAINT_INK, labelsize=8, length=3)
    ax.ticklabel_format(useOffset=False, style="plain")
    ax.format_coord = partial(_describe, world)  # type: ignore[method-assign]
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))


def _describe(world: World, x: float, y: float) -> str:
    """What a window shows for the mouse's place."""
    return f"tile {world.tile_at(x, y)}, at {x:.2f} m, {y:.2f} m"


def _runs_east(world: World, x: int, y: int) -> bool:
    """Whether the wall that a door stands in runs east and west."""

    def solid(*tiles: Tile) -> int:
        return sum(not world.contains(t) or bool(world.walls[t] | world.doors[t]) for t in tiles)

    return solid((x - 1, y), (x + 1, y)) > solid((x, y - 1), (x, y + 1))

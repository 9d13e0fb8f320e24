"""One map of a search: its frontier, the cells that it has explored, and its route."""

import numpy as np
from matplotlib.axes import Axes

from labrider.model import Tile, World
from labrider.views import theme
from labrider.views.plots import legend, shapes
from labrider.views.plots.artists import Marks, Numbers, Pattern, Style
from labrider.views.plots.floor import LEAST_MARK, MOST_MARK, Floor
from labrider.views.plots.routes import Line, Routes
from labrider.views.search_scene import EXPLORED, FROM_GOAL, FRONTIER, SearchScene

# By state. A frontier's frame is so small on a fine map that it looks solid.
SHADES = theme.FLOOR, theme.EXPLORED, theme.FLOOR, theme.EXPLORED_FROM_GOAL
NUMBER_CORNERS = {"f": (-1, 1), "g": (-1, -1), "h": (1, -1)}
FRAME, ROUND_FRAME = shapes.box(0.97, 0.97), shapes.scaled(shapes.ROUNDEL, 1.08)


class SearchMap:
    def __init__(self, ax: Axes, world: World) -> None:
        self.floor = Floor(ax, world)
        site = self.floor.site
        self._from_goal = Pattern(
            site, shapes.DOT, 5, facecolors=theme.FRONTIER_FROM_GOAL, zorder=1.3
        )
        frame: Style = {"facecolors": "none", "linewidths": 1.3, "zorder": 1.4}
        self._frontier = Pattern(site, FRAME, 0, edgecolors=theme.FRONTIER, **frame)
        self._far_frontier = Pattern(
            site, ROUND_FRAME, 0, edgecolors=theme.FRONTIER_FROM_GOAL, **frame
        )
        self._numbers = {
            "f": Numbers(site, 0.23, 0.7, NUMBER_CORNERS["f"], bold=True, text=_short),
            "g": Numbers(site, 0.23, 0.42, NUMBER_CORNERS["g"], text=_short),
            "h": Numbers(site, 0.23, 0.42, NUMBER_CORNERS["h"], theme.GUESS, text=_short),
        }
        self._current = Marks(
            site, 5, edgecolors=theme.WRITTEN, **frame | {"linewidths": 2, "zorder": 2}
        )
        self._routes = Routes(site)
        ring: Style = {
            "facecolors": "none",
            "edgecolors": theme.ROUTE,
            "linewidths": 2,
            "zorder": 6,
        }
        self._ends = Marks(site, LEAST_MARK, MOST_MARK, **ring)

    def show_search(self, search: SearchScene | None, ends: tuple[Tile, Tile] | None) -> None:
        """Change to another search, or to none. Then `show` one of its steps."""
        self.search, floor, world = search, self.floor, self.floor.world
        path = (search.route.path if search else None) or []
        self._routes.show([Line(path, theme.ROUTE)] if path else [])
        self._moves = self._routes.moves

        names, roles = dict(world.name_on), dict(zip(ends or (), ("Start", "Goal"), strict=False))
        floor.show_stations(dict.fromkeys(roles, ""))
        self._ends.put(shapes.DISC, list(roles))
        roles = {t: f"{role}: {names.pop(t)}" if t in names else role for t, role in roles.items()}
        worth = (~world.walls).astype(np.uint8)
        if search:
            worth.put(search.cells, 2)
            worth[*np.array(path, np.intp).reshape(-1, 2).T] = 5
            shown = np.concatenate([search.f, search.g, search.h])
            self._numbers["g"].room = 0.42 if search.is_guided else 0.8
            longest = len(_short(shown.max() // 1 + 0.1 * bool((shown % 1).any())))
            for name, numbers in self._numbers.items():
                numbers.longest = longest
                numbers.set_visible(search.is_guided or name == "g")
        floor.names.show(roles | names, worth, path, (0.33, -0.33))

    def show(self, step: int) -> None:
        states = np.zeros(self.floor.site.shape, np.uint8)
        self._current.put([], [])
        for numbers in self._numbers.values():
            numbers.show(states, states > 0)
        if search := self.search:
            moment = search.moment(step)
            states = moment.states
            for name, numbers in self._numbers.items():
                if numbers.font_size() or moment.finished:
                    numbers.show(getattr(search, name)[moment.events], states > 0)
            self._routes.moves = [moves * moment.finished for moves in self._moves]
            if moment.current and not moment.finished:
                self._current.put(FRAME, moment.current)
        self.floor.tint(states, SHADES)
        self._frontier.where = states == FRONTIER
        self._far_frontier.where = states == FRONTIER + FROM_GOAL
        self._from_goal.where = states == EXPLORED + FROM_GOAL

    def numbers_fit(self) -> bool:
        return bool(self._numbers["g"].font_size())


def _short(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def search_keys(two_waves: bool, moving: bool) -> list[legend.Key]:
    start = ", from the start" * two_waves
    frame = {"linewidth": 1.3}
    keys = [
        legend.Key("Route", legend.line(theme.ROUTE)),
        legend.Key(
            "Start and goal", (legend.mark(shapes.DISC, theme.STATION, theme.ROUTE, 19, 2),)
        ),
        legend.Key(f"Explored{start}", (legend.square(theme.EXPLORED),)),
        legend.Key(f"Frontier{start}", (legend.square(theme.FLOOR, theme.FRONTIER) | frame,)),
    ]
    if two_waves:
        dot = legend.mark(shapes.scaled(shapes.DOT, 0.7), theme.FRONTIER_FROM_GOAL)
        ring = legend.mark(ROUND_FRAME, theme.FLOOR, theme.FRONTIER_FROM_GOAL, 12, 1.3)
        keys.append(legend.Key("Explored, from the goal", (legend.square(SHADES[3]), dot)))
        keys.append(legend.Key("Frontier, from the goal", (ring,)))
    return keys + [legend.WRITTEN._replace(text="Just taken")] * moving


def number_keys(guided: bool) -> list[legend.Key]:
    meanings = {"f": "f, the priority", "g": "g, the cost so far", "h": "h, the guess at the rest"}

    def key(name: str) -> legend.Key:
        letter = shapes.glyphs(name, 0.55, *NUMBER_CORNERS[name], bold=name == "f")
        cell = legend.mark(shapes.box(1, 1), theme.FLOOR, theme.GRID, 13)
        return legend.Key(
            meanings[name],
            (cell, legend.mark(letter, theme.GUESS if name == "h" else theme.INK, tile=13)),
        )

    return [key(name) for name in ("fgh" if guided else "g")]

"""The scene of some searches, side by side. At time n, each has taken n cells from its frontier."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np

from labrider.model import STEPS, Tile, World
from labrider.planning.route import Route, Trace
from labrider.views import theme
from labrider.views.scene import ground, marks, pacing, symbols
from labrider.views.scene.marks import Mark, Numbers, Panel, Scene, Shape, Swatch, Symbol, Tiles

COUNTS_MOVES = ("bfs", "bidirectional")  # these ignore what tiles cost
ROUTE = Shape(stroke=theme.ROUTE, width=2.4)
ENDS = symbols.piece(Shape("disc", theme.PAPER, theme.ROUTE, 2, scale=0.5), key="Start and goal")
TAKEN = Symbol(symbols.WRITTEN.shapes, "Just taken", least=5)
NUMBERS = {
    "f": Numbers((-1, 1), bold=True, key="f, the priority"),
    "g": Numbers((-1, -1), key="g, the cost so far"),
    "h": Numbers((1, -1), theme.HEURISTIC, key="h, the guess at the rest"),
}
MOVES = Numbers((-1, -1), key="g, the moves so far, in a breadth-first search")


def _frontier(outline: str, colour: str, key: str) -> Swatch:
    frame = Shape(outline, stroke=colour, width=1.3, scale=0.95)
    return Swatch(symbol=Symbol((frame,), key, needs=5), small=colour)


_DOT = Shape("disc", theme.FRONTIER_FROM_GOAL, scale=0.12, x=0.33, y=0.33)
STATES = (
    Swatch(),
    _frontier("square", theme.FRONTIER, "Frontier"),
    Swatch(theme.EXPLORED, Symbol(key="Explored")),
    _frontier("rounded", theme.FRONTIER_FROM_GOAL, "Frontier, from the goal"),
    Swatch(theme.EXPLORED_FROM_GOAL, Symbol((_DOT,), "Explored, from the goal", needs=5)),
)


def search_scene(world: World, routes: Mapping[str, Route], start: Tile, goal: Tile) -> Scene:
    """Each route comes from `find_path(..., trace=True)` or from `student_route`."""
    panels = [search_panel(world, name, route, (start, goal)) for name, route in routes.items()]
    journey = " to ".join(theme.label(world.label(end), 20) for end in (start, goal))
    name, end = theme.label(world.name, 24) or "Map", max(map(_steps, routes.values()))
    if len(panels) == 1:
        title, status = f"{name}: {panels[0].title}, {journey}", panels[0].status
    else:
        title, status = f"{name}: {len(panels)} searches", lambda time: f"From {journey}"
    return Scene(title, panels, end, status, frames=pacing.search_frames)


def search_panel(world: World, name: str, route: Route | None, ends: Sequence[Tile]) -> Panel:
    panel, path = ground.new_panel(world, theme.label(name, 32)), route and route.path
    panel.marks += [ground.slow_tiles(world), ground.wall_tiles(world), *ground.doors(world)]
    if route and route.trace:
        last = _steps(route)
        panel.marks += _trace_marks(world, route, route.trace)
        panel.marks += [marks.line_through(ROUTE, path or [], arrows=True, since=last, key="Route")]
        panel.status = lambda time: counts(route) if time >= last else f"{time:,.0f} explored"
    names = dict(world.name_on)
    roles = {
        tile: f"{role}: {names.pop(tile)}" if tile in names else role
        for tile, role in zip(ends, ("Start", "Goal"), strict=False)
    }
    panel.marks += [*ground.station_rings(world), marks.marker_at(ENDS, ends)]
    panel.marks += [*ground.station_letters(world), *ground.names(world, roles | names, path or ())]
    return panel


def every_key() -> list[Symbol]:
    """The legend for a world that is being edited, which may come to hold anything."""
    layers = [Tiles(name=name, numbers=style) for name, style in NUMBERS.items()]
    palette = *STATES, symbols.WALL, symbols.slow(2)
    layers.append(Tiles(palette=palette, values=np.arange(len(palette))))
    route = marks.line_through(ROUTE, [(0, 0), (0, 1)], arrows=True, key="Route")
    pieces = [marks.marker_at(symbol, [(0, 0)]) for symbol in (symbols.DOOR, symbols.STATION, ENDS)]
    return Scene("", [Panel((1, 1), marks=[*layers, route, *pieces])]).legend()


def counts(route: Route) -> str:
    explored = f"{route.explored:,} explored"
    if not route.path:
        return f"no route, {explored}"
    return f"cost {theme.cost(route.cost)}, {theme.count(len(route.path) - 1, 'move')}, {explored}"


def student_route(world: World, expanded: Sequence[Tile], path: Sequence[Tile] | None) -> Route:
    """A search known only by the cells whose neighbours it asked for, and by what it returned."""
    inside = list(filter(world.contains, expanded))
    events, reached = [(*cell, False) for cell in inside[:1]], set(inside[:1])
    for x, y in inside:
        beside = ((x + dx, y + dy) for dx, dy in STEPS)
        new = [t for t in beside if t not in reached and world.contains(t) and not world.walls[t]]
        events += [(x, y, True), *((*tile, False) for tile in new)]
        reached.update([(x, y), *new])
    rows = np.array(events, np.int32).reshape(-1, 3)
    unknown, taken = np.full(len(rows), np.nan), rows[:, 2] > 0
    trace = Trace(rows[:, :2], taken, np.zeros_like(taken), unknown, unknown, unknown)
    cost = sum(int(world.cost[there]) for _, there in pairwise(path)) if path else np.inf
    packed = np.array(path or (), np.int32).tobytes()
    return Route(packed, cost, len(expanded), "", False, trace)


def _steps(route: Route) -> int:
    return int(route.trace.taken.sum()) if route.trace else 0


def _trace_marks(world: World, route: Route, trace: Trace) -> Iterator[Mark]:
    times, tiles = np.cumsum(trace.taken), trace.cells[:, 0] * world.height + trace.cells[:, 1]
    states = (1 + trace.taken + 2 * trace.from_goal).astype(np.uint8)
    yield Tiles(palette=STATES, times=times, tiles=tiles, values=states)
    # Without a heuristic, h is 0 and f is g, so g says it all.
    for name in "" if np.isnan(trace.g).all() else "fgh" if trace.h.any() else "g":
        style = MOVES if route.algorithm in COUNTS_MOVES else NUMBERS[name]
        values = getattr(trace, name).round(2)
        yield Tiles(name=name, numbers=style, blank=-1, times=times, tiles=tiles, values=values)
    (x, y), taken = trace.cells[trace.taken].T, times[trace.taken]
    yield marks.Marker(symbol=TAKEN, x=x, y=y, times=taken, angles=0 * x, until=len(x), focus=True)

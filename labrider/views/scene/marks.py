"""The four kinds of mark, and the panels and scenes that hold them.

The painters (plots/panel.py and player/painter.js) draw these and know nothing else. Places are
in tiles, with (0, 0) the middle of the lower left one; sizes on paper are in points. Time is the
scene's own: steps for one robot or a search, and seconds for a fleet.
"""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from labrider.model import World
from labrider.record.events import Fill
from labrider.views import theme
from labrider.views.scene.outlines import OUTLINES

Array = NDArray[Any]
EMPTY: Array = np.zeros(0, np.int32)
NUMBERS_NEED = 20  # points on a tile's side, for numbers in its corners
CELL = 1.75  # with thin walls, a cell is this many tiles wide, and a wall what is left of two


class Shape(Struct, frozen=True, omit_defaults=True):
    """One of the OUTLINES in outlines.py, or a short text, on a tile of size 1."""

    outline: str = "square"
    fill: str = ""
    stroke: str = ""
    width: float = 1
    dashes: tuple[float, ...] = ()
    hatch: str = ""  # "/" or "x", for a square
    text: str = ""
    bold: bool = False
    scale: float = 1
    x: float = 0
    y: float = 0


class Symbol(Struct, frozen=True, omit_defaults=True):
    """Shapes drawn one over another, as if a tile were between `least` and `most` points."""

    shapes: tuple[Shape, ...] = ()
    key: str = ""  # what the legend calls it
    least: float = 0
    most: float = inf
    needs: float = 0  # it is left out where tiles are smaller than this


class Swatch(Struct, frozen=True, omit_defaults=True):
    """How one kind of tile looks."""

    colour: str = ""
    symbol: Symbol = Symbol()
    small: str = ""  # the colour where tiles are too small for the symbol


class Numbers(Struct, frozen=True, omit_defaults=True):
    """How a layer's values are written on the tiles, where they fit."""

    corner: tuple[int, int] = (0, 0)  # (0, 0) is the middle, unless another mark is there
    colour: str = theme.INK
    bold: bool = False
    key: str = ""


class Reset(Struct, array_like=True, gc=False):
    """Every tile gets its value from one of a layer's `fills`, or becomes blank."""

    time: float
    first_change: int  # the earlier changes no longer count
    fill: int | None = None
    level: float | None = None  # values above it are still blank


class Mark(Struct, kw_only=True, omit_defaults=True, tag=str.lower):
    since: float = 0
    until: float = inf
    group: str = ""  # if it has one, it shows only when that group is asked for

    def shows(self, time: float, groups: Collection[str]) -> bool:
        return self.since <= time < self.until and (not self.group or self.group in groups)


class Tiles(Mark, kw_only=True):
    """A value on every tile: an index into the `palette`, or a number shaded along the `ramp`.

    At `times[i]`, the tile `tiles[i]`, which is `x * height + y`, takes `values[i]`.
    """

    name: str = ""  # of its numbers
    palette: tuple[Swatch, ...] = ()
    ramp: tuple[str, ...] = ()
    numbers: Numbers | None = None
    blank: int = 0
    initial: Array | None = None
    times: Array = EMPTY
    tiles: Array = EMPTY
    values: Array = EMPTY
    resets: list[Reset] = []
    fills: list[Fill] = []

    def version(self, time: float) -> tuple[int, int]:
        """How many resets and changes there have been."""
        resets = bisect_right(self.resets, time, key=lambda reset: reset.time)
        return resets, bisect_right(self.times, time)

    def at(self, time: float, shape: tuple[int, int]) -> Array:
        """An `[x, y]` array, which the caller must not change."""
        (resets, last), first, values = self.version(time), 0, self.initial
        if resets:
            reset = self.resets[resets - 1]
            first, values = reset.first_change, None
            if reset.fill is not None:
                values = self.fills[reset.fill].values(shape)
                if reset.level is not None:
                    values = np.where(values <= reset.level, values, self.blank)
        if values is None:
            values = np.full(shape, self.blank, self.values.dtype)
        if last > first:
            values = values.astype(np.result_type(values, self.values))
            values.put(self.tiles[first:last], self.values[first:last])  # the last one wins
        return values


class Line(Mark, kw_only=True):
    """Points joined in order. With `times`, it grows steadily, and each part stays for `lasts`."""

    shape: Shape
    x: Array
    y: Array
    times: Array | None = None
    lasts: float = inf
    part: tuple[float, float] | None = None  # the times of its two ends, if not all is drawn
    gaps: Array | None = None  # true at each point that is not joined to the one before
    arrows: bool = False
    shift: float = 0  # up and to the right, to run beside other lines
    key: str = ""

    def ends(self, time: float) -> tuple[float, float]:
        """The times of the first and last points that are drawn."""
        if self.times is None:
            return 0, inf
        first, last = self.part or (self.times[0], self.times[-1])
        return max(first, time - self.lasts), min(last, time)

    def points(self, time: float) -> tuple[Array, Array]:
        """Those that are drawn at a time, and which of them follow a gap."""
        inner, ends = slice(None), []
        if self.times is not None:
            first, last = self.ends(time)
            if first >= last:
                return EMPTY.reshape(0, 2), EMPTY
            inner = slice(bisect_right(self.times, first), bisect_right(self.times, last))
            ends = [_between(self.times, end, self.x, self.y) for end in (first, last)]
        points = np.column_stack([self.x[inner], self.y[inner]])
        gaps = np.zeros(len(points), bool) if self.gaps is None else self.gaps[inner]
        if ends:
            points, gaps = np.vstack([ends[0], points, ends[1]]), np.r_[False, gaps, False]
            gaps[-1] = self.gaps is not None
        return points + self.shift, gaps

    def icon(self) -> Symbol:
        colour, width, dashes = self.shape.stroke, self.shape.width, self.shape.dashes
        stroke = Shape("dash", stroke=colour, width=width, dashes=dashes)
        return Symbol((stroke, *[Shape("arrow", colour, scale=0.55)] * self.arrows), self.key)


class Marker(Mark, kw_only=True):
    """A symbol at every one of some places or, with `times`, at each in turn for `lasts`."""

    symbol: Symbol
    x: Array
    y: Array
    times: Array | None = None
    lasts: float = inf
    angles: Array | None = None  # quarter turns anticlockwise; without them it stays upright
    smooth: bool = False  # it moves steadily from each place to the next
    size: tuple[float, float] = (1, 1)  # in tiles: a bar is a square that is stretched
    focus: bool = False  # a view that is zoomed in follows it

    def poses(self, time: float) -> Array:
        """A row of x, y and angle for each place where it is."""
        columns = self.x, self.y, *([] if self.angles is None else [self.angles])
        if self.times is None:
            return np.column_stack([*columns, 0 * self.x][:3])
        now = bisect_right(self.times, time) - 1
        if now < 0 or time >= self.times[now] + self.lasts:
            return EMPTY.reshape(0, 3)
        pose = _between(self.times, time if self.smooth else self.times[now], *columns)
        return np.array([[*pose, 0][:3]])


class Label(Mark, kw_only=True):
    """Text beside a place, on the first of its `sides` where it covers no other label."""

    text: str
    x: float
    y: float
    sides: list[tuple[int, int]]
    colour: str = ""  # with one, it has no frame


@dataclass(eq=False)
class Panel:
    """One map, or a chart. Its layers of tiles are drawn first, and then the rest in order."""

    shape: tuple[int, int]
    world: World | None = None  # which places it in metres
    title: str = ""
    status: Callable[[float], str] = lambda time: ""
    marks: list[Mark] = field(default_factory=list)
    frozen_at: float | None = None  # it shows this time, whatever the scene's is
    thin: bool = False  # the even rows and columns are the thin walls of a maze


class Chart(NamedTuple):
    """Marks with seconds across and rows downward."""

    panel: Panel
    seconds: float
    rows: dict[float, str]


class Frame(NamedTuple):
    time: float
    milliseconds: int


@dataclass
class Scene:
    title: str
    panels: list[Panel]
    end: float = 0
    status: Callable[[float], str] = lambda time: ""  # under the title
    caption: Callable[[float], str] = lambda time: ""  # under the maps
    chart: Chart | None = None
    action_times: Sequence[float] = ()  # where the arrow keys stop
    groups: Callable[[float], Collection[str]] = lambda time: ()
    first_keys: Callable[[float], list[Symbol]] = lambda time: []  # more, for a plot's legend
    frames: Callable[[float], list[Frame]] = lambda last: [Frame(last, 0)]  # of an animation

    def marks(self, times: Collection[float] | None = None) -> Iterator[Mark]:
        """Those that show at any of some times, or else all of them."""
        moments = [(time, self.groups(time)) for time in times or ()]
        for panel in self.panels:
            own = moments if panel.frozen_at is None else [(panel.frozen_at, ())]
            for mark in panel.marks:
                if times is None or any(mark.shows(*moment) for moment in own):
                    yield mark

    def legend(self, times: Collection[float] | None = None) -> list[Symbol]:
        """A symbol for each kind of thing that shows: what moves, then the rest from the top."""
        marks = [*self.marks(times), *(self.chart.panel.marks if self.chart else ())][::-1]
        if times and len(times) == 1 and all(panel.frozen_at is None for panel in self.panels):
            marks = [m for m in marks if not isinstance(m, Marker) or len(m.poses(*times))]
        marks.sort(key=lambda mark: (isinstance(mark, Tiles), not getattr(mark, "smooth", False)))
        keys = {symbol.key: symbol for mark in marks for symbol in _keys_of(mark) if symbol.key}
        numbers = sorted(key for key, symbol in keys.items() if symbol.needs == NUMBERS_NEED)
        return [icon(keys[key]) for key in (*(k for k in keys if k not in numbers), *numbers)]


def icon(symbol: Symbol) -> Symbol:
    """A symbol moved and scaled so that its first shape fills a tile, for a legend."""
    first = symbol.shapes[0]
    if first.outline == "dash":
        return symbol
    reach = 2 * max(abs(part) for stroke in OUTLINES[first.outline] for p in stroke for part in p)
    factor = min(1 / (reach * first.scale), 2.5)
    shapes = (
        replace(s, scale=s.scale * factor, x=(s.x - first.x) * factor, y=(s.y - first.y) * factor)
        for s in symbol.shapes
    )
    return replace(symbol, shapes=tuple(s for s in shapes if max(abs(s.x), abs(s.y)) < 0.6))


def _between(times: Array, time: float, *columns: Array) -> list[float]:
    now = max(bisect_right(times, time) - 1, 0)
    then = min(now + 1, len(times) - 1)
    share = (time - times[now]) / (times[then] - times[now]) if times[then] > time else 0
    return [column[now] + (column[then] - column[now]) * share for column in columns]


def _keys_of(mark: Mark) -> Iterator[Symbol]:
    if isinstance(mark, Marker) and len(mark.x):
        yield mark.symbol
    elif isinstance(mark, Line) and mark.key and len(mark.x) > 1:
        yield mark.icon()
    elif isinstance(mark, Tiles):
        for value, swatch in enumerate(mark.palette):
            arrays = mark.values, EMPTY if mark.initial is None else mark.initial
            if swatch.symbol.key and any((array == value).any() for array in arrays):
                tile = Shape(fill=swatch.colour, stroke=theme.GRID, width=0.6)
                yield Symbol((tile, *swatch.symbol.shapes), swatch.symbol.key)
        if numbers := mark.numbers:
            x, y = (0.22 * side for side in numbers.corner)
            letter = Shape(
                text=mark.name, fill=numbers.colour, bold=numbers.bold, scale=0.6, x=x, y=y
            )
            yield Symbol((Shape(stroke=theme.GRID), letter), numbers.key, needs=NUMBERS_NEED)


def marker_at(symbol: Symbol, places: Collection[tuple[float, float]], **more: Any) -> Marker:
    x, y = np.array(list(places)).reshape(-1, 2).T
    return Marker(symbol=symbol, x=x, y=y, **more)


def line_through(shape: Shape, places: Collection[tuple[float, float]], **more: Any) -> Line:
    x, y = np.array(list(places)).reshape(-1, 2).T
    return Line(shape=shape, x=x, y=y, **more)

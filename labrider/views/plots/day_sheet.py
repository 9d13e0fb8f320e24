"""A day on one sheet: traffic on each floor, what each robot did, turnaround and the queue."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import FigureBase
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator, MultipleLocator

from labrider.model import seconds
from labrider.model.units import DAY, HOUR, clock_time
from labrider.record.day import ACTIVITIES, Day, day_of, running_total
from labrider.record.record import Record, robot_name
from labrider.views import theme
from labrider.views.day_text import WORDS, by_priority, time_went
from labrider.views.plots.pictures import draw_traffic
from labrider.views.plots.sheet import extent, new_figure, still, styled, wrapped
from labrider.views.scene import words

WIDTH, MAPS_WIDTH, MAPS_IN_A_ROW = 12, 10, 3  # inches, and a count
BAR_COLUMNS, BAR_ROWS = 1500, 24  # pixels of one robot's bar
MARKERS = "os^DvP*h"
TICKS = (1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, HOUR, 2 * HOUR, 3 * HOUR, 6 * HOUR, DAY / 2, DAY)
BESIDE: dict[str, Any] = {
    "loc": "upper left",
    "bbox_to_anchor": (1.005, 1),
    "frameon": False,
    "borderaxespad": 0,
}


@styled()
def day_picture(record: Record, suffix: str) -> bytes:
    figure = new_figure()
    figure.set_layout_engine("constrained")
    floors, robots = record.mission.site.floors, len(record.mission.starts)
    columns = min(len(floors), MAPS_IN_A_ROW if len(floors) < 10 else 5)
    rows = math.ceil(len(floors) / columns)
    shape = max((top - low) / (right - left) for left, right, low, top in map(extent, floors))
    maps_height = rows * (min(MAPS_WIDTH / columns * shape, 4.2) + 0.75)
    heights = [min(0.45 + 0.24 * robots, 4), 2.1, 1.3]
    day = day_of(record)
    notes = (
        [time_went(day)] if words.is_clean(record) else wrapped(record.ending.full_message, WIDTH)
    )
    top, charts = 0.62 + 0.17 * len(notes), sum(heights) + 1.2
    figure.set_size_inches(WIDTH, top + maps_height + charts)
    bands = figure.add_gridspec(3, height_ratios=(top, maps_height, charts))
    heading, above, below = (figure.add_subfigure(bands[row]) for row in range(3))
    heading.text(0.012, 1 - 0.1 / top, words.title(record), size=14, weight="bold", va="top")
    subtitle = "\n".join([words.verdict(record), *notes])
    heading.text(0.012, 1 - 0.4 / top, subtitle, color=theme.FAINT_INK, va="top", linespacing=1.4)

    _draw_floors(above, record, rows, columns)
    activity, turnaround, queue = below.subplots(3, sharex=True, height_ratios=heights)
    _draw_activities(activity, record)
    _draw_turnaround(turnaround, record, day)
    _draw_queue(queue, record)
    _time_axis(queue, record)
    return still(figure, suffix)


def title(ax: Axes, text: str) -> None:
    ax.set_title(text, loc="left", size=10, weight="bold")
    ax.spines[["top", "right"]].set_visible(False)


def _draw_floors(figure: FigureBase, record: Record, rows: int, columns: int) -> None:
    floors = record.mission.site.floors
    axes = [figure.add_subplot(rows, columns, number + 1) for number in range(len(floors))]
    draw_traffic(axes, record, legend_on=columns - 1)
    for number, (ax, world) in enumerate(zip(axes, floors, strict=True)):
        name = theme.label(world.name, 30) if len(floors) > 1 else ""
        ax.set_title(
            f"Traffic on {name}" if name else "Traffic", loc="left", size=10, weight="bold"
        )
        if number % columns:
            ax.set_ylabel("")


def _draw_activities(ax: Axes, record: Record) -> None:
    """Each column of a bar stacks the shares of its slice of time, so short spells still show."""
    robots, end = len(record.mission.starts), max(record.time, 1)
    columns = BAR_COLUMNS if end < 2 * HOUR * 1e6 else BAR_COLUMNS // 10
    edges, heights = np.linspace(0, end, columns + 1), (np.arange(BAR_ROWS) + 0.5) / BAR_ROWS
    order = [*ACTIVITIES[1:], ACTIVITIES[0]]  # idle on top
    colours = np.array([*(to_rgb(theme.ACTIVITIES[each]) for each in order), to_rgb(theme.PAPER)])
    gap, bars, used = np.full((BAR_ROWS // 8, columns), len(order)), [], set[str]()
    for robot in range(robots):
        spans = record.activities(robot)
        used.update(span.activity for span in spans)
        totals = (np.interp(edges, *running_total(spans, each)) for each in order)
        tops = np.cumsum([np.diff(total) for total in totals], axis=0) / seconds(end) * columns
        stacked = (heights[::-1, None, None] > tops[None]).sum(axis=1)
        bars += [gap, np.minimum(stacked, len(order) - 1), gap]
    box = 0, seconds(end), robots - 0.5, -0.5
    ax.imshow(colours[np.concatenate(bars)], extent=box, aspect="auto", interpolation="nearest")
    named = range(0, robots, math.ceil(robots / 16))
    ax.set_yticks(named, map(robot_name, named))
    ax.tick_params(left=False)
    keys = [Patch(color=theme.ACTIVITIES[a], label=WORDS.get(a, a)) for a in order if a in used]
    ax.legend(handles=keys, labelspacing=0.2, **BESIDE)
    title(ax, "What each robot was doing")


def _draw_turnaround(ax: Axes, record: Record, day: Day) -> None:
    """Where requests have different deadlines, each is drawn as a share of the time allowed."""
    ready = np.array([seconds(r.ready) for r in record.requests if r.ready <= record.time])
    limits = np.unique(day.allowed.round(3))
    unit, name = (60, "minutes") if day.turnaround.max(initial=0) > 180 else (1, "seconds")
    in_shares = len(limits) > 1 and 0 < limits[0] <= limits[-1] < math.inf
    scale = day.allowed / 100 if in_shares else np.full(len(ready), unit)
    times, allowed = day.turnaround / scale, day.allowed / scale
    groups, size = list(by_priority(day)), 30 if len(ready) < 50 else 14 if len(ready) < 1000 else 4
    style: dict[str, Any] = {"rasterized": len(ready) > 5000, "clip_on": False, "zorder": 3}
    for rank, (priority, chosen) in enumerate(groups):
        label = f"priority {priority}" if len(groups) > 1 else "a request"
        colour = theme.priority_colour(rank if len(groups) > 1 else 1)
        x, y = ready[chosen], times[chosen]
        ax.scatter(x, y, size, colour, marker=MARKERS[rank], lw=0, label=label, **style)
    if (missed := ~day.on_time).any():
        label = "late" if day.delivered.all() else "late or never"
        x, y = ready[missed], times[missed]
        ax.scatter(x, y, 4 * size, "none", ec=theme.INK, lw=0.7, label=label, **style)
    if in_shares or (len(limits) == 1 and limits[0] < math.inf):
        ax.axhline(allowed[0], color=theme.FAINT_INK, lw=0.8, dashes=(4, 3), label="the deadline")
    elif np.isfinite(allowed).any():
        ax.scatter(ready, allowed, marker="_", c=theme.FAINT_INK, lw=0.8, label="its deadline")
    top = max(times.max(initial=1e-3), allowed.max(initial=0, where=np.isfinite(allowed)))
    ax.set(ylim=(0, 1.08 * top), ylabel="% of the time allowed" if in_shares else name)
    if len(ready):
        ax.legend(**BESIDE)
    title(ax, "Turnaround of each request, by when it was ready")


def _draw_queue(ax: Axes, record: Record) -> None:
    requests = [request for request in record.requests if request.ready <= record.time]
    ready = np.sort([request.ready for request in requests])
    done = np.sort([r.delivered for r in requests if r.delivered is not None])
    fetched = [r.delivered if r.picked_up is None else r.picked_up for r in requests]
    picked = np.sort([time for time in fetched if time is not None])
    times = np.unique(np.concatenate([[0, record.time], ready, picked, done]))
    made = np.searchsorted(ready, times, "right")
    for ended, label, colour in (
        (done, "on board", theme.ACTIVITIES["driving"]),
        (picked, "not yet fetched", theme.ACTIVITIES["traffic"]),
    ):
        count = made - np.searchsorted(ended, times, "right")
        many = len(times) > 5000
        ax.fill_between(
            times / 1e6, count, step="post", color=colour, lw=0, label=label, rasterized=many
        )
    ax.set(ylim=(0, None), ylabel="requests")
    ax.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    ax.legend(**BESIDE)
    title(ax, "The queue")


def _time_axis(ax: Axes, record: Record) -> None:
    end, clock = max(seconds(record.time), 1), record.mission.clock
    step = next((tick for tick in TICKS if end / tick <= 14), DAY * math.ceil(end / DAY / 14))
    unit, name = (
        (HOUR, "hours") if step >= HOUR else (60, "minutes") if step >= 120 else (1, "seconds")
    )

    def label(time: float, _: object) -> str:
        if clock is None:
            return f"{time / unit:g}"
        text = clock_time(time, clock) if end > 2 * DAY else clock_time(time, clock)[-8:]
        return text if step < 60 else text[:-3].removesuffix(" 00:00" * (step >= DAY))

    ax.xaxis.set_major_locator(MultipleLocator(step, -(clock or 0) % step))
    ax.xaxis.set_major_formatter(FuncFormatter(label))
    ax.set(xlim=(0, end), xlabel=name if clock is None else "time of day")

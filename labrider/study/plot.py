"""A study on one sheet: the share on time, the turnaround and what it is made of, by fleet."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from labrider.record.day import PARTS
from labrider.study import words
from labrider.study.figures import Estimate, Study
from labrider.views import theme
from labrider.views.day_text import by_priority
from labrider.views.plots.day_sheet import MARKERS, title
from labrider.views.plots.sheet import new_figure, still, styled

BELOW = {"loc": "upper left", "bbox_to_anchor": (0, -0.17), "frameon": False, "ncols": 2}


@styled()
def study_picture(study: Study, suffix: str, headed: bool = True) -> bytes:
    figure = new_figure()
    figure.set_layout_engine("constrained")
    figure.set_size_inches(12, 4.7 if headed else 4.2)
    if headed:
        heading = f"{theme.label(study.mission.name, 50)}: {words.answer(study)}"
        figure.suptitle(heading, x=0.008, ha="left", size=13, weight="bold", wrap=True)
    axes = figure.subplots(1, 3)
    for ax, draw in zip(axes, (_draw_on_time, _draw_turnaround, _draw_parts), strict=True):
        draw(ax, study)
        sizes = [fleet.robots for fleet in study.fleets]
        ax.set_xticks(sizes[:: 1 + len(sizes) // 13])
        ax.set(xlabel="robots", xlim=(sizes[0] - 0.6, sizes[-1] + 0.6))
        ax.legend(**BELOW)
    return still(figure, suffix)


def _draw_on_time(ax: Axes, study: Study) -> None:
    names = [name for name, _ in by_priority(study.fleets[-1].all_days)]
    for number, name in enumerate(names if len(names) > 1 and study.has_deadlines else ()):
        shares = []
        for fleet in study.fleets:
            chosen = dict(by_priority(fleet.all_days)).get(name, False) & fleet.all_days.judged
            shares.append(fleet.on_time(chosen).value if chosen.any() else np.nan)
        style: dict[str, Any] = {
            "color": theme.priority_colour(number),
            "marker": MARKERS[number],
            "ms": 4,
        }
        ax.plot([f.robots for f in study.fleets], shares, lw=1, label=f"priority {name}", **style)
    _estimates(ax, study, [fleet.on_time() for fleet in study.fleets], 1, "all requests")
    ax.axhline(study.target, color=theme.FAINT_INK, lw=0.8, dashes=(4, 3), label="the target")
    ax.yaxis.set_major_formatter(PercentFormatter(1, 0))
    ax.set_ylim(max(min(ax.get_ylim()[0], 0.8), -0.02), 1.02)
    title(ax, "Delivered on time")


def _draw_turnaround(ax: Axes, study: Study) -> None:
    slowest = [fleet.slowest_twentieth() for fleet in study.fleets]
    unit, name = (60, "minutes") if max(slowest) > 180 else (1, "seconds")
    _estimates(ax, study, [fleet.turnaround() for fleet in study.fleets], unit, "the mean")
    sizes, colour = [fleet.robots for fleet in study.fleets], theme.series_colour(3)
    ax.plot(sizes, np.divide(slowest, unit), "^-", color=colour, lw=1, ms=4, label="95% within")
    if min(slowest) > 0 and max(slowest) > 8 * min(slowest):
        ax.set_yscale("log", subs=(2, 5))
        ax.yaxis.set_major_formatter("{x:g}")
        ax.yaxis.set_minor_formatter("{x:g}")
    else:
        ax.set_ylim(bottom=0)
    ax.set_ylabel(name)
    title(ax, "Turnaround")


def _draw_parts(ax: Axes, study: Study) -> None:
    sizes, below = [fleet.robots for fleet in study.fleets], np.zeros(len(study.fleets))
    wholes = [sum(fleet.all_days.parts.values()) or 1 for fleet in study.fleets]
    for part, name in PARTS.items():
        shares = np.divide([fleet.all_days.parts[part] for fleet in study.fleets], wholes)
        if shares.max() >= 0.001:
            colour = theme.FAINT_INK if part == "idle" else theme.ACTIVITIES[part]
            ax.bar(
                sizes, shares, 0.7, below, color=colour, label=name, edgecolor=theme.PAPER, lw=0.5
            )
            below += shares
    ax.yaxis.set_major_formatter(PercentFormatter(1, 0))
    ax.set_ylim(0, 1.02)
    title(ax, "Where the turnaround went")


def _estimates(ax: Axes, study: Study, found: Sequence[Estimate], unit: float, label: str) -> None:
    """With a bar for each interval, and a cross on each fleet that cannot keep up."""
    sizes, values = [fleet.robots for fleet in study.fleets], np.array([e.value for e in found])
    ends = np.array([e.interval or (e.value, e.value) for e in found]).T
    errors = abs(ends - values) / unit
    ax.errorbar(
        sizes, values / unit, errors, fmt="o-", color=theme.INK, capsize=3, ms=5, label=label
    )
    if slow := [n for n, fleet in enumerate(study.fleets) if not fleet.keeps_up]:
        x, y = np.take(sizes, slow), values[slow] / unit
        ax.plot(x, y, "x", color=theme.BAD, ms=11, mew=2, zorder=3, label="cannot keep up")

"""A run against the clock: legs, deadlines, closures and the battery."""

from collections.abc import Iterator

from matplotlib.lines import Line2D

from labrider.model import seconds
from labrider.record.record import Record
from labrider.views import theme
from labrider.views.plots import legend
from labrider.views.plots.artists import Style
from labrider.views.plots.sheet import Sheet, label
from labrider.views.scene import Scene, Timeline

ROW = 0.21  # inches
BATTERY_ROWS = 3
MOST_ROWS_OF_A_KIND = 6
LABEL_ROOM = 1.0  # inches


def has_timeline(record: Record) -> bool:
    mission = record.mission
    due = any(delivery.deadline is not None for delivery in mission.requests)
    return bool(record.actions and (due or mission.closures or mission.battery))


class TimelineStrip:
    def __init__(self, sheet: Sheet, scene: Scene) -> None:
        self._scene, self._record = scene, scene.record
        mission = scene.record.mission
        due = [n for n, delivery in enumerate(mission.requests) if delivery.deadline is not None]
        due = sorted(sorted(due, key=scene.record.lateness, reverse=True)[:MOST_ROWS_OF_A_KIND])
        shut, seen = set().union(*scene.shut.items), set().union(*scene.believed_shut.items)
        closures = sorted(sorted(shut, key=lambda n: (n not in seen, n))[:MOST_ROWS_OF_A_KIND])

        rows = 1 + len(due) + len(closures) + BATTERY_ROWS * bool(mission.battery)
        self.ax = ax = sheet.add_strip(rows * ROW, 0.5)
        end = max(self._time(scene.last), 1e-6)
        deadlines = (mission.requests[delivery].deadline or 0 for delivery in due)
        self._end = max([end, *(deadline for deadline in deadlines if deadline < 1.3 * end)])
        self._names: dict[float, str] = {}
        self._add_legs()
        for delivery in due:
            self._add_deadline(delivery)
        for closure in closures:
            self._add_closure(closure)
        if mission.battery:
            self._add_battery(mission.battery.capacity)

        ax.set(xlim=(0, self._end * 1.01), ylim=(rows - 0.5, -0.5), xlabel="time (s)")
        ax.set_yticks(list(self._names), list(self._names.values()))
        ax.tick_params(color=theme.FAINT_INK, labelcolor=theme.FAINT_INK, labelsize=8, length=3)
        ax.tick_params("y", length=0, labelcolor=theme.INK)
        ax.spines[["top", "right", "left"]].set_visible(False)
        ax.grid(axis="x", color=theme.GRID, linewidth=0.5)
        ax.set_axisbelow(True)
        self.cursor: Line2D = ax.axvline(0, color=theme.INK, linewidth=1.2, visible=False, zorder=9)

    def show(self, step: int) -> None:
        self.cursor.set(xdata=[self._time(step)] * 2, visible=step < self._scene.last)

    def _time(self, step: int) -> float:
        return seconds(self._scene.poses[self._scene.steps[step].pose].time)

    def _new_row(self, name: str) -> int:
        self._names[row := len(self._names)] = label(name, 15)
        return row

    def _add_legs(self) -> None:
        row, legs = self._new_row("Leg"), self._record.legs
        spans = [(seconds(leg.began), seconds(leg.ended - leg.began)) for leg in legs]
        parting: Style = {"edgecolor": theme.PAPER, "linewidth": min(1, 40 / len(legs))}
        colours = list(map(theme.leg_colour, range(len(legs))))
        self.ax.broken_barh(spans, (row - 0.38, 0.76), facecolors=colours, **parting)
        for number, (began, lasted) in enumerate(spans, 1):
            if lasted > self._end / 45:
                text = self.ax.text(began + lasted / 2, row, str(number), color=theme.PAPER)
                text.set(size=7.5, weight="bold", ha="center", va="center_baseline")

    def _add_deadline(self, index: int) -> None:
        """A pale bar until it is due, a dark one for as long as it is late, a dot on arrival."""
        record, delivery = self._record, self._record.mission.requests[index]
        row = self._new_row(
            delivery.item
            or record.mission.world.labels.get(delivery.to.tile)
            or f"Delivery {index + 1}"
        )
        due, late = delivery.deadline or 0, record.lateness(index)
        arrived = seconds(record.arrivals[index]) if index in record.arrivals else None
        self.ax.broken_barh([(0, due)], (row - 0.12, 0.24), color=theme.GRID)
        self.ax.broken_barh([(due, late)], (row - 0.12, 0.24), color=theme.BAD, linewidth=0)
        self.ax.plot([due], [row], "|", color=theme.INK, markersize=9, markeredgewidth=1.5)
        colour = theme.BAD if late or arrived is None else theme.GOOD
        if arrived is not None:
            self.ax.plot([arrived], [row], "o", color=colour, markersize=5.5, clip_on=False)
        verdict = (
            "not delivered" if arrived is None else f"{late:.1f} s late" if late else "on time"
        )

        first, last = sorted((due, due if arrived is None else arrived))
        after = last < 0.72 * self._end
        self.ax.annotate(
            f"due at {due:g} s, {verdict}",
            (last if after else min(first, self._end), row),
            (7 if after else -7, 0),
            textcoords="offset points",
            ha="left" if after else "right",
            va="center_baseline",
            size=7.5,
            color=colour,
            bbox={"fc": theme.PAPER, "ec": "none", "pad": 1},
        )

    def _add_closure(self, number: int) -> None:
        mission, scene = self._record.mission, self._scene
        world, tile = mission.world, mission.closures[number].centre
        in_metres = "({:.1f}, {:.1f})".format(*world.to_metres(*tile))
        like_the_axes = world.tile == 1 and not any(world.origin)
        row = self._new_row(world.label(tile) if like_the_axes else in_metres)
        shut = list(self._spans(scene.shut, number))
        self.ax.broken_barh(shut, (row - 0.22, 0.44), linewidth=0.6, **legend.SHUT_STYLE)
        believed = list(self._spans(scene.believed_shut, number))
        self.ax.broken_barh(believed, (row - 0.38, 0.76), **legend.BELIEF_STYLE)

    def _spans(self, timeline: Timeline[list[int]], number: int) -> Iterator[tuple[float, float]]:
        """From when, and for how long, a closure is among those that a timeline names."""
        since = None
        changes = zip([*timeline.steps, self._scene.last], [*timeline.items, []], strict=True)
        for step, numbers in changes:
            if since is None and number in numbers:
                since = self._time(step)
            elif since is not None and number not in numbers:
                yield since, self._time(step) - since
                since = None

    def _add_battery(self, capacity: float) -> None:
        empty, tall = len(self._names) + BATTERY_ROWS - 0.5, BATTERY_ROWS - 0.45
        self._names |= {empty - tall: "full", empty - tall / 2: "Battery", empty - 0.2: "flat"}
        poses = self._scene.poses
        times = [seconds(pose.time) for pose in poses]
        levels = [empty - tall * seconds(pose.battery or 0) / capacity for pose in poses]
        self.ax.fill_between(times, levels, empty, color=theme.ROBOT, alpha=0.35, linewidth=0)
        self.ax.plot(times, levels, color=theme.INK, linewidth=1.1)

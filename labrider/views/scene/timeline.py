"""One robot's run against the clock: legs, deadlines, closures and the battery."""

import numpy as np

from labrider.model import Place, seconds
from labrider.record.events import Belief, Shut
from labrider.views import theme
from labrider.views.scene import marks, symbols
from labrider.views.scene.floors import spans
from labrider.views.scene.marks import Chart, Label, Marker, Panel, Shape, Symbol, marker_at
from labrider.views.scene.steps import Steps

MOST_ROWS_OF_A_KIND = 6
DUE = Symbol((Shape("tick", stroke=theme.INK, width=1.5),), least=9, most=9)


def timeline(steps: Steps) -> Chart | None:
    record, mission = steps.record, steps.record.mission
    due = [
        number for number, request in enumerate(mission.requests) if request.deadline is not None
    ]
    if not (record.actions and (due or mission.closures or mission.battery)):
        return None
    due = sorted(sorted(due, key=record.lateness, reverse=True)[:MOST_ROWS_OF_A_KIND])
    return _TimelineBuilder(steps, due).chart


class _TimelineBuilder:
    def __init__(self, steps: Steps, due: list[int]) -> None:
        self._steps, self._record = steps, steps.record
        record, mission = steps.record, steps.record.mission
        self._end = max(seconds(record.time), 1e-6)
        deadlines = (mission.requests[number].deadline or 0 for number in due)
        width = max([self._end, *(time for time in deadlines if time < 1.3 * self._end)])
        self.chart = Chart(Panel((1, 1)), width, {})
        self._marks = self.chart.panel.marks
        self._add_legs()
        for number in due:
            self._add_deadline(number)
        self._add_closures()
        if mission.battery:
            self._add_battery(mission.battery.capacity)
        rows, ticks = len(self.chart.rows), np.array([0, *steps.of_action, *steps.leg_starts[1:]])
        ticks = np.unique(np.r_[ticks, np.maximum(steps.leg_starts, 1) - 1])
        x = np.array([steps.clock(step) for step in ticks.tolist()])
        cursor = Symbol((Shape("tick", stroke=theme.INK, width=1.2),))
        y, size = np.full(len(x), (rows - 1) / 2), (1, rows)
        self._marks.append(
            Marker(symbol=cursor, x=x, y=y, times=ticks, size=size, until=steps.last)
        )

    def _new_row(self, name: str) -> int:
        row = len(self.chart.rows)
        self.chart.rows[row] = theme.label(name, 15)
        return row

    def _bar(
        self, shape: Shape, row: int, height: float, began: float, ended: float, key: str = ""
    ) -> None:
        ended = min(ended, self.chart.seconds)
        if ended > began:
            middle, size = ((began + ended) / 2, row), (ended - began, height)
            self._marks.append(marker_at(Symbol((shape,), key), [middle], size=size))

    def _add_legs(self) -> None:
        row, legs = self._new_row("Leg"), self._record.legs
        for number, leg in enumerate(legs):
            began, ended = seconds(leg.began), seconds(leg.ended)
            colour, parting = theme.series_colour(number), min(1, 40 / len(legs))
            self._bar(
                Shape(fill=colour, stroke=theme.PAPER, width=parting), row, 0.76, began, ended
            )
            if ended - began > self.chart.seconds / 45:
                text = Symbol((symbols.letters(str(number + 1), theme.PAPER, 0.6),), "", 13, 13)
                self._marks.append(marker_at(text, [((began + ended) / 2, row)]))

    def _add_deadline(self, number: int) -> None:
        """A pale bar until it is due, a dark one for as long as it is late, a dot on arrival."""
        record, request = self._record, self._record.mission.requests[number]
        station = record.mission.site.floors[request.to.floor].labels.get(request.to.tile)
        row = self._new_row(request.item or station or f"Delivery {number + 1}")
        due, late = request.deadline or 0, record.lateness(number)
        arrived = seconds(record.arrivals[number]) if number in record.arrivals else None
        colour = theme.BAD if late or arrived is None else theme.GOOD
        self._bar(Shape(fill=theme.GRID), row, 0.24, request.ready, due)
        self._bar(Shape(fill=theme.BAD), row, 0.24, due, due + late)
        self._marks.append(marker_at(DUE, [(due, row)]))
        if arrived is not None:
            dot = Symbol((Shape("disc", colour),), least=6.5, most=6.5)
            self._marks.append(marker_at(dot, [(arrived, row)]))
        verdict = f"{theme.duration(late)} late" if late else "on time"
        text = f"due at {due:g} s, {'not delivered' if arrived is None else verdict}"
        first, last = sorted((due, due if arrived is None else arrived))
        x, side = (last, 1) if last < 0.72 * self.chart.seconds else (min(first, self._end), -1)
        self._marks.append(Label(text=text, x=x, y=row, sides=[(side, 0)], colour=colour))

    def _add_closures(self) -> None:
        mission = self._record.mission
        shut, believed = (
            list(
                spans((seconds(e.time), e.closures) for e in self._record.events if type(e) is kind)
            )
            for kind in (Shut, Belief)
        )
        seen = {number for number, *_ in believed}
        numbers = sorted({number for number, *_ in shut}, key=lambda n: (n not in seen, n))
        for number in sorted(numbers[:MOST_ROWS_OF_A_KIND]):
            closure = mission.closures[number]
            world, place = mission.site.floors[closure.floor], Place(closure.floor, closure.centre)
            in_metres = "({:.1f}, {:.1f})".format(*world.to_metres(*place.tile))
            row = self._new_row(mission.site.label(place) if world.metres_are_tiles else in_metres)
            for symbol, height, periods in (
                (symbols.SHUT, 0.44, shut),
                (symbols.BELIEF, 0.76, believed),
            ):
                for _, began, ended in (period for period in periods if period[0] == number):
                    self._bar(
                        symbol.shapes[0], row, height, began, min(ended, self._end), symbol.key
                    )

    def _add_battery(self, capacity: float) -> None:
        top, _, bottom = (self._new_row(name) for name in ("full", "Battery", "flat"))
        flat, tall = bottom + 0.5, bottom + 0.5 - top
        levels = [
            (self._steps.clock(step), flat - tall * left / capacity)
            for step, left in self._steps.batteries
        ]
        levels.append((self._end, levels[-1][1]))
        area = Shape(fill=f"{theme.ROBOT}59")
        self._marks.append(marks.line_through(area, [(0, flat), *levels, (self._end, flat)]))
        self._marks.append(marks.line_through(Shape(stroke=theme.INK, width=1.1), levels))

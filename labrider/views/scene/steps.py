"""One robot's run as a list of steps, which is what a debugger steps through."""

from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

import numpy as np

from labrider.model import HEADINGS, Place, microseconds, seconds
from labrider.record.endings import Ending
from labrider.record.events import Action, Belief, Fill, Print, Ride, Served, Shut, Write
from labrider.record.record import Record
from labrider.views import theme
from labrider.views.scene import words

MOST_RINGS = 40  # steps in which one fill spreads

ACTIONS = {
    "forward": "The robot drives forward to {tile}.",
    "backward": "The robot reverses to {tile}.",
    "left": "The robot turns left to face {heading}.",
    "right": "The robot turns right to face {heading}.",
    "wait": "The robot waits until {time}.",
    "safety_stop": "Something is in the way, so the robot makes a safety stop on {tile}.",
    "bump": "The robot bumps into a wall from {tile}.",
    "crash": "The robot crashes from {tile}, facing {heading}.",
    "flat": "The battery is flat on {tile}.",
}


class Ring(NamedTuple):
    """A fill that has spread as far as `level`, or all the way if that is None."""

    fill: Fill
    level: float | None


Step = Action | Write | Ring | Print | Served | Ride | Ending | None  # None is the start


class Steps:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.items: list[Step] = [None]
        self.of_event: list[int] = []  # the step at which each of the record's events shows
        self.of_action: list[int] = []
        self.remarks: dict[int, list[str]] = {}
        self._lay_out()
        self.last = len(self.items) - 1
        served = [self.of_event[leg.end_event - 1] for leg in record.legs[:-1]]
        self.leg_starts = [0, *(step + 1 for step in served)]

    def _lay_out(self) -> None:
        mission, items = self.record.mission, self.items
        floor, spread = mission.starts[0].floor, False
        shut, belief = list[int](), Belief(0, 0, [], [], [])
        for event in self.record.events:
            if type(event) is Write:
                items.append(event)
            elif type(event) is Action:
                self.of_action.append(len(items))
                items.append(event)
            elif isinstance(event, Fill):
                world = mission.site.floors[floor]
                levels = [] if spread else _levels(event, (world.width, world.height))
                items += [Ring(event, level) for level in (*levels, None)]
                spread = spread or bool(levels)  # a fill that only replans appears at once
            elif isinstance(event, Print):
                self._print(event)
            elif isinstance(event, Served | Ride):
                items.append(event)
                floor, spread = event.to.floor if isinstance(event, Ride) else floor, False
            elif isinstance(event, Shut):
                self._remark(words.closures_change(mission, shut, event.closures, *words.SHUTS))
                shut = event.closures
            elif isinstance(event, Belief):
                self._remark(
                    words.closures_change(mission, belief.closures, event.closures, *words.SEES)
                )
                self._remark("The robot sees someone." * bool({*event.people} - {*belief.people}))
                belief = event
            self.of_event.append(len(items) - 1)
        items.append(self.record.ending)

    def _print(self, printed: Print) -> None:
        """One `print` call comes in pieces, which make one step."""
        last = self.items[-1]
        if type(last) is Print and last.line == printed.line and not last.text.endswith("\n"):
            self.items[-1] = Print(last.time, last.text + printed.text, last.line, last.file)
        else:
            self.items.append(printed)

    def _remark(self, sentence: str) -> None:
        if sentence:
            self.remarks.setdefault(len(self.items) - 1, []).append(sentence)

    def after_actions(self, count: int) -> int:
        """The last step before the next action: the values are those that the robot acts on."""
        return self.of_action[count] - 1 if count < len(self.of_action) else self.last

    def actions_by(self, step: float) -> int:
        return bisect_right(self.of_action, step)

    def leg_at(self, step: float) -> int:
        return bisect_right(self.leg_starts, step) - 1

    def end_of_leg(self, leg: int) -> int:
        return self.leg_starts[leg + 1] - 1 if leg + 1 < len(self.leg_starts) else self.last

    def clock(self, step: int) -> float:
        """The seconds on the mission's clock."""
        item = self.items[step]
        if item is None or isinstance(item, Ending):
            return seconds(self.record.time) if item else 0
        if isinstance(item, Served):
            return seconds(item.time if item.stop.to else item.left)
        if isinstance(item, Ring):
            return seconds(item.fill.time)
        return seconds(item.ended if isinstance(item, Action | Ride) else item.time)

    @cached_property
    def batteries(self) -> list[tuple[int, float]]:
        """The steps at which the charge may change, with the seconds that are then left."""
        if (battery := self.record.mission.battery) is None:
            return []
        used = ((n, i.battery) for n, i in enumerate(self.items) if isinstance(i, Action | Served))
        return [(n, seconds(left or 0)) for n, left in ((0, microseconds(battery.capacity)), *used)]

    def location(self, step: int) -> tuple[int, int]:
        """The file and the line that caused a step. An arrival has those of the move before."""
        while isinstance(item := self.items[step], Served | Ride):
            step -= 1
        if isinstance(item, Ending):
            item = item.afterwards or item
        note = item.fill if isinstance(item, Ring) else item
        return (note.file, note.line or 0) if note else (0, 0)

    def who(self, file: int, line: int) -> str:
        """As in "Line 7" or "Line 7 of flood.py"."""
        script = self.record.script
        of = f" of {script.files[file].name}" if script.modules else ""
        return f"Line {line}{of}" if line else "The controller"

    def narrate(self, step: int, template: bool = False) -> str:
        """With `template`, a write's value and tile are left to fill in."""
        return " ".join([self._describe(step, template), *self.remarks.get(step, ())])

    def _describe(self, step: int, template: bool) -> str:
        item, mission = self.items[step], self.record.mission
        if isinstance(item, Action):
            sentence = ACTIONS[item.kind if item.result == "done" else item.result]
            time = words.when(mission, seconds(item.ended)) if item.kind == "wait" else ""
            return sentence.format(tile=(item.x, item.y), heading=HEADINGS[item.heading], time=time)
        if isinstance(item, Write):
            value = "{value}" if template else theme.in_full(item.number)
            tile = "{tile}" if template else (item.x, item.y)
            return f"{self.who(item.file, item.line)} writes {value} on {tile}."
        if isinstance(item, Ring):
            reach = "all the values" if item.level is None else f"the values up to {item.level:g}"
            return f"{self.who(item.fill.file, item.fill.line)} fills in {reach}."
        if isinstance(item, Print):
            return f"{self.who(item.file, item.line)} prints: {item.text.strip()[:300]}"
        if isinstance(item, Served):
            return words.served(self.record, item)
        if isinstance(item, Ride):
            return f"The robot leaves the lift at {mission.site.label(item.to)}."
        if isinstance(item, Ending):
            return f"{item.outcome}: {item.full_message}"
        start: Place = mission.starts[0]
        return f"The robot starts on {start.tile}, facing {HEADINGS[mission.heading]}."


def _levels(fill: Fill, shape: tuple[int, int]) -> list[float]:
    values = fill.values(shape)
    highest = float(values.max(initial=0, where=np.isfinite(values)))
    rings = min(MOST_RINGS, int(highest))
    return list(np.linspace(1, highest, rings).round()[:-1].tolist()) if highest > 1 else []

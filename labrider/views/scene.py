"""A run laid out as steps, so that a view can show any moment without replaying the ones before.

Nothing here draws. Whatever changes during a run says at which step it changed, and so seeking
is a binary search. Times and the battery are in microseconds.
"""

from bisect import bisect_right
from functools import cached_property
from operator import attrgetter
from typing import Any, Generic, Literal, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from labrider.model import HEADINGS, STEPS, Tile, seconds
from labrider.record.events import ActionKind, Fill, Write
from labrider.record.record import Record
from labrider.views import theme

T = TypeVar("T")
StepKind = (
    ActionKind
    | Literal[
        "start", "safety_stop", "crash", "bump", "flat", "write", "fill", "print", "served", "end"
    ]
)

# What is said at each kind of step. A step's remark, if it has one, follows.
NARRATION: dict[StepKind, str] = {
    "start": "The robot starts on ({x}, {y}), facing {heading}.",
    "forward": "The robot drives forward to ({x}, {y}).",
    "backward": "The robot reverses to ({x}, {y}).",
    "left": "The robot turns left to face {heading}.",
    "right": "The robot turns right to face {heading}.",
    "wait": "The robot waits until {time} s.",
    "safety_stop": "Something is in the way, so the robot makes a safety stop on ({x}, {y}).",
    "crash": "The robot crashes from ({x}, {y}), facing {heading}.",
    "bump": "The robot bumps into a wall from ({x}, {y}), facing {heading}.",
    "flat": "The battery is flat on ({x}, {y}).",
    "write": "Line {line} writes {value} on ({write_x}, {write_y}).",
    "fill": "Line {line} fills in the values up to {value}.",
    "print": "Line {line} prints: {text}",
    "served": "",
    "end": "",
}


class Pose(msgspec.Struct, array_like=True, gc=False):
    """The robot, which stays the same through all the steps between two actions."""

    x: int
    y: int
    heading: int
    time: int
    battery: int | None
    leg: int  # an index into `record.legs`
    actions: int  # how many were taken
    moves: int  # it stands on `scene.path[moves]`
    served: int  # how many of the itinerary's stops


class Step(msgspec.Struct, array_like=True, gc=False):
    kind: StepKind
    line: int  # of the controller's source, or 0
    pose: int  # an index into `scene.poses`
    item: int = 0  # for a write, a fill or a print: its index in that timeline


class Ring(msgspec.Struct, array_like=True, gc=False):
    """A fill that has spread as far as `level`: values above that are still blank."""

    fill: int  # an index into `scene.fills`
    level: float
    whole: bool  # the last ring, where nothing is blank


class Timeline(msgspec.Struct, Generic[T]):
    """`items[i]` came about at the step `steps[i]`."""

    steps: list[int] = []
    items: list[T] = []

    def add(self, step: int, item: T) -> None:
        self.steps.append(step)
        self.items.append(item)

    def count(self, step: int) -> int:
        """How many items there are up to and including a step."""
        return bisect_right(self.steps, step)

    def latest(self, step: int, otherwise: T) -> T:
        count = self.count(step)
        return self.items[count - 1] if count else otherwise


class Moment(msgspec.Struct):
    """Everything at one step, apart from the tile values."""

    step: int
    pose: Pose
    people: list[tuple[int, int, bool]]  # x, y, and whether they stand aside
    shut: list[int]  # the closures that really are
    believed_shut: list[int]
    people_seen: list[int]
    doors_cleared: list[Tile]  # the robot counts every other door as shut


class Scene(msgspec.Struct, dict=True):
    record: Record
    path: list[Tile]  # the start, then each tile entered
    people: list[Timeline[tuple[int, int, bool]]]  # one for each person
    steps: list[Step] = []  # from "start" to "end"
    poses: list[Pose] = []
    action_steps: list[int] = []  # the step of each action
    writes: Timeline[Write] = msgspec.field(default_factory=Timeline)
    fills: list[Fill] = []  # still packed
    rings: Timeline[Ring] = msgspec.field(default_factory=Timeline)  # each replaces every value
    prints: Timeline[str] = msgspec.field(default_factory=Timeline)
    shut: Timeline[list[int]] = msgspec.field(default_factory=Timeline)
    believed_shut: Timeline[list[int]] = msgspec.field(default_factory=Timeline)
    people_seen: Timeline[list[int]] = msgspec.field(default_factory=Timeline)
    doors_cleared: Timeline[Tile] = msgspec.field(default_factory=Timeline)
    remarks: dict[int, str] = {}  # by step: arrivals, closures, what the robot saw, the ending

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    @property
    def crash(self) -> Tile | None:
        """The step from the robot to the wall that it drove into, if it did."""
        last = self.record.actions[-1] if self.record.actions else None
        if last is None or last.result != "crash":
            return None
        return STEPS[last.heading - 2 * (last.kind == "backward")]

    def after_actions(self, count: int) -> int:
        """The last step before the next action: the values are those that the robot acts on."""
        return self.action_steps[count] - 1 if count < len(self.action_steps) else self.last

    def end_of_leg(self, leg: int) -> int:
        last_pose = bisect_right(self.poses, leg, key=attrgetter("leg")) - 1
        return bisect_right(self.steps, last_pose, key=attrgetter("pose")) - 1

    def moment(self, step: int) -> Moment:
        walkers = zip(self.people, self.record.mission.people, strict=True)
        return Moment(
            step,
            self.poses[self.steps[step].pose],
            [track.latest(step, (*person.route[0], False)) for track, person in walkers],
            self.shut.latest(step, []),
            self.believed_shut.latest(step, []),
            self.people_seen.latest(step, []),
            self.doors_cleared.items[: self.doors_cleared.count(step)],
        )

    def values(self, step: int) -> NDArray[np.float64]:
        """`map.value` as an `[x, y]` array."""
        world, first_write = self.record.mission.world, 0
        values = np.zeros((world.width, world.height))
        if rings := self.rings.count(step):
            ring = self.rings.items[rings - 1]
            filled = self._unpacked(ring.fill)
            np.copyto(values, filled, where=ring.whole or filled <= ring.level)
            first_write = self.writes.count(self.rings.steps[rings - 1])
        tiles, numbers = self._write_columns[:, first_write : self.writes.count(step)]
        values.put(tiles.astype(np.intp), numbers)  # in order, so a tile's last write wins
        return values

    def values_version(self, step: int) -> tuple[int, int]:
        """Equal for two steps only if their values are."""
        return self.rings.count(step), self.writes.count(step)

    def narrate(self, step: int) -> str:
        now = self.steps[step]
        pose = self.poses[now.pose]
        parts: dict[str, object] = {"line": now.line, "x": pose.x, "y": pose.y}
        parts |= {"heading": HEADINGS[pose.heading], "time": f"{seconds(pose.time):g}"}
        if now.kind == "write":
            write = self.writes.items[now.item]
            parts |= {"value": theme.number(write.number), "write_x": write.x, "write_y": write.y}
        elif now.kind == "fill":
            parts["value"] = theme.number(self.rings.items[now.item].level)
        elif now.kind == "print":
            parts["text"] = self.prints.items[now.item].strip()
        return f"{NARRATION[now.kind].format_map(parts)} {self.remarks.get(step, '')}".strip()

    @cached_property
    def _write_columns(self) -> NDArray[np.float64]:
        height, writes = self.record.mission.world.height, self.writes.items
        return np.array([[w.x * height + w.y for w in writes], [w.number for w in writes]], float)

    @cached_property
    def _last_unpacked(self) -> dict[int, NDArray[Any]]:
        return {}

    def _unpacked(self, fill: int) -> NDArray[Any]:
        if fill not in self._last_unpacked:
            self._last_unpacked.clear()
            shape = self.record.mission.world.walls.shape
            self._last_unpacked[fill] = self.fills[fill].values((shape[0], shape[1]))
        return self._last_unpacked[fill]

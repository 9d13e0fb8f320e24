"""Folds a run's record into a scene, in one pass."""

import numpy as np
from msgspec.structs import replace

from labrider.model import microseconds, seconds
from labrider.record.events import Action, Belief, Fill, People, Print, Served, Shut, Write
from labrider.record.record import Record
from labrider.views.scene import Pose, Ring, Scene, Step, StepKind, Timeline

MOST_RINGS = 40  # steps in which one fill spreads


def fold(record: Record) -> Scene:
    folder = _Folder(record)
    for event in record.events:
        match event:
            case Write():
                folder.write(event)
            case Action():
                folder.act(event)
            case Fill():
                folder.fill(event)
            case Print():
                folder.print(event)
            case Served():
                folder.serve(event)
            case People():
                folder.move_people(event)
            case Shut():
                folder.shut(event)
            case Belief():
                folder.believe(event)
    folder.step("end", record.ending.line or 0)
    folder.remark(f"{record.ending.outcome}: {record.ending.full_message}")
    return folder.scene


class _Folder:
    def __init__(self, record: Record) -> None:
        self.record, self.mission = record, record.mission
        mission = record.mission
        battery = microseconds(mission.battery.capacity) if mission.battery else None
        self.pose = Pose(*mission.start, mission.heading, 0, battery, 0, 0, 0, 0)
        self.scene = Scene(record, [mission.start], [Timeline() for _ in mission.people])
        self.scene.poses.append(self.pose)
        self.leg_of_stop = [n for n, leg in enumerate(record.legs) for _ in leg.stops]
        self.leg = 0  # that of the next stop
        self.filled_leg = -1
        self.step("start", 0)

    def step(self, kind: StepKind, line: int, item: int = 0) -> int:
        scene = self.scene
        if self.pose.leg != self.leg and kind != "served":
            self.change_pose(replace(self.pose, leg=self.leg))
        scene.steps.append(Step(kind, line, len(scene.poses) - 1, item))
        return len(scene.steps) - 1

    def change_pose(self, pose: Pose) -> None:
        self.pose = pose
        self.scene.poses.append(pose)

    def remark(self, sentence: str) -> None:
        remarks, step = self.scene.remarks, self.scene.last
        remarks[step] = f"{remarks.get(step, '')} {sentence}".lstrip()

    def act(self, action: Action) -> None:
        path, tile = self.scene.path, (action.x, action.y)
        if tile != path[-1]:
            path.append(tile)
        counts = self.leg, self.pose.actions + 1, len(path) - 1, self.pose.served
        self.change_pose(Pose(*tile, action.heading, action.ended, action.battery, *counts))
        kind = action.kind if action.result == "done" else action.result
        self.scene.action_steps.append(self.step(kind, action.line))

    def write(self, write: Write) -> None:
        writes = self.scene.writes
        writes.add(self.step("write", write.line, len(writes.items)), write)

    def fill(self, fill: Fill) -> None:
        """A leg's first fill spreads ring by ring. One that only replans appears at once."""
        scene, world = self.scene, self.mission.world
        values = fill.values((world.width, world.height))
        highest = float(values.max(initial=0, where=np.isfinite(values)))
        levels = [highest]
        if self.filled_leg != self.leg and highest > 1:
            self.filled_leg = self.leg
            rings = min(MOST_RINGS, int(highest))
            levels[:0] = np.linspace(1, highest, rings).round()[:-1].tolist()
        for count, level in enumerate(levels, 1):
            ring = Ring(len(scene.fills), level, whole=count == len(levels))
            scene.rings.add(self.step("fill", fill.line, len(scene.rings.items)), ring)
        scene.fills.append(fill)

    def print(self, printed: Print) -> None:
        """One `print` call comes in pieces, which make one step."""
        prints, last = self.scene.prints, self.scene.steps[-1]
        if last.kind == "print" and last.line == printed.line and prints.items[-1][-1:] != "\n":
            prints.items[-1] += printed.text
        else:
            prints.add(self.step("print", printed.line, len(prints.items)), printed.text)

    def serve(self, served: Served) -> None:
        stop, count = served.stop, self.pose.served + 1
        now = {"time": served.left, "battery": served.battery, "leg": self.leg, "served": count}
        self.change_pose(replace(self.pose, **now))
        self.step("served", self.scene.steps[-1].line)
        self.leg = self.leg_of_stop[min(count, len(self.leg_of_stop) - 1)]

        item = "" if stop.request is None else self.mission.requests[stop.request].item
        doing = {
            "pickup": f"fetches {item or 'an item'}",
            "drop": f"delivers {item}".strip(),
            "charge": "charges",
            "end": "ends its round",
            "lift": "takes the lift",
        }[stop.kind]
        late = self.record.lateness(stop.request or 0) if stop.kind == "drop" else 0
        when = f"{seconds(served.arrived):g} s" + (f", {late:g} s late" if late else "")
        self.remark(f"The robot {doing} at {self.mission.world.label(stop.tile)} at {when}.")

    def move_people(self, people: People) -> None:
        for number, x, y, aside in people.moved:
            self.scene.people[number].add(self.scene.last, (x, y, aside))

    def shut(self, shut: Shut) -> None:
        self._change(self.scene.shut, shut.closures, "The way at {} shuts.", "The way at {} opens.")

    def believe(self, belief: Belief) -> None:
        scene = self.scene
        sees, forgets = "The robot sees that {} is shut.", "The robot counts {} as open again."
        self._change(scene.believed_shut, belief.closures, sees, forgets)
        seen_before = scene.people_seen.latest(scene.last, [])
        if belief.people != seen_before:
            scene.people_seen.add(scene.last, belief.people)
            if set(belief.people) - set(seen_before):
                self.remark("The robot sees someone.")
        for door in belief.doors_cleared:
            scene.doors_cleared.add(scene.last, door.tile)

    def _change(self, timeline: Timeline[list[int]], now: list[int], came: str, went: str) -> None:
        before = timeline.latest(self.scene.last, [])
        if now != before:
            timeline.add(self.scene.last, now)
        for number in sorted(set(now) ^ set(before)):
            place = self.mission.world.label(self.mission.closures[number].centre)
            self.remark((came if number in now else went).format(place))

"""Hints that come from where the robot stood and from the numbers round it."""

import re
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from labrider.interfaces.sensors import readings, value_beside
from labrider.model import STEPS, Tile
from labrider.planning import flood_fill
from labrider.record.endings import Cause, Hint
from labrider.record.events import Write
from labrider.record.record import Record
from labrider.runner.code_hints import hint_from_code
from labrider.runner.diagnosis import STANDING
from labrider.runner.silent_slips import silent_slip
from labrider.simulation import Simulation

BACK = 2  # quarter turns from the front
SPEAK_FOR_THEMSELVES = (
    Cause.INTERRUPTED,
    Cause.EXIT,
    Cause.SLEEP,
    Cause.MEMORY,
    Cause.RECORD_FULL,
)  # causes
FOLLOWED_A_ZERO = Hint(
    "followed-smallest",
    "The robot drove onto a 0, a tile that the fill never reached. The smallest number is not "
    "always the way: go to the tile that holds robot.center - 1.",
)
LEFT_OVER = Hint(
    "left-over-values",
    "The tiles still hold the numbers of an earlier leg. For each new finish, set every free tile "
    "back to 0 and fill again.",
)


class Evidence:
    """The state of things when a run failed."""

    def __init__(self, record: Record, simulation: Simulation) -> None:
        self.record, self.ending = record, record.ending
        robot = simulation.robots[0]
        self.tile, self.heading = robot.tile, robot.heading
        self.leg = record.legs[-1]
        self.finish = self.leg.finish
        self.values = record.values_at()
        self.knowledge = robot.knowledge
        self.sensors = readings(self.values, self.tile, self.heading)

    def towards(self, heading: int) -> float:
        return value_beside(self.values, self.tile, STEPS[heading])

    @cached_property
    def right(self) -> NDArray[np.int32] | None:
        """The right numbers by what the robot believes, or None if that leaves it no route."""
        grid = self.knowledge.grid()
        fill = None if grid.walls[self.finish] else flood_fill(grid, self.finish)
        return fill if fill is not None and fill[self.tile] > 0 else None

    @property
    def heading_on_entry(self) -> int:
        """Which way the robot faced before it turned on this tile."""
        moves = (a for a in reversed(self.record.actions) if a.kind in ("forward", "backward"))
        return next((a.heading for a in moves if a.result == "done"), self.record.mission.heading)

    def counts_from(self, tile: Tile) -> bool:
        """Whether the numbers start with 1 on this tile and rise from there."""
        x, y = tile
        round_it = self.values[max(x - 1, 0) : x + 2, max(y - 1, 0) : y + 2]
        return bool(self.values[tile] == 1 and (round_it == 2).any())


def hint_for(evidence: Evidence) -> Hint | None:
    """The likeliest cause. What is in the script's text is surer than what its robot did."""
    record, cause = evidence.record, evidence.ending.cause
    plain = hint_from_code(record.script, evidence.ending)
    if evidence.ending.outcome == "error" or cause in SPEAK_FOR_THEMSELVES:
        return plain
    if slip := silent_slip(record.script, cause == Cause.ENDED_EARLY and not record.actions):
        return slip
    if cause == Cause.ENDED_EARLY and not record.actions:
        return next(_from_numbers(evidence), None)  # or else it is only unfinished
    if evidence.right is None and cause != Cause.CRASHED:
        return Hint(
            "must-wait",
            "Something blocks every way to the finish for now, so no fill can reach the robot. "
            "When a sweep numbers no new tile, stop filling, call robot.wait() and fill again.",
        )
    from_numbers = next(_from_numbers(evidence), None)
    return from_numbers or plain or next(_from_driving(evidence), None)


def _from_numbers(evidence: Evidence) -> Iterator[Hint]:
    values, leg, cause = evidence.values, evidence.leg, evidence.ending.cause
    earlier = [done.finish for done in evidence.record.legs[:-1] if done.moves]
    if cause == Cause.LEG_NOT_BEGUN:
        yield Hint(
            cause,
            "The robot reached a stop, but the next leg never began. It begins when the script "
            'calls robot.is_ok(), so fill and drive inside a "while robot.is_ok():" loop.',
        )
    if any(evidence.counts_from(tile) for tile in earlier if tile != leg.finish):
        yield LEFT_OVER
    if evidence.counts_from(leg.start) and values[leg.finish] != 1:
        yield Hint(
            "numbered-from-start",
            "The numbers begin at the start, so downhill leads away from the finish. Put the 1 "
            "on map.value[map.finishX, map.finishY].",
        )
    if cause in STANDING and values[leg.finish] == 0 and values.min() == -1:
        yield Hint(
            "finish-not-numbered",
            "The finish holds 0, so the fill has nowhere to begin. Once the walls are marked, set "
            "map.value[map.finishX, map.finishY] = 1.",
        )
    writes = (e for e in evidence.record.events[leg.first_event :] if type(e) is Write)
    if values[leg.finish] == 1 or any((w.x, w.y, w.value) == (*leg.finish, 1) for w in writes):
        yield from _from_fill(evidence)
    elif values.min() == -1 and values[leg.finish] and len(ones := np.argwhere(values == 1)) == 1:
        yield Hint(
            "one-elsewhere",
            f"The 1 is on {tuple(ones[0].tolist())}, but this leg's finish is {leg.finish}. Put it "
            "on map.value[map.finishX, map.finishY].",
        )


def _from_fill(evidence: Evidence) -> Iterator[Hint]:
    """For numbers that begin as the lesson's do."""
    values, right, highest = evidence.values, evidence.right, np.nanmax(evidence.values)
    if (values[evidence.record.mission.walls] > 0).any():
        yield Hint(
            "wall-overwritten",
            "The fill has numbered walls. Give every wall -1 first, and then give a number only "
            "to a tile that holds 0.",
        )
    if evidence.ending.cause in STANDING and values[evidence.tile] == 0:
        if highest == 2:
            yield Hint(
                "fill-never-raised",
                "The fill never gets past 2. After each sweep of the map, and still inside the "
                "loop, add 1 to the number that the sweep looks for.",
            )
        if highest == 1:
            yield Hint(
                "fill-stops-short",
                "The fill never gets past the 1. The first sweep must look for 1, and give 2 to "
                "each neighbour that holds 0.",
            )
        if right is not None and right[evidence.tile] == right[evidence.leg.start]:
            yield Hint(
                "fill-stops-short",
                f"The fill stops at {highest:g} and never reaches the robot. Number all four "
                "neighbours of a tile, each with an if of its own, and sweep the whole map.",
            )
    set_off = evidence.ending.cause in (Cause.CRASHED, Cause.SPIN, Cause.SHUTTLE)
    if set_off and values[evidence.leg.start] == values[evidence.tile] == 0:
        yield Hint(
            "fill-stops-short",
            "The robot set off before the fill had reached it. Keep filling while "
            "map.value[map.startX, map.startY] is 0.",
        )
    if right is not None and (wrong := (values > 0) & (values != right)).any():
        if evidence.record.mission.has_surprises:
            yield Hint(
                "stale-numbers",
                "What blocks the way has changed since these numbers were written. On this "
                "mission, fill again before every step.",
            )
        x, y = min(np.argwhere(wrong).tolist(), key=lambda tile: right[tile[0], tile[1]])
        yield Hint(
            "wrong-numbers",
            f"The tile ({x}, {y}) holds {values[x, y]:g}, where a fill from the finish gives "
            f"{right[x, y]}. Mend the fill before the driving.",
        )


def _from_driving(evidence: Evidence) -> Iterator[Hint]:
    cause, sensors, leg = evidence.ending.cause, evidence.sensors, evidence.leg
    wanted = sensors["center"] - 1
    ways = [heading for heading in range(4) if wanted > 0 and evidence.towards(heading) == wanted]
    if cause in (Cause.NO_MOVE, Cause.CRASHED) and ways == [(evidence.heading_on_entry + BACK) % 4]:
        yield Hint(
            "next-tile-behind",
            f"The next tile, {wanted:g}, was behind the robot, where no sensor looks. When "
            "front, left and right are all wrong, turn and look again.",
        )
    numbered = [evidence.values[tile] > 0 for tile in leg.path]
    if evidence.values[leg.finish] == 1 and numbered[0] and not all(numbered):
        yield FOLLOWED_A_ZERO
    if cause == Cause.CRASHED:
        yield _crash_hint(evidence, wanted if ways else None)
    if cause == Cause.FLAT_BATTERY:
        yield Hint(
            cause,
            "Every move and turn drains the battery, so take the shortest way. Where there are "
            "doors, fill again before every step: one seen open may be a short cut.",
        )
    if cause in (Cause.OUT_OF_TIME, Cause.SPIN) and evidence.record.actions[-1].kind == "wait":
        yield Hint("endless-waiting", "The way is open. Wait only while there is no route.")
    if cause in (Cause.NO_MOVE, Cause.SPIN, Cause.SHUTTLE) and ways:
        yield Hint(
            cause,
            f"The next tile holds {wanted:g}. Each time round the loop, read the sensors afresh: "
            "move forward if robot.front == robot.center - 1, and turn if not.",
        )
    if cause == Cause.NO_MOVE:
        yield Hint(cause, "Every way through this loop must move, turn, or end the loop.")
    if cause in (Cause.SPIN, Cause.SHUTTLE):
        yield Hint(cause, "Number the tiles outward from the finish first, then drive downhill.")
    if cause == Cause.ENDED_EARLY:
        yield Hint(
            cause,
            'Put the steps in a loop: "while not robot.is_arrived():" lasts for one leg, and '
            '"while robot.is_ok():" for the whole round.',
        )


def _crash_hint(evidence: Evidence, wanted: float | None) -> Hint:
    if wanted is None:
        return Hint("crashed", "Look before each move: map.blocked(x, y) is true for a wall.")
    way = f"the tile that holds robot.center - 1, which is {wanted:g} here."
    if re.search(r"\bmin\(|robot\.(front|left|right) *<", evidence.record.script.source):
        smallest = "A wall's -1 is the smallest number, but never the way."
        return Hint("followed-smallest", f"{smallest} Go only to {way}")
    return Hint("crashed", f"Look again after each turn and each move. Go only to {way}")

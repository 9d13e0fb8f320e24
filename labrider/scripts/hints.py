"""Hints that come from where the robot stood and from the numbers round it."""

from collections.abc import Iterator

import numpy as np

from labrider.model import STEPS, Tile
from labrider.planning import flood_fill
from labrider.scripts.code_hints import Hint, hint_from_code
from labrider.simulation.record import Record
from labrider.simulation.simulator import Simulator


class Evidence:
    """The state of things when a run failed."""

    def __init__(self, record: Record, simulator: Simulator) -> None:
        self.record, self.ending = record, record.ending
        self.tile, self.heading = simulator.tile, simulator.heading
        self.leg = record.legs[-1]
        self.finish = self.leg.finish
        self.values = record.values_at()
        self.grid = simulator.hospital.beliefs.grid()
        self.sensors = {
            "front": self.beside(0),
            "left": self.beside(1),
            "right": self.beside(3),
            "center": float(self.values[self.tile]),
        }

    def beside(self, quarter_turns: int) -> float:
        dx, dy = STEPS[(self.heading + quarter_turns) % 4]
        tile = self.tile[0] + dx, self.tile[1] + dy
        return float(self.values[tile]) if self.record.mission.world.contains(tile) else -1

    def has_route(self) -> bool:
        walls = self.grid.walls
        return not walls[self.finish] and bool(flood_fill(self.grid, self.finish)[self.tile] > 0)

    def counts_from(self, tile: Tile) -> bool:
        """Whether the numbers start with 1 on this tile and rise from there."""
        x, y = tile
        round_it = self.values[max(x - 1, 0) : x + 2, max(y - 1, 0) : y + 2]
        return bool(self.values[tile] == 1 and (round_it == 2).any())


def hint_for(evidence: Evidence) -> Hint | None:
    """The likeliest cause. What is in the script's text is surer than what its robot did."""
    ending = evidence.ending
    from_code = hint_from_code(evidence.record.script, ending)
    if ending.outcome in ("error", "limit") or ending.cause == "interrupted":
        return from_code
    if from_code and ending.cause != "no-call":
        return from_code
    if not evidence.has_route() and ending.outcome != "crashed":
        return Hint(
            "must-wait",
            "Something blocks every way to the finish for now, so no fill can reach the robot. "
            "When a sweep numbers no new tile, stop filling, call robot.wait() and fill again.",
        )
    return from_code or next(_from_numbers(evidence), None) or next(_from_driving(evidence), None)


def _from_numbers(evidence: Evidence) -> Iterator[Hint]:
    values, leg, cause = evidence.values, evidence.leg, evidence.ending.cause
    earlier = [done.finish for done in evidence.record.legs[:-1] if done.moves]
    if cause == "leg-not-begun":
        yield Hint(
            cause,
            "The robot reached a stop, but the next leg never began. It begins when the script "
            'calls robot.is_ok(), so put the filling and the driving inside "while robot.is_ok():".',
        )
    if any(evidence.counts_from(tile) for tile in earlier if tile != leg.finish):
        yield Hint(
            "left-over-values",
            "The tiles still hold the numbers of an earlier leg. For each new finish, set every "
            "free tile back to 0 and fill again.",
        )
    if evidence.counts_from(leg.start) and values[leg.finish] != 1:
        yield Hint(
            "numbered-from-start",
            "The numbers begin at the start, so downhill leads away from the finish. Put the 1 "
            "on map.value[map.finishX, map.finishY].",
        )
    if cause == "no-move" and values[leg.finish] == 1 and values[evidence.tile] == 0:
        highest = np.nanmax(values)
        if highest <= 2:
            yield Hint(
                "fill-never-raised",
                f"The fill never gets past {highest:g}. After each sweep of the map, add 1 to "
                "the number that the sweep looks for.",
            )
        yield Hint(
            "fill-stops-short",
            f"The fill stops at {highest:g} and never reaches the robot. Number all four "
            "neighbours of a tile, and sweep the whole width and height.",
        )


def _from_driving(evidence: Evidence) -> Iterator[Hint]:
    ending, sensors, leg = evidence.ending, evidence.sensors, evidence.leg
    center = sensors["center"]
    in_view = [sensors["front"], sensors["left"], sensors["right"]]
    if center > 1 and center - 1 not in in_view and evidence.beside(2) == center - 1:
        yield Hint(
            "next-tile-behind",
            f"The next tile, {center - 1:g}, is behind the robot, where no sensor looks. When "
            "front, left and right are all wrong, turn and look again.",
        )
    numbered = [evidence.values[tile] > 0 for tile in leg.path]
    if evidence.values[leg.finish] == 1 and numbered[0] and not all(numbered):
        yield Hint(
            "followed-smallest",
            "The robot drove onto a 0, a tile that the fill never reached. The smallest number is "
            "not always the way: go to the tile that holds robot.center - 1.",
        )
    if center > 1 and sensors["front"] == -1 and ending.outcome == "crashed":
        yield Hint(
            "followed-smallest",
            "A wall's -1 is the smallest number, but never the way. Go only to the tile that "
            f"holds robot.center - 1, which is {center - 1:g} here.",
        )
    if ending.outcome == "crashed":
        yield Hint("crashed", "Look before each move: map.blocked(x, y) is true for a wall.")
    if ending.outcome == "flat_battery":
        yield Hint("flat_battery", "Every move and turn drains the battery. Waiting does not.")
    if ending.cause == "no-move":
        yield Hint("no-move", "Every way through this loop must move, turn, or end the loop.")
    if ending.cause in ("spin", "shuttle"):
        yield Hint(
            ending.cause,
            "Drive forward when robot.front == robot.center - 1, and turn only when it is not.",
        )
    if ending.cause == "ended-early" and evidence.record.actions:
        yield Hint(ending.cause, 'Keep going for as long as stops remain: "while robot.is_ok():".')

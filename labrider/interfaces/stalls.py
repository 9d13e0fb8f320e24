"""Tells a robot that spins or shuttles from one that explores or has to wait."""

from labrider.interfaces.budget import Budget
from labrider.model import Tile
from labrider.record.endings import Cause
from labrider.simulation import Observation
from labrider.simulation.knowledge import Knowledge

REPEATS = 50
# A controller that refills the map slowly at every step would take too long to repeat that often.
COSTLY_REPEATS, COSTLY_BUDGETS = 3, 2


class StallDetector:
    """Progress is a pose not yet taken on this leg, or news about the way ahead."""

    def __init__(self, budget: Budget, streamed: bool) -> None:
        self._budget, self._streamed = budget, streamed
        self._situation: tuple[int, int, Tile] = (-1, -1, (0, 0))
        self._poses: set[tuple[Tile, int]] = set()
        self._repeats: dict[tuple[Tile, int], int] = {}
        self._calls = self._counted_actions = 0

    def check(
        self, now: Observation, knowledge: Knowledge, finish: Tile, calls: int, waited: bool
    ) -> None:
        """Judge the action just taken, which came after `calls` calls."""
        if knowledge.people or not now.has_route or (waited and knowledge.closures):
            return
        if self._situation != (situation := (now.served, knowledge.fixed_changes, finish)):
            if self._streamed and now.served != self._situation[0]:
                self._counted_actions = 0  # a day's work may take any number
            self._situation = situation
            self._poses.clear()
        limits = self._budget.limits
        self._counted_actions += 1
        if self._counted_actions > limits.actions:
            problem = f"the robot took {limits.actions:,} actions without finishing."
            self._budget.stop_loop(problem, Cause.OUT_OF_ACTIONS)

        pose = now.tile, now.heading
        if pose not in self._poses:
            self._poses.add(pose)
            if self._repeats:
                self._repeats.clear()
                self._calls = 0
            return
        self._repeats[pose] = repeats = self._repeats.get(pose, 0) + 1
        self._calls += calls
        costly = self._calls > COSTLY_BUDGETS * limits.calls
        if repeats >= (COSTLY_REPEATS if costly else REPEATS) and (costly or not waited):
            if len({tile for tile, _ in self._repeats}) > 1:
                self._budget.stop_loop(
                    "this loop drives over the same tiles for ever.", Cause.SHUTTLE
                )
            verb = "waiting" if waited else "turning"
            self._budget.stop_loop(f"this loop keeps the robot {verb} on one tile.", Cause.SPIN)

"""Tells a robot that spins or shuttles from one that explores or has to wait."""

from collections import Counter

from labrider.interfaces.budget import Budget
from labrider.model import Tile
from labrider.record.endings import Cause
from labrider.simulation.simulator import Simulator

REPEATS = 50
# A controller that refills the map slowly at every step would take too long to repeat that often.
COSTLY_REPEATS, COSTLY_BUDGETS = 3, 2


class Progress:
    """Progress is a pose not yet taken on this leg, or news about the way ahead."""

    def __init__(self, simulator: Simulator, budget: Budget) -> None:
        self._simulator, self._budget = simulator, budget
        self._situation = (-1, -1)
        self._poses: set[tuple[Tile, int]] = set()
        self._repeats: Counter[tuple[Tile, int]] = Counter()
        self._calls = self._counted_actions = 0

    def check(self, calls: int, waited: bool) -> None:
        """Judge the action just taken, which came after `calls` calls."""
        simulator, limits = self._simulator, self._budget.limits
        beliefs = simulator.hospital.beliefs
        if beliefs.people or not simulator.hospital.has_route or (waited and beliefs.closures):
            return
        self._counted_actions += 1
        if self._counted_actions > limits.actions:
            problem = f"the robot took {limits.actions:,} actions without finishing."
            self._budget.stop_loop(problem, Cause.OUT_OF_ACTIONS)

        if self._situation != (simulator.served, beliefs.fixed_changes):
            self._situation = simulator.served, beliefs.fixed_changes
            self._poses.clear()
        pose = simulator.tile, simulator.heading
        if pose not in self._poses:
            self._poses.add(pose)
            self._repeats.clear()
            self._calls = 0
            return
        self._repeats[pose] += 1
        self._calls += calls
        costly = self._calls > COSTLY_BUDGETS * limits.calls
        if self._repeats[pose] >= (COSTLY_REPEATS if costly else REPEATS) and (
            costly or not waited
        ):
            if len({tile for tile, _ in self._repeats}) > 1:
                self._budget.stop_loop(
                    "this loop drives over the same tiles for ever.", Cause.SHUTTLE
                )
            verb = "waiting" if waited else "turning"
            self._budget.stop_loop(f"this loop keeps the robot {verb} on one tile.", Cause.SPIN)

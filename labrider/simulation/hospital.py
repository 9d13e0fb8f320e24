"""The part of the hospital that changes: closures, people, and what the robot makes of them."""

from operator import attrgetter

import numpy as np

from labrider.model import Mission, Tile
from labrider.record.events import Belief, Event, People, Shut
from labrider.simulation.beliefs import Beliefs
from labrider.simulation.closures import Closures, Patch
from labrider.simulation.people import Walker, personal_space
from labrider.simulation.sight import Sight

MOST_STEPS_AT_ONCE = 10_000  # through the rest of a very long wait or handover, a person rests


class Hospital:
    def __init__(self, mission: Mission, events: list[Event]) -> None:
        self._mission, self._events = mission, events
        self._sight = Sight(mission)
        space = personal_space(mission) if mission.people else None
        self.walkers = [Walker(person, mission, space) for person in mission.people if space]
        self._horizon = self._sight.range + (len(space.mask) if space else 0)
        self.closures = Closures(mission)
        self.beliefs = Beliefs(mission, self.closures.patches)
        self.is_still = not (mission.closures or mission.people or self.beliefs.unseen_doors.any())
        self.has_route = True  # by the robot's beliefs, people apart
        self._routed: tuple[int, Tile] | None = None
        self._told_people: list[tuple[int, int, int, bool] | None] = [None] * len(self.walkers)
        self._told_shut: frozenset[int] = frozenset()
        self._told_belief: tuple[list[int], list[int]] = ([], [])

    def is_occupied(self, tile: Tile) -> bool:
        """The one meaning of "in the way right now", walls apart."""
        by_person = any(not walker.aside and walker.touches(tile) for walker in self.walkers)
        return by_person or self.closures.cover(tile)

    def pass_time(self, since: int, until: int, robot: tuple[Tile, Tile], waiting: bool) -> None:
        """Let people walk and closures change, while the robot goes from one tile to another."""
        for walker in self.walkers:
            walker.next_step = max(walker.next_step, until - MOST_STEPS_AT_ONCE * walker.stride)
        while self.walkers:
            walker = min(self.walkers, key=attrgetter("next_step"))
            if walker.next_step > until:
                break
            self._update_closures(int(walker.next_step), robot)
            walker.step(robot, self.closures.cover)
        self._update_closures(until, robot[1:])
        for walker in self.walkers:
            walker.notice(robot[1], self._sees(robot[1], walker), until - since, waiting)

    def look(self, eye: Tile, finish: Tile | None) -> None:
        """Bring the robot's beliefs, and the record, up to date."""
        beliefs = self.beliefs
        either = beliefs.closures | self.closures.shut
        in_view = frozenset(number for number in either if self._sees_closure(eye, number))
        doors = self._sight.among(eye, beliefs.unseen_doors)
        beliefs.revise_fixed((beliefs.closures - in_view) | (in_view & self.closures.shut), doors)

        if finish and (not self.has_route or self._routed != (beliefs.fixed_changes, finish)):
            doors += self._drop_stale_beliefs(eye, finish, in_view)

        people = [n for n, w in enumerate(self.walkers) if not w.aside and self._sees(eye, w)]
        beliefs.revise_people([self.walkers[number].patch for number in people])
        self._tell(sorted(beliefs.closures), people, doors)

    def _drop_stale_beliefs(self, eye: Tile, finish: Tile, in_view: frozenset[int]) -> list[Tile]:
        """With no route left, hope that whatever is out of sight has opened. Returns the doors."""
        doors: list[Tile] = []
        if not self._check_route(eye, finish):
            doors = [(x, y) for x, y in np.argwhere(self.beliefs.unseen_doors).tolist()]
            self.beliefs.revise_fixed(self.beliefs.closures & in_view, doors)
            self._check_route(eye, finish)
        return doors

    def _check_route(self, eye: Tile, finish: Tile) -> bool:
        if self._routed != (self.beliefs.fixed_changes, finish):
            self._routed = self.beliefs.fixed_changes, finish
            self.has_route = self.beliefs.leave_a_route(eye, finish)
        return self.has_route

    def _update_closures(self, now: int, robot: tuple[Tile, ...]) -> None:
        def occupied(patch: Patch) -> bool:
            return any(map(patch.covers, (*robot, *(walker.tile for walker in self.walkers))))

        self.closures.update(now, occupied)

    def _sees(self, eye: Tile, walker: Walker) -> bool:
        (x, y), horizon = walker.tile, self._horizon
        if abs(x - eye[0]) > horizon or abs(y - eye[1]) > horizon:
            return False
        return self._sight.tile(eye, walker.tile) or self._sight.beside(eye, walker.patch)

    def _sees_closure(self, eye: Tile, number: int) -> bool:
        closure, patch = self._mission.closures[number], self.closures.patches[number]
        in_view = self._sight.rectangle(eye, closure.corner, closure.size)
        return in_view or self._sight.beside(eye, patch)

    def _tell(self, closures: list[int], people: list[int], doors: list[Tile]) -> None:
        now = [(number, *walker.tile, walker.aside) for number, walker in enumerate(self.walkers)]
        if moved := [new for new, old in zip(now, self._told_people, strict=True) if new != old]:
            self._events.append(People(moved))
            self._told_people = list(now)
        if self.closures.shut != self._told_shut:
            self._told_shut = self.closures.shut
            self._events.append(Shut(sorted(self.closures.shut)))
        if doors or (closures, people) != self._told_belief:
            self._told_belief = closures, people
            self._events.append(Belief(closures, people, doors))

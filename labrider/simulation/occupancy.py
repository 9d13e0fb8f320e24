"""What is really in the way, walls apart: the closures that are shut, and people."""

from collections.abc import Sequence

from labrider.model import Mission, Tile
from labrider.record.events import Event, People, Shut
from labrider.simulation.patches import Patch, closure_patch
from labrider.simulation.people import Walker
from labrider.simulation.robot_state import RobotState


class Occupancy:
    def __init__(self, mission: Mission, robots: Sequence[RobotState], events: list[Event]) -> None:
        self._mission, self._robots, self._events = mission, robots, events
        floors, sizes = mission.site.floors, (mission.robot.radius, mission.site.tile)
        self.patches = [closure_patch(c.corner, c.size, *sizes) for c in mission.closures]
        self.shut: set[int] = set()
        self.shut_on: list[set[int]] = [set() for _ in floors]
        self.due: set[int] = set()  # closures that wait for someone to leave them
        self.walkers = [Walker(number, mission) for number in range(len(mission.people))]
        self.walkers_on = [[w for w in self.walkers if w.floor == n] for n in range(len(floors))]
        self._recorded_shut: set[int] = set()
        self._recorded_people: dict[int, tuple[int, int, int, bool]] = {}

    def is_occupied(self, floor: int, tile: Tile) -> bool:
        """The one meaning of "in the way right now", walls apart."""
        by_person = any(not w.aside_for and w.touches(tile) for w in self.walkers_on[floor])
        return by_person or self._is_shut(floor, tile)

    def begin_closure(self, number: int) -> None:
        self.due.add(number)

    def end_closure(self, number: int) -> None:
        for closures in (self.due, self.shut, self.shut_on[self._mission.closures[number].floor]):
            closures.discard(number)

    def update_closures(self, now: int) -> None:
        """Shut those that are due. A closure waits while someone is in it, or rides to it."""
        for number in sorted(self.due):
            floor = self._mission.closures[number].floor
            if not self._anyone_in(floor, self.patches[number]):
                self.due.remove(number)
                self.shut.add(number)
                self.shut_on[floor].add(number)
        if self.shut != self._recorded_shut:
            self._recorded_shut = set(self.shut)
            self._events.append(Shut(now, sorted(self.shut)))

    def walk(self, walker: Walker, now: int) -> None:
        floor = walker.floor
        walker.step(self._robot_tiles(floor), lambda tile: self._is_shut(floor, tile))
        self.record_people([walker], now)
        if self.due:
            self.update_closures(now)

    def forget(self, robot: RobotState) -> None:
        """Its leg is over, so people's patience with it begins again."""
        for walker in self.walkers_on[robot.floor]:
            walker.forget(robot.number)

    def leave_floor(self, robot: RobotState, now: int) -> None:
        self.forget(robot)
        for walker in self.walkers_on[robot.floor]:
            walker.aside_for.discard(robot.number)
        self.record_people(self.walkers_on[robot.floor], now)

    def record_people(self, walkers: Sequence[Walker], now: int) -> None:
        """Record those of them who have moved or stood aside."""
        states = ((walker.number, *walker.tile, walker.aside) for walker in walkers)
        if moved := [state for state in states if state != self._recorded_people.get(state[0])]:
            self._recorded_people.update((state[0], state) for state in moved)
            self._events.append(People(now, moved))

    def _is_shut(self, floor: int, tile: Tile) -> bool:
        return any(self.patches[number].covers(tile) for number in self.shut_on[floor])

    def _robot_tiles(self, floor: int) -> list[Tile]:
        return [
            t for robot in self._robots if robot.floor == floor for t in (robot.tile, robot.target)
        ]

    def _anyone_in(self, floor: int, patch: Patch) -> bool:
        people = (walker.tile for walker in self.walkers_on[floor])
        rides = (robot.serving.to for robot in self._robots if robot.serving)
        landings = (place.tile for place in rides if place and place.floor == floor)
        return any(map(patch.covers, (*self._robot_tiles(floor), *people, *landings)))

"""Turns what is really there into what one robot believes."""

import numpy as np

from labrider.model import Mission, Place, Tile
from labrider.model.world import WALL
from labrider.record.events import Belief, Event, Seen
from labrider.simulation.messages import Sighting
from labrider.simulation.occupancy import Occupancy
from labrider.simulation.patches import person_patch
from labrider.simulation.people import Walker
from labrider.simulation.robot_state import RobotState
from labrider.simulation.route_check import RouteCheck
from labrider.simulation.sight import Sight


class Perception:
    def __init__(
        self, robot: RobotState, mission: Mission, occupancy: Occupancy, events: list[Event]
    ) -> None:
        self._robot, self._mission = robot, mission
        self._occupancy, self._events = occupancy, events
        self.sightings: list[tuple[int, Sighting]] | None = None  # by floor, for a script's process
        self.walled_off = False  # it has seen enough to know that its next stop cannot be reached
        # A round with a battery cannot afford to drive round doors that are probably open, or to
        # and fro between shut ones. Its dispatcher says when to doubt a closure.
        self.saves_charge = False
        self.follows_traffic = False  # which knows the map, and counts unseen doors as open
        self._looked_from: set[Place] = set()
        self._recorded: tuple[list[int], list[int]] = ([], [])
        self._doors: list[Place] = []  # cleared, and not yet recorded
        # Walls never move, so this keeps if a person on a tile, or a closure, shows from a place.
        self._shows: dict[tuple[int, Tile, Tile | int], bool] = {}
        self.enter_floor()

    def enter_floor(self) -> None:
        mission = self._mission
        self._sight = Sight(mission.site.floors[self._robot.floor], mission.robot.sensor_range)
        self._routes = RouteCheck(self._robot.knowledge)
        self._horizon = self._sight.range
        if mission.people:
            self._horizon += len(person_patch(mission.robot.radius, mission.site.tile).mask)

    def be_noticed(self, now: int, duration: int, waiting: bool) -> None:
        """Let the people on the robot's floor decide whether to stand aside."""
        robot, walkers = self._robot, self._occupancy.walkers_on[self._robot.floor]
        changed = []
        for walker in walkers:
            was_aside = walker.aside
            walker.notice(robot.number, robot.tile, self._sees(walker), duration, waiting)
            if walker.aside != was_aside or not now:
                changed.append(walker)
        self._occupancy.record_people(changed, now)

    def look(self, now: int) -> None:
        """Bring the robot's knowledge, and the record, up to date."""
        robot, occupancy = self._robot, self._occupancy
        knowledge, shut = robot.knowledge, occupancy.shut_on[robot.floor]
        if self.saves_charge or self.follows_traffic:
            self._hope_doors_are_open()
        if knowledge.seen is not None or knowledge.unseen_door_count:
            self._look_at_tiles(now)
        in_view: set[int] = set()
        if shut or knowledge.closures:
            in_view = set(filter(self.sees_closure, shut | knowledge.closures.keys()))
            self._believe_shut((knowledge.closures.keys() - in_view) | (in_view & shut))
        if not self.follows_traffic and robot.stops and robot.stops[0].place.floor == robot.floor:
            self._keep_a_route(robot.stops[0].tile, in_view)

        walkers = occupancy.walkers_on[robot.floor]
        people = {w.number: w.tile for w in walkers if not w.aside_for and self._sees(w)}
        if people != knowledge.people:
            self._learn(Sighting(people=people))
        beliefs = sorted(knowledge.closures), list(people)
        if self._doors or beliefs != self._recorded:
            self._events.append(Belief(now, robot.number, *beliefs, self._doors))
            self._recorded, self._doors = beliefs, []

    def _look_at_tiles(self, now: int) -> None:
        robot, knowledge = self._robot, self._robot.knowledge
        if robot.place in self._looked_from:
            return  # walls never move, so nothing new can be seen from here
        self._looked_from.add(robot.place)
        if knowledge.seen is None:
            self._clear(self._sight.among(robot.tile, knowledge.unseen_doors))
        elif tiles := self._sight.among(robot.tile, knowledge.seen, mark=False):
            symbols = self._mission.site.floors[robot.floor].symbols
            walls = self._mission.walls_on(robot.floor)
            found = [(*tile, WALL if walls[tile] else chr(symbols[tile])) for tile in tiles]
            self._learn(Sighting(tiles=found))
            self._events.append(Seen(now, robot.number, robot.floor, tiles))

    def _keep_a_route(self, finish: Tile, in_view: set[int]) -> None:
        """With no route left, hope that whatever is out of sight has opened."""
        robot, knowledge = self._robot, self._robot.knowledge
        self.walled_off = False
        if self._has_route(finish):
            return
        if not self.saves_charge:
            self._hope_doors_are_open()
            self._believe_shut(knowledge.closures.keys() & in_view)
        if not self._has_route(finish) and knowledge.seen is not None:
            self.walled_off = self._routes.is_walled_off(robot.tile, finish)

    def _has_route(self, finish: Tile) -> bool:
        self._robot.has_route = self._routes.has_route(self._robot.tile, finish)
        return self._robot.has_route

    def forget(self, closures: set[int]) -> None:
        """Hope that some closures have opened."""
        self._believe_shut(self._robot.knowledge.closures.keys() - closures)

    def _hope_doors_are_open(self) -> None:
        if (knowledge := self._robot.knowledge).unseen_door_count:
            self._clear([(x, y) for x, y in np.argwhere(knowledge.unseen_doors).tolist()])

    def _clear(self, doors: list[Tile]) -> None:
        if doors:
            self._learn(Sighting(doors_cleared=doors))
            self._doors += [Place(self._robot.floor, door) for door in doors]

    def _believe_shut(self, numbers: set[int]) -> None:
        if numbers != self._robot.knowledge.closures.keys():
            closures = self._mission.closures
            self._learn(Sighting({n: (closures[n].corner, closures[n].size) for n in numbers}))

    def _learn(self, sighting: Sighting) -> None:
        self._robot.knowledge.apply(sighting)
        if self.sightings is not None:
            self.sightings.append((self._robot.floor, sighting))

    def _sees(self, walker: Walker) -> bool:
        (x, y), eye, horizon = walker.tile, self._robot.tile, self._horizon
        if abs(x - eye[0]) > horizon or abs(y - eye[1]) > horizon:
            return False
        if (shows := self._shows.get(key := (walker.floor, eye, walker.tile))) is None:
            shows = self._sight.tile(eye, walker.tile) or self._sight.beside(eye, walker.patch)
            self._keep(key, shows)
        return shows

    def sees_closure(self, number: int) -> bool:
        closure, eye = self._mission.closures[number], self._robot.tile
        if (shows := self._shows.get(key := (self._robot.floor, eye, number))) is None:
            shows = self._sight.rectangle(eye, closure.corner, closure.size)
            shows = shows or self._sight.beside(eye, self._occupancy.patches[number])
            self._keep(key, shows)
        return shows

    def _keep(self, key: tuple[int, Tile, Tile | int], shows: bool) -> None:
        if len(self._shows) > 2_000:  # so that a fleet's memory stays small
            self._shows.clear()
        self._shows[key] = shows

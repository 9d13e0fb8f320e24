"""Whether a robot's beliefs leave it a route, without a new search for each thing that it sees."""

from labrider.model import Tile
from labrider.planning import DistanceField, find_path
from labrider.simulation.knowledge import Knowledge


class RouteCheck:
    """Driving never changes an answer, since a robot keeps to tiles that it believes are free."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._finish: Tile | None = None
        self._logged = 0  # how much of the knowledge's log the answer allows for
        self._has_route = True
        self._field: DistanceField | None = None
        self._not_walled_off: object = None

    def has_route(self, start: Tile, finish: Tile) -> bool:
        """People do not count here, because they move on."""
        knowledge, same_finish = self._knowledge, finish == self._finish
        if same_finish and self._logged == len(knowledge.log):
            return self._has_route
        changes = knowledge.changes_since(self._logged)
        self._finish, self._logged = finish, len(knowledge.log)
        if knowledge.seen is not None:
            if self._field and same_finish:
                self._field.update(*changes, focus=start)
            else:
                self._field = DistanceField(knowledge.fixed, finish)
            self._has_route = self._field.values.item(start) > 0
        elif not (knowledge.closures or knowledge.unseen_door_count):
            self._has_route = True  # a mission that known walls cut off never starts
        elif knowledge.fixed[start] or knowledge.fixed[finish]:
            self._has_route = False
        elif changes.blocked or not (same_finish and self._has_route):
            self._has_route = find_path(knowledge.fixed_grid(), start, finish).path is not None
        return self._has_route

    def is_walled_off(self, start: Tile, finish: Tile) -> bool:
        """For a robot with no route on an unknown map: would it have none with nothing shut?"""
        knowledge = self._knowledge
        if not knowledge.closures or knowledge.walls[finish]:
            return True
        if self._not_walled_off != (question := (finish, len(knowledge.log))):
            if find_path(knowledge.walls, start, finish).path is None:
                return True
            self._not_walled_off = question
        return False

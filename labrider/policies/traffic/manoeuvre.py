"""The last resort: the fleet stands still while one robot is got to its stop, a move at a time.

Here others may be sent to another floor to make way. Nothing but a change to the map can undo the
moves, so the stop is served if there is any way to serve it.
"""

from collections import deque

from labrider.planning.making_way import FLOOR, Move, make_way
from labrider.policies.traffic.fleet_map import FleetMap
from labrider.policies.traffic.timetable import Timetable
from labrider.record.record import robot_name
from labrider.simulation import Simulation


class Manoeuvre:
    def __init__(
        self, simulation: Simulation, fleet_map: FleetMap, timetable: Timetable, leader: int
    ) -> None:
        self._simulation, self._timetable, self.leader = simulation, timetable, leader
        self._place = fleet_map.place
        self._goal = fleet_map.node(simulation.robots[leader].stops[0].place)
        links: dict[int, list[int]] = {}
        for ride in fleet_map.lift_rides:
            if fleet_map.is_open(ride.end):
                links.setdefault(ride.start, []).append(ride.end)
        self._roadmap = fleet_map.roadmap(links)
        self._moves: deque[Move] | None = None
        self.is_over = self._find_moves() is None

    def why_impossible(self) -> str:
        rests, label = self._timetable.rests(), self._simulation.mission.site.label
        way = (self._roadmap.covered([node]) for node in self._route(rests.pop(self.leader)))
        blockers = [*dict.fromkeys(n for nodes in way for n in rests if rests[n] in nodes)][:3]
        who = " and ".join(f"{robot_name(n)} at {label(self._place(rests[n]))}" for n in blockers)
        return (
            f"{robot_name(self.leader)} cannot get to {label(self._place(self._goal))}: "
            f"{who} {'block' if blockers[1:] else 'blocks'} the way, with no room to pass. "
            "Start the robots elsewhere, or use fewer."
        )

    def advance(self, deciding: int) -> int | None:
        """Book the next move once all are still. Returns the landing, if `deciding` is to ride."""
        plans, now = self._timetable.plans, self._simulation.time
        if not all(plan.is_finished and plan.visits[-1][3] <= now for plan in plans):
            return None
        if self._moves is None:  # some may have been stopped short of their rests since the start
            self._moves = deque(self._find_moves() or ())
        while self._moves and plans[self._moves[0].robot].node == self._moves[0].path[-1]:
            self._moves.popleft()
        if not self._moves:
            self.is_over = True
            return None
        robot, path = self._moves[0]
        path = path[len(path) - 1 - path[::-1].index(plans[robot].node) :]
        floor = path[0] // FLOOR
        cut = next((n for n, node in enumerate(path) if node // FLOOR != floor), len(path))
        if cut > 1:
            self._timetable.add_moves([Move(robot, path[:cut])])
        elif robot == deciding:
            return path[1]
        else:
            self._simulation.wake(robot)
        return None

    def _find_moves(self) -> list[Move] | None:
        return make_way(self._roadmap, self._timetable.rests(), self.leader, self._route)

    def _route(self, node: int) -> list[int]:
        return self._roadmap.path(node, self._goal.__eq__, ())

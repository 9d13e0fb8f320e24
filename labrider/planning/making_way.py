"""Getting one robot, the leader, to its goal past others that can be moved anywhere.

The answer is a list of moves to be made one at a time. The others are interchangeable, so all that
matters about them is how much room they leave on each side of the leader. That keeps the search
small: a state is the leader's place, the ways that it can step, and how many robots cannot be got
off its route. Where each robot fits on one cell it finds a way whenever there is one. Wider robots
are not packed in every possible way, so for them it can miss a tight one.
"""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from labrider.planning.grid import Grid

FLOOR = 1 << 32  # a node is `floor * FLOOR + cell`
OUTSIDE = -1  # the node of a robot that has yet to come out of a lift
MOST_WIDE_STATES = 5_000


class Move(NamedTuple):
    robot: int
    path: list[int]  # from the node that it stands on


class Roadmap:
    """Floors as one graph. `offsets` are each floor's footprint, and `links` its lift rides."""

    def __init__(
        self,
        grids: Sequence[Grid],
        offsets: Sequence[Sequence[int]],
        links: Mapping[int, Sequence[int]],
    ) -> None:
        self._floors = [(grid.flat_walls.data, grid.stride) for grid in grids]
        self._offsets, self._links = offsets, links
        self.is_wide = any(len(footprint) > 1 for footprint in offsets)

    def neighbours(self, node: int) -> list[int]:
        near = list(self._links.get(node, ()))
        if node != OUTSIDE:
            floor, cell = divmod(node, FLOOR)
            walls, stride = self._floors[floor]
            near[:0] = (node + step for step in (stride, 1, -stride, -1) if not walls[cell + step])
        return near

    def covered(self, nodes: Iterable[int]) -> set[int]:
        """Where no other robot can stand while robots are on these nodes."""
        if not self.is_wide:
            return set(nodes)
        offsets = self._offsets
        return {node + o for node in nodes if node != OUTSIDE for o in offsets[node // FLOOR]}

    def path(self, start: int, wanted: Callable[[int], bool], avoid: Container[int]) -> list[int]:
        """The shortest path to a wanted node; empty if there is none."""
        came_from, queue = {start: start}, [start]
        for node in queue:
            if wanted(node):
                path = [node]
                while path[-1] != start:
                    path.append(came_from[path[-1]])
                return path[::-1]
            for near in self.neighbours(node):
                if near not in came_from and near not in avoid:
                    came_from[near] = node
                    queue.append(near)
        return []


def make_way(
    roadmap: Roadmap, places: Mapping[int, int], leader: int, route_from: Callable[[int], list[int]]
) -> list[Move] | None:
    """Moves that end with the leader's drive to its goal, or None if no way was found.

    `places` has each robot's node. `route_from(node)` is a path from there to the goal.
    """
    order, tried, seen = count(), set[object](), set[object]()
    open_set = [(0, 0, next(order), _Arrangement(roadmap, dict(places), leader, []))]
    while open_set and not (roadmap.is_wide and len(seen) > MOST_WIDE_STATES):
        _, steps, _, before = heappop(open_set)
        here, cleared = before.places[leader], before.copy()
        route = route_from(here)
        left = cleared.clear(route)
        if not left:
            cleared.move(leader, route)
            return cleared.moves
        ways = tuple(near for near in roadmap.neighbours(here) if not before.copy().clear([near]))
        if (here, left, ways) in seen:
            continue
        seen.add((here, left, ways))

        # The leader takes a step. Those in its way go first to where they leave the next one open.
        for near in ways:
            for beyond in roadmap.neighbours(near):
                after = (cleared if near == route[1] else before).copy()
                if after.clear([near, beyond]) and after.clear([near]):
                    continue
                after.move(leader, [here, near])
                if (key := (near, frozenset(after.places.values()))) not in tried:
                    tried.add(key)
                    heappush(open_set, (left, steps + 1, next(order), after))
    return None


class _Arrangement:
    """Where the robots are, and the moves that brought them there."""

    def __init__(
        self, roadmap: Roadmap, places: dict[int, int], leader: int, moves: list[Move]
    ) -> None:
        self.roadmap, self.places, self.leader, self.moves = roadmap, places, leader, moves

    def copy(self) -> "_Arrangement":
        return _Arrangement(self.roadmap, dict(self.places), self.leader, list(self.moves))

    def move(self, robot: int, path: list[int]) -> None:
        self.places[robot] = path[-1]
        if self.moves and self.moves[-1].robot == robot:
            path = self.moves.pop().path + path[1:]
        self.moves.append(Move(robot, path))

    def clear(self, route: list[int]) -> int:
        """Move as many others as possible off a route, and say how many are left on it."""
        area, stuck = self.roadmap.covered(route), set()
        while True:
            blockers = [r for r, node in self.places.items() if node in area and r != self.leader]
            robot = next((r for r in blockers if r not in stuck), None)
            if robot is None:
                return len(blockers)
            if not self._take_one_out(robot, area):
                stuck.add(robot)
            elif self.roadmap.is_wide:
                stuck.clear()  # the one that went may have been all that kept another in

    def _take_one_out(self, robot: int, area: set[int]) -> bool:
        """Move this robot, or another on its way out, to a node outside the area."""
        roadmap, places = self.roadmap, self.places
        leader, farthest = roadmap.covered([places[self.leader]]), FLOOR
        while not self._drive(robot, lambda node: node not in area):
            # Others shut it in. The one nearest a free node goes there, which frees a nearer one.
            taken = area | roadmap.covered(places.values())
            path = roadmap.path(places[robot], lambda node: node not in taken, leader)  # noqa: B023
            if not 0 < len(path) < farthest:
                return False
            farthest = len(path)
            for node in reversed(path):
                near = roadmap.covered([node])
                movers = [r for r, place in places.items() if place in near and r != self.leader]
                if movers:
                    break
            for mover in movers:
                was_inside = places[mover] in area
                if self._drive(mover, path[-1].__eq__):
                    if was_inside:
                        return True
                    break
        return True

    def _drive(self, robot: int, wanted: Callable[[int], bool]) -> bool:
        others = self.roadmap.covered(node for r, node in self.places.items() if r != robot)
        path = self.roadmap.path(self.places[robot], wanted, others)
        if path:
            self.move(robot, path)
        return bool(path)

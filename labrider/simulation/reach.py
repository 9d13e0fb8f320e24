"""Finds a stop that no robot can reach."""

from collections.abc import Iterable, Sequence

from labrider.model import Mission, Place, Request
from labrider.simulation.patches import Patch, with_patches


def first_cut_off(
    mission: Mission,
    robots: Sequence[tuple[Place, Sequence[Place]]],
    requests: Iterable[Request],
    shut: Sequence[tuple[int, Patch]] = (),
) -> Place | None:
    """Each robot comes with its own stops; any robot will do for a request.

    `shut` has the floor and the patch of each closure that counts as a wall.
    """
    walls = [
        with_patches(mission.walls_on(floor), (patch for at, patch in shut if at == floor))
        for floor in range(len(mission.site.floors))
    ]
    zone = mission.site.zones(walls)
    for start, stops in robots:
        for place in stops:
            if zone(place) != zone(start):
                return place
    with_robots = {zone(start) for start, _ in robots}
    for first, to in dict.fromkeys((r.pickup or r.to, r.to) for r in requests):
        if zone(first) not in with_robots:
            return first
        if zone(to) != zone(first):
            return to
    return None

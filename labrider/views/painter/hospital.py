"""Closures, people and chargers. What is true is solid, and what the robot believes is dashed."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection, PolyCollection

from labrider.model import Closure, Mission, Person, Tile
from labrider.planning import find_path
from labrider.views import look
from labrider.views.painter import legend, shapes
from labrider.views.painter.artists import Marks, Site
from labrider.views.painter.floor import LEAST_MARK, MOST_MARK
from labrider.views.scene import Moment, Scene

CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
ASIDE = shapes.scaled(shapes.PERSON, 0.6, 0.3, 0.28)


class HospitalLayer:
    def __init__(self, site: Site, scene: Scene) -> None:
        self._site, self._scene, self._mission = site, scene, scene.record.mission
        mission = self._mission
        self._doors = {
            (x, y) for x, y in np.argwhere(mission.world.doors & ~mission.walls).tolist()
        }
        self._was_shut = self._patches(2, legend.WAS_SHUT_STYLE)
        self._shut = self._patches(2.1, legend.SHUT_STYLE)
        self._believed = self._patches(2.2, legend.BELIEF_STYLE)

        walks = [walk_of(person, mission) for person in mission.people]
        site.add(LineCollection(walks, transform=site.to_screen, zorder=1.3, **legend.WALK_STYLE))
        outline = {"edgecolors": look.INK, "linewidths": 0.8}
        self._people = Marks(site, 17, MOST_MARK, facecolors=look.PERSON, zorder=5.5, **outline)
        self._seen = Marks(site, 17, MOST_MARK, zorder=5.4, **legend.BELIEF_STYLE)

        chargers = Marks(site, LEAST_MARK, MOST_MARK, facecolors=look.ROBOT, zorder=7, **outline)
        bolt = shapes.scaled(shapes.BOLT, 0.36, 0.3, -0.24)
        chargers.put(bolt, mission.battery.chargers if mission.battery else [])

    def _patches(self, zorder: float, style: dict[str, Any]) -> PolyCollection:
        patches = PolyCollection([], transform=self._site.to_screen, zorder=zorder, **style)
        self._site.add(patches)
        return patches

    def show(self, moment: Moment) -> None:
        shut = self._scene.shut
        earlier = set().union(*shut.items[: shut.count(moment.step)]) - set(moment.shut)
        self._was_shut.set_verts(self._outlines(sorted(earlier), 0.12))
        self._shut.set_verts(self._outlines(moment.shut, 0.12))
        unseen = [Closure(door) for door in sorted(self._doors - set(moment.doors_cleared))]
        doors = [_outline(door, 0.04) for door in unseen]
        self._believed.set_verts(self._outlines(moment.believed_shut, 0.04) + doors)

        bodies = [ASIDE if aside else shapes.PERSON for *_, aside in moment.people]
        self._people.put(bodies, [person[:2] for person in moment.people])
        self._seen.put(shapes.SQUARE, [moment.people[n][:2] for n in moment.people_seen])

    def _outlines(self, numbers: Iterable[int], inset: float) -> list[Any]:
        return [_outline(self._mission.closures[number], inset) for number in numbers]

    def keys(self) -> list[legend.Key]:
        mission = self._mission
        present = (
            (legend.CHARGER, mission.battery and mission.battery.chargers),
            (legend.PERSON, mission.people),
            (legend.SHUT, mission.closures),
            (legend.WAS_SHUT, mission.closures),
            (legend.BELIEF, mission.closures or mission.people or self._doors),
        )
        return [key for key, wanted in present if wanted]


def _outline(closure: Closure, inset: float) -> Any:
    return np.array(closure.corner) - 0.5 + inset + CORNERS * (np.array(closure.size) - 2 * inset)


def walk_of(person: Person, mission: Mission) -> list[Tile]:
    walk = [person.route[0]]
    for here, there in pairwise(person.route):
        walk += (find_path(mission.grid, here, there).path or [])[1:]
    return walk

"""Closures, people and chargers. What is true is solid, and what the robot believes is dashed."""

from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.path import Path

from labrider.model import Closure
from labrider.simulation.people import walk_of
from labrider.views import theme
from labrider.views.plots import legend, shapes
from labrider.views.plots.artists import Marks, Site
from labrider.views.plots.floor import LEAST_MARK, MOST_MARK
from labrider.views.scene import Moment, Scene

CROWD = 12  # with more people than this, they are drawn smaller and without their walks
ASIDE = shapes.scaled(shapes.PERSON, 0.6, 0.3, 0.28)


class HospitalLayer:
    def __init__(self, site: Site, scene: Scene) -> None:
        self._scene, self._mission = scene, scene.record.mission
        mission = self._mission
        self._doors = {
            (x, y) for x, y in np.argwhere(mission.world.doors & ~mission.walls).tolist()
        }
        self._was_shut = _Areas(site, 0.12, 13, zorder=2, **legend.WAS_SHUT_STYLE)
        self._shut = _Areas(site, 0.12, 13, zorder=2.1, **legend.SHUT_STYLE)
        self._believed = _Areas(site, 0.04, 17, zorder=2.2, **legend.BELIEF_STYLE)
        self._unseen = Marks(site, zorder=2.2, **legend.BELIEF_STYLE)
        self._door_frame = shapes.turned(shapes.SQUARE, site.yaw)

        self._is_crowd = len(mission.people) > CROWD
        walks = [] if self._is_crowd else [walk_of(person, mission) for person in mission.people]
        least = 10 if self._is_crowd else 17
        site.add(LineCollection(walks, transform=site.to_screen, zorder=1.3, **legend.WALK_STYLE))
        outline = {"edgecolors": theme.INK, "linewidths": 0.8}
        self._people = Marks(site, least, MOST_MARK, facecolors=theme.PERSON, zorder=7.2, **outline)
        self._seen = Marks(site, least, MOST_MARK, zorder=5.4, **legend.BELIEF_STYLE)

        chargers = Marks(site, LEAST_MARK, MOST_MARK, facecolors=theme.ROBOT, zorder=7, **outline)
        bolt = shapes.scaled(shapes.BOLT, 0.36, 0.3, -0.24)
        chargers.put(
            bolt, [place.tile for place in mission.battery.chargers] if mission.battery else []
        )

    def show(self, moment: Moment) -> None:
        shut, closures = self._scene.shut, self._mission.closures
        earlier = set().union(*shut.items[: shut.count(moment.step)]) - set(moment.shut)
        self._was_shut.closures = [closures[number] for number in sorted(earlier)]
        self._shut.closures = [closures[number] for number in moment.shut]
        self._believed.closures = [closures[number] for number in moment.believed_shut]
        self._unseen.put(self._door_frame, sorted(self._doors - set(moment.doors_cleared)))

        bodies = [ASIDE if aside else shapes.PERSON for *_, aside in moment.people]
        self._people.put(bodies, [person[:2] for person in moment.people])
        self._seen.put(shapes.SQUARE, [moment.people[n][:2] for n in moment.people_seen])

    def keys(self) -> list[legend.Key]:
        mission = self._mission
        present = (
            (legend.CHARGER, mission.battery and mission.battery.chargers),
            (legend.PERSON if self._is_crowd else legend.WALKER, mission.people),
            (legend.SHUT, mission.closures),
            (legend.WAS_SHUT, mission.closures),
            (legend.BELIEF, mission.closures or mission.people or self._doors),
        )
        return [key for key, wanted in present if wanted]


class _Areas(PathCollection):
    """Closures, grown to `least` points where they would be too small to see."""

    def __init__(self, site: Site, inset: float, least: float, **style: Any) -> None:
        super().__init__([], transform=site.to_screen, **style)
        self._site, self._inset, self._least = site, inset, least
        self.closures: list[Closure] = []
        site.add(self)

    def draw(self, renderer: RendererBase) -> None:
        if self.closures:
            sizes = np.array([closure.size for closure in self.closures])
            middles = (sizes - 1) / 2 + [closure.corner for closure in self.closures]
            sides = np.maximum(sizes - 2 * self._inset, self._least / self._site.tile_points)
            boxes = map(shapes.box, *sides.T, *middles.T)
            # As one path, because hatching costs the same for each path whatever its size.
            self.set_paths([Path.make_compound_path(*boxes)])
            super().draw(renderer)

"""One map of a run, which can be moved to any step."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from labrider.interfaces.sensors import SENSORS
from labrider.model import Tile
from labrider.views import theme
from labrider.views.plots import legend, shapes
from labrider.views.plots.artists import Marks, Style
from labrider.views.plots.captions import place_names
from labrider.views.plots.floor import LEAST_MARK, MOST_MARK, Floor
from labrider.views.plots.hospital import HospitalLayer
from labrider.views.plots.routes import Line, Routes
from labrider.views.plots.values import ValueLayer
from labrider.views.scene import Scene

MOST_TILES_FOR_SENSORS = 100  # on a side; on a finer map the robot's own mark covers them


class RunMap:
    def __init__(
        self, ax: Axes, scene: Scene, legs: Sequence[int], highest: float, driven: bool = True
    ) -> None:
        """Draw the routes of some `legs`. Until the robot has `driven`, values have more room."""
        self._scene, self._legs = scene, legs
        record, mission = scene.record, scene.record.mission
        self.floor = floor = Floor(ax, mission.world)
        floor.show_world(mission.world, mission.walls)
        site = floor.site
        self.hospital = HospitalLayer(site, scene)

        self._routes = Routes(site, mission.robot.radius / mission.world.tile)
        lines = [Line(record.legs[n].path, theme.leg_colour(n), f"{n + 1}") for n in legs]
        people = scene.moment(scene.end_of_leg(legs[-1])).people
        self._routes.show(lines, taken=[(x, y) for x, y, _ in people])
        self._first_moves = np.cumsum([0, *(leg.moves for leg in record.legs)]).tolist()

        stops = dict.fromkeys((mission.start, *(stop.tile for stop in record.stops)), "")
        stations = floor.show_stations(stops)
        self._numbers_at = [0.33 if driven else 0] * bool(highest)
        self.show_names(place_names(scene))
        busy = None if driven else _marked(site.shape, stations) | mission.world.doors
        self._values = ValueLayer(floor, highest, busy)
        self.values_version: tuple[int, int] | None = None

        frame: Style = {"facecolors": "none", "zorder": 4}
        self._sensors = Marks(site, edgecolors=theme.SENSOR, linewidths=1.3, **frame)
        self._written = Marks(site, 6, edgecolors=theme.WRITTEN, linewidths=1.8, **frame)
        body: Style = {
            "facecolors": theme.ROBOT,
            "edgecolors": theme.INK,
            "linewidths": 1.2,
            "zorder": 6,
        }
        self._robot = Marks(site, LEAST_MARK, MOST_MARK, **body)
        cross: Style = {
            "facecolors": theme.BAD,
            "edgecolors": theme.PAPER,
            "linewidths": 1,
            "zorder": 9,
        }
        self._failure = Marks(site, LEAST_MARK, MOST_MARK, clip_on=False, **cross)

    def show_names(self, names: Mapping[Tile, str]) -> None:
        record, world = self._scene.record, self.floor.world
        route = [tile for leg in self._legs for tile in record.legs[leg].path]
        worth = (~world.walls).astype(np.uint8)
        worth[_marked(self.floor.site.shape, route)] = 4
        worth[world.doors] = 8
        for closure in record.mission.closures:
            (x, y), (width, height) = closure.corner, closure.size
            worth[x : x + width, y : y + height] = 12
        self.floor.names.show(names, worth, route, self._numbers_at)

    def show(self, step: int, details: bool = False) -> None:
        """With `details`, also mark the sensors and the tile that was just written."""
        scene, site = self._scene, self.floor.site
        moment, now = scene.moment(step), scene.steps[step]
        pose = moment.pose
        if self.values_version != scene.values_version(step):
            self.values_version = scene.values_version(step)
            self._values.show(scene.values(step))
        self.hospital.show(moment)
        firsts = self._first_moves
        self._routes.moves = [
            max(min(pose.moves, firsts[leg + 1]) - firsts[leg], 0) for leg in self._legs
        ]
        here = np.array([pose.x, pose.y])
        self._robot.put(shapes.turned(shapes.ROBOT, site.yaw + pose.heading * np.pi / 2), here)

        sensed = here + list(SENSORS[pose.heading].values()) if details else []
        self._sensors.put(shapes.turned(shapes.BRACKETS, site.yaw), sensed)
        write = scene.writes.items[now.item] if details and now.kind == "write" else None
        self._written.put(
            shapes.turned(shapes.SQUARE, site.yaw), [write.x, write.y] if write else []
        )
        self._show_failure(step, here)

    def _show_failure(self, step: int, here: NDArray[np.intp]) -> None:
        """A cross on the wall that the robot hit, or else at its shoulder."""
        record = self._scene.record
        if step < self._scene.last or record.ending.outcome == "completed":
            self._failure.put([], [])
        elif ahead := self._scene.crash:
            self._failure.put(shapes.CROSS, here + 0.75 * np.array(ahead))
        else:
            self._failure.put(shapes.scaled(shapes.CROSS, 0.7, 0.3, 0.3), here)

    def keys(self, details: bool, failed: bool) -> list[legend.Key]:
        """The legend's entries, the legs apart."""
        keys = [legend.ROBOT]
        keys += [legend.SENSORS] * (
            details and max(self.floor.site.shape) <= MOST_TILES_FOR_SENSORS
        )
        keys += [legend.FAILURE] * failed
        return [*keys, legend.STATION, *self.floor.keys(), *self.hospital.keys()]


def _marked(shape: tuple[int, int], tiles: Sequence[Tile]) -> NDArray[np.bool_]:
    marked = np.zeros(shape, bool)
    marked[*np.array(tiles, np.intp).reshape(-1, 2).T] = True
    return marked

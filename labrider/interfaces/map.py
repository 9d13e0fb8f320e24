"""The `map` of a controller."""

from typing import Literal

from numpy.typing import ArrayLike

from labrider.interfaces.driver import Driver
from labrider.interfaces.values import Values, whole_tile
from labrider.model import Tile
from labrider.planning import Grid


class Map:
    __slots__ = ("__weakref__", "_budget", "_driver", "_height", "_mission", "_values", "_width")

    def __init__(self, driver: Driver) -> None:
        self._driver, self._budget = driver, driver.budget
        self._mission = driver.simulator.mission
        self._width, self._height = self._mission.world.width, self._mission.world.height
        self._values = Values(driver)

    def __repr__(self) -> str:
        return f"<map of {self._width} by {self._height} tiles>"

    @property
    def width(self) -> int:
        """The number of tiles from west to east."""
        return self._width

    @property
    def height(self) -> int:
        """The number of tiles from south to north."""
        return self._height

    @property
    def startX(self) -> int:
        """The x of the tile where this leg starts."""
        self._budget.spend()
        return self._driver.start[0]

    @property
    def startY(self) -> int:
        """The y of the tile where this leg starts."""
        self._budget.spend()
        return self._driver.start[1]

    @property
    def finishX(self) -> int:
        """The x of the tile where this leg ends."""
        self._budget.spend()
        return self._driver.finish[0]

    @property
    def finishY(self) -> int:
        """The y of the tile where this leg ends."""
        self._budget.spend()
        return self._driver.finish[1]

    @property
    def value(self) -> Values:
        """Your own number for each tile, as `map.value[x, y]`. All are 0 at first."""
        return self._values

    def fill(self, values: ArrayLike) -> None:
        """Replace every value with those of an array that is indexed `[x, y]`."""
        self._values.fill(values)

    def blocked(self, x: int, y: int) -> bool:
        """True for a wall, outside the map, and whatever the robot believes is in the way."""
        tile = self._inside(x, y)
        return tile is None or bool(self._driver.beliefs.blocked[tile])

    def kind(self, x: int, y: int) -> Literal["wall", "floor", "door"]:
        """What the floor plan shows there."""
        tile = self._inside(x, y)
        if tile is None or self._mission.walls[tile]:
            return "wall"
        return "door" if self._mission.world.doors[tile] else "floor"

    def cost(self, x: int, y: int) -> int:
        """1, or how many times as long it takes to enter a slow tile."""
        tile = self._inside(x, y)
        return 1 if tile is None else int(self._mission.world.cost[tile])

    def _inside(self, x: int, y: int) -> Tile | None:
        self._budget.spend()
        if type(x) is not int or type(y) is not int:
            x, y = whole_tile((x, y))
        return (x, y) if 0 <= x < self._width and 0 <= y < self._height else None

    @property
    def stops(self) -> list[Tile]:
        """The tiles of the stops that remain, in order."""
        self._budget.spend()
        simulator = self._driver.simulator
        return [stop.tile for stop in simulator.stops[simulator.served :]]

    @property
    def charge_rates(self) -> list[float]:
        """For each of `stops`, the seconds of motion gained a second there; 0 if not charging."""
        simulator, battery = self._driver.simulator, self._mission.battery
        rate = battery.charge_rate if battery else 0
        return [rate * (stop.kind == "charge") for stop in simulator.stops[simulator.served :]]

    @property
    def clearance(self) -> float:
        """How far from walls the mission asks the robot to keep, in tiles."""
        return self._mission.clearance / self._mission.world.tile

    @property
    def grid(self) -> Grid:
        """What `blocked` reports, for the planners. The same object until that changes."""
        self._budget.spend()
        return self._driver.beliefs.grid()

    def fixed_grid(self, doors_open: bool = False) -> Grid:
        """`grid` without the people, and with `doors_open`, without doors not yet seen."""
        self._budget.spend()
        return self._driver.beliefs.fixed_grid(bool(doors_open))

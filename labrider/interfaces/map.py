"""The `map` of a controller."""

from typing import Literal

from numpy.typing import ArrayLike

from labrider.interfaces.session import Session
from labrider.interfaces.values import Values, whole_tile
from labrider.model import Tile, seconds
from labrider.planning import Grid
from labrider.simulation.knowledge import Changes


class Map:
    __slots__ = ("__weakref__", "_budget", "_height", "_logged", "_session", "_values", "_width")

    def __init__(self, session: Session) -> None:
        self._session, self._budget = session, session.budget
        self._values = Values(session)
        self._width: int
        self._height: int
        self._enter_floor()
        session.on_new_floor = self._enter_floor

    def _enter_floor(self) -> None:
        self._width, self._height = self._session.knowledge.walls.shape
        self._values._clear()
        self._logged: int | None = None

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
        return self._session.start[0]

    @property
    def startY(self) -> int:
        """The y of the tile where this leg starts."""
        self._budget.spend()
        return self._session.start[1]

    @property
    def finishX(self) -> int:
        """The x of the tile where this leg ends."""
        self._budget.spend()
        return self._session.finish[0]

    @property
    def finishY(self) -> int:
        """The y of the tile where this leg ends."""
        self._budget.spend()
        return self._session.finish[1]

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
        return tile is None or bool(self._session.knowledge.blocked[tile])

    def seen(self, x: int, y: int) -> bool:
        """Whether the robot knows what is there. On a known map, it does for every tile."""
        tile, seen = self._inside(x, y), self._session.knowledge.seen
        return tile is None or seen is None or bool(seen[tile])

    def kind(self, x: int, y: int) -> Literal["wall", "floor", "door", "unknown"]:
        """What the floor plan shows there."""
        tile, knowledge = self._inside(x, y), self._session.knowledge
        if tile is None or knowledge.walls[tile]:
            return "wall"
        if knowledge.seen is not None and not knowledge.seen[tile]:
            return "unknown"
        return "door" if knowledge.doors[tile] else "floor"

    def cost(self, x: int, y: int) -> int:
        """1, or how many times as long it takes to enter a slow tile."""
        tile = self._inside(x, y)
        return 1 if tile is None else int(self._session.knowledge.cost[tile])

    def _inside(self, x: int, y: int) -> Tile | None:
        self._budget.spend()
        if type(x) is not int or type(y) is not int:
            x, y = whole_tile((x, y))
        return (x, y) if 0 <= x < self._width and 0 <= y < self._height else None

    @property
    def stops(self) -> list[Tile]:
        """The tiles of the stops that remain on this floor, in order."""
        self._budget.spend()
        return [stop.tile for stop in self._session.stops]

    @property
    def charge_rates(self) -> list[float]:
        """For each of `stops`, the seconds of motion gained a second there; 0 if not charging."""
        rate = self._session.briefing.charge_rate
        return [rate * (stop.kind == "charge") for stop in self._session.stops]

    @property
    def known(self) -> bool:
        """Whether the robot was given the floor plan."""
        return self._session.knowledge.seen is None

    @property
    def advice(self) -> tuple[int | None, float]:
        """The heading that the plan counts on at the next stop, if any, and the charge there."""
        stop = self._session.stops[0] if self._session.stops else None
        return (stop.heading, seconds(stop.reserve)) if stop else (None, 0)

    @property
    def clearance(self) -> float:
        """How far from walls the mission asks the robot to keep, in tiles."""
        return self._session.briefing.clearance

    @property
    def grid(self) -> Grid:
        """What `blocked` reports, for the planners. The same object until that changes."""
        self._budget.spend()
        return self._session.knowledge.grid()

    def fixed_grid(self, doors_open: bool = False) -> Grid:
        """`grid` without the people, and with `doors_open`, without doors not yet seen."""
        self._budget.spend()
        return self._session.knowledge.fixed_grid(bool(doors_open))

    def changes(self) -> Changes | None:
        """The tiles of `fixed_grid()` that changed since the last call; None on a new floor."""
        self._budget.spend()
        knowledge, logged = self._session.knowledge, self._logged
        self._logged = len(knowledge.log)
        return None if logged is None else knowledge.changes_since(logged)

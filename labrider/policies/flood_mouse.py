"""The built-in micromouse. It knows only what the mms commands tell it."""

from collections import deque
from collections.abc import Callable
from itertools import groupby

from labrider.model import STEPS, Tile

Ask = Callable[[str], str | None]  # sends a command, and gives the reply

START = (0, 0)
SENSORS = {"wallFront": 0, "wallLeft": 1, "wallRight": 3}  # quarter turns to the left


class FloodMouse:
    def __init__(self, ask: Ask) -> None:
        self.ask = ask
        self.width, self.height = int(ask("mazeWidth") or 0), int(ask("mazeHeight") or 0)
        self.cell, self.heading = START, 1
        self.visited: set[Tile] = set()
        # Each cell's neighbours by heading. A wall is assumed absent until it is seen.
        cells = {(x, y) for x in range(self.width) for y in range(self.height)}
        self.exits = {
            (x, y): {way: (x + dx, y + dy) for way, (dx, dy) in enumerate(STEPS)} for x, y in cells
        }
        for exits in self.exits.values():
            for way in [way for way, cell in exits.items() if cell not in cells]:
                del exits[way]

    def run(self) -> None:
        """Search to the centre and back until a shortest route is certain, and then race it."""
        middle = [{(side - 1) // 2, side // 2} for side in (self.width, self.height)]
        centre = [(x, y) for x in sorted(middle[0]) for y in sorted(middle[1])]
        while self.explore(centre) and self.explore([START]):
            route = self.route(self.flood(centre))
            if all(cell in self.visited for _, cell in route):
                for way, straight in groupby(way for way, _ in route):
                    self.face(way)
                    self.ask(f"moveForward {len(list(straight))}")
                return

    def explore(self, goals: list[Tile]) -> bool:
        """Go downhill, and flood again when a new wall is in the way. False if walls cut it off."""
        self.look()
        while self.cell not in goals:
            values = self.flood(goals)
            if self.cell not in values:
                return False
            for (x, y), value in values.items():
                self.ask(f"setText {x} {y} {value}")
            for way, cell in self.route(values):
                if way not in self.exits[self.cell]:
                    break
                self.face(way)
                self.ask("moveForward")
                self.cell = cell
                self.look()
        return True

    def look(self) -> None:
        if self.cell not in self.visited:
            self.visited.add(self.cell)
            x, y = self.cell
            self.ask(f"setColor {x} {y} c")
            for sensor, turns in SENSORS.items():
                if self.ask(sensor) == "true":
                    way = (self.heading + turns) % 4
                    self.ask(f"setWall {x} {y} {'enws'[way]}")
                    if beyond := self.exits[self.cell].pop(way, None):
                        del self.exits[beyond][(way + 2) % 4]

    def flood(self, goals: list[Tile]) -> dict[Tile, int]:
        values, queue = dict.fromkeys(goals, 0), deque(goals)
        while queue:
            cell = queue.popleft()
            for near in self.exits[cell].values():
                if near not in values:
                    values[near] = values[cell] + 1
                    queue.append(near)
        return values

    def route(self, values: dict[Tile, int]) -> list[tuple[int, Tile]]:
        """The heading and the cell of each step downhill, going straight on where that will do."""
        steps, way, cell = [], self.heading, self.cell
        while values[cell]:
            lower = [way for way, near in self.exits[cell].items() if values[near] < values[cell]]
            way = way if way in lower else lower[0]
            cell = self.exits[cell][way]
            steps.append((way, cell))
        return steps

    def face(self, way: int) -> None:
        while turns := (way - self.heading) % 4:
            self.ask("turnRight" if turns == 3 else "turnLeft")
            self.heading = (self.heading + (-1 if turns == 3 else 1)) % 4

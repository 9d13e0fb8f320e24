"""Answers the text commands of the mms micromouse simulator (mackorone/mms) from a simulation.

One tile is half a cell, so mms's half steps are the robot's moves.
"""

import re
from itertools import pairwise

import msgspec
import numpy as np

from labrider.errors import InputError
from labrider.formats.thin_maze import centre_tiles
from labrider.interfaces.mms_display import Display
from labrider.interfaces.mms_score import Scorekeeper
from labrider.model import STEPS, Mission, Place, RobotSpec, Stop, Tile, World
from labrider.model.world import rows_of
from labrider.planning import find_path, flood_fill
from labrider.record.events import ActionKind
from labrider.simulation import Command, Itinerary, Simulation

START, NORTH = (1, 1), 1
MOST_EVENTS = 300_000  # past this, what a program draws is no longer recorded

# The eight directions anticlockwise from east, and each sensor's angle in eighths of a turn.
COMPASS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
SIDES = ("Front", "FrontLeft", "Left", "BackLeft", "Back", "BackRight", "Right", "FrontRight")
SENSORS = {f"wall{side}": angle for angle, side in enumerate(SIDES)}
HALF_STEPS = {"moveForward": 2, "moveForwardHalf": 1}
TURNS: dict[str, ActionKind] = {"turnLeft": "left", "turnRight": "right"}
TURNS |= {f"{name}90": kind for name, kind in TURNS.items()}
COMMANDS = {kind: Command(kind) for kind in ("forward", "left", "right")}
NUMBER = re.compile(r"[-+]?[0-9]{1,9}")


class DiagonalTurn(Exception):
    """The program turned by 45°, which the square grid does not allow."""


def mouse_mission(world: World) -> Mission:
    """From the bottom left cell to the nearest cell of the centre, whatever the maze has marked."""
    walls = world.walls.copy()
    if (
        not (world.width % 2 and world.height % 2)
        or min(walls.shape) < 3
        or walls[1::2, 1::2].any()
    ):
        raise InputError(
            "a micromouse maze has walls between its cells: a drawing such as +--+, a .num file, "
            "or 2n + 1 tiles a side with floor at every odd x and y."
        )
    walls[::2, ::2] = walls[[0, -1]] = walls[:, [0, -1]] = True
    distances = flood_fill(walls, START)
    goal = min(centre_tiles(world), key=lambda tile: int(distances[tile]) or distances.size)
    stations, origin = {"Start": START, "Goal": goal}, (-0.75, -0.75, 0.0)  # metres count cells
    maze = World(rows_of(walls), world.name, stations, 0.5, origin, thin_walls=True)
    robot = RobotSpec(radius=0.2)
    return Mission.in_world(maze, START, [goal], heading=NORTH, name=world.name, robot=robot)


class Mouse:
    """One program's attempt at one maze."""

    def __init__(self, mission: Mission, keep_drawing: bool = True) -> None:
        world = mission.world
        route = find_path(world.grid, START, mission.requests[0].to.tile).path
        self.best_moves = len(route) // 2 if route else None  # in cells
        itinerary = Itinerary(best_moves=len(route) - 1 if route else None)
        self.simulation = Simulation(mission, itinerary, open_ended=True)
        self.simulation.advance()
        self.robot, self.scores = self.simulation.robots[0], Scorekeeper()
        self.half_steps = self.crashes = self.actions = 0
        self._walls = np.pad(world.walls, (0, 1), constant_values=True).data
        self._centre = {(x // 2, y // 2) for x, y in centre_tiles(world)}
        self._display = Display(world.width // 2, world.height // 2) if keep_drawing else None
        self._constants = {
            "mazeWidth": str(world.width // 2),
            "mazeHeight": str(world.height // 2),
            "wasReset": "false",
        }
        self._homeward = False

    def answer(self, line: str) -> str | None:
        """Obey one line of the program's output. None if it has no reply, or is no command."""
        if line.startswith(("set", "clear")):
            if self._display:
                self._display.draw(line)
            return None
        name, *arguments = line.split(None, 2) or [""]
        if len(arguments) > 1:
            return None
        number = 1 if not arguments else int(arguments[0]) if NUMBER.fullmatch(arguments[0]) else 0
        if name in SENSORS:
            reach = max(number, 1)
            return "true" if self._room(SENSORS[name], reach) < reach else "false"
        if name in HALF_STEPS:
            return self._move(number * HALF_STEPS[name])
        if arguments:
            return self.scores.stat(arguments[0]) if name == "getStat" else None
        if name in TURNS:
            self.scores.add(turns=1)
            self._act(TURNS[name])
            self._note_arrival()
            return "ack"
        if name == "ackReset":
            self._reset()
            return "ack"
        if name in ("turnLeft45", "turnRight45"):
            raise DiagonalTurn(name)
        return self._constants.get(name)

    def record_drawing(self) -> None:
        simulation = self.simulation
        if self._display and len(simulation.events) < MOST_EVENTS:
            simulation.events += self._display.take_changes(simulation.time)

    def _room(self, angle: int, most: int) -> int:
        """How many half steps are free in a direction, up to `most`."""
        (x, y), (dx, dy) = self.robot.tile, COMPASS[(2 * self.robot.heading + angle) % 8]
        steps = 0
        while steps < most and not self._walls[x := x + dx, y := y + dy]:
            steps += 1
        return steps

    def _move(self, half_steps: int) -> str:
        """A move that is cut short by a wall goes as far as it can, and scores as if it had not."""
        free = self._room(0, half_steps)
        if free:
            if self._cell(self.robot.tile) == (0, 0):
                self.scores.start_run()
            self.scores.add(distance=half_steps / 2)
            self.half_steps += free
            for _ in range(free - 1):
                self._act("forward")
            self._act("forward", ends_move=True)
            self._note_arrival()
        if 0 < free == half_steps:
            return "ack"
        self.crashes += 1
        return "crash"

    def _note_arrival(self) -> None:
        cell = self._cell(self.robot.tile)
        if cell in self._centre:
            self.scores.finish_run()
        elif cell == (0, 0):
            self.scores.abandon_run()

    def _act(self, kind: ActionKind, ends_move: bool = False) -> None:
        self.record_drawing()
        self.actions += 1
        self.simulation.submit(0, COMMANDS[kind])
        if ends_move:
            self._end_leg(self.robot.target)
        self.simulation.advance()

    def _end_leg(self, tile: Tile) -> None:
        """Each trip to the centre and each trip back is a leg. The first is the delivery."""
        if tile == START if self._homeward else self._cell(tile) in self._centre:
            self._homeward = not self._homeward
            first = self.scores.best_run is None
            stop = Stop("drop", Place(0, tile), 0) if first else Stop("end", Place(0, tile))
            self.simulation.assign(0, [stop])
            if first:  # any cell of the centre will do, so the delivery is to this one
                mission = self.simulation.mission
                request = msgspec.structs.replace(mission.requests[0], to=stop.place)
                self.simulation.mission = msgspec.structs.replace(mission, requests=(request,))

    def _reset(self) -> None:
        """A robot cannot jump, so it is driven back to the start. That is not scored."""
        self.scores.abandon_run(by_reset=True)
        path = find_path(self.simulation.mission.grid, self.robot.tile, START).path or []
        for here, there in pairwise(path):
            self._face(STEPS.index((there[0] - here[0], there[1] - here[1])))
            self._act("forward", ends_move=there == START)
        self._face(NORTH)

    def _face(self, heading: int) -> None:
        while turns := (heading - self.robot.heading) % 4:
            self._act("right" if turns == 3 else "left")

    @staticmethod
    def _cell(tile: Tile) -> Tile:
        """As in mms, the edge between two cells belongs to the upper or the right one."""
        return tile[0] // 2, tile[1] // 2

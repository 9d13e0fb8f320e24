"""One run of a script on the test track, with `robot` and `map` changed and watched."""

import sys
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from types import CodeType
from typing import Any

from labrider.interfaces import DirectRobotLink, RunOver, Session, robot_and_map
from labrider.model import Mission, Tile, World
from labrider.record.endings import Cause
from labrider.record.script import Location
from labrider.runner.guard import Guard
from labrider.simulation import Command, Itinerary, Observation, Simulation

# The first leg goes in all four directions and turns both ways. Only the last begins behind.
ROWS = (
    "############",
    "############",
    "############",
    "##.......###",
    "##.###.#####",
    "##...#...###",
    "####.###.#.#",
    "###..###...#",
    "###.########",
    "############",
)
START, STOPS, FIRST_LEG_MOVES = (3, 2), ((6, 4), (10, 3), (9, 2)), 13
WORLD = World(ROWS)
ENDLESS = (Cause.NO_MOVE, Cause.NO_CALL, Cause.MEMORY)
MOST_TURNS, MOST_POLLS, MOST_LAPS = 8, 20, 50_000
POLLS = ("is_ok", "is_arrived")

# For a name of `robot` or `map`, what the script gets in its place.
Change = Mapping[str, Callable[["Trial"], Any]]


class Trial(DirectRobotLink):
    """It stops at the first wrong step. A script that ends is begun again, for `runs` in all."""

    def __init__(
        self, guard: Guard, code: CodeType, change: Change, heading: int = 0, runs: int = 1
    ) -> None:
        mission = Mission.in_world(WORLD, START, STOPS, heading=heading)
        stops = (stop for n, request in enumerate(mission.requests) for stop in request.stops(n))
        super().__init__(Simulation(mission, Itinerary(tuple(stops))))
        self.moves = self.turns = self.served = 0  # `turns` since the last move
        self.most_calls = 0  # before one action
        self.polls = 0  # of `is_ok` and `is_arrived`, since the last action
        self.path: list[Tile] = [START]
        self.has_strayed = self.has_crashed = self.has_ended = False
        self.uses: dict[str, set[int]] = defaultdict(set)  # after how many moves, by name
        self.asked_about: Counter[Tile] = Counter()  # with `map.blocked`, under `NOTING_WALLS`
        self.turned_at: list[Location] = []
        self.writers: set[CodeType] = set()
        self.variables: dict[str, object] = {}  # the script's, as it ended

        self.guard = guard
        guard.ending, guard.calls_left = None, guard.limits.calls
        self.robot, self.map = robot_and_map(Session(self, guard))
        spies = {name: _Spy(getattr(self, name), self, change) for name in ("robot", "map")}
        with guard.running(**spies) as module, guard.attempt(MOST_LAPS) as attempt:
            try:
                exec(code, vars(module))
                while (runs := runs - 1) and self.robot.is_ok():
                    exec(code, vars(module))
                self.variables, self.has_ended = dict(vars(module)), not self.has_strayed
            except BaseException as error:
                for frame, _ in traceback.walk_tb(error.__traceback__):
                    if guard.file_of(frame.f_code.co_filename) is not None:
                        self.variables |= frame.f_locals
                raise
        guard.calls_left = guard.limits.calls  # so that `map` can still be read
        self.start_number = self.map.value[STOPS[self.served - 1] if self.served else START]
        self.first_number = self.map.value[STOPS[0]]
        self.is_endless = attempt.ending is not None and attempt.ending.cause in ENDLESS

    def act(self, command: Command) -> Observation:
        if self.has_strayed:
            raise RunOver
        self.most_calls = max(self.most_calls, self.guard.limits.calls - self.guard.calls_left)
        now = super().act(command)
        if command.kind in ("left", "right"):
            self.turned_at.append(self.guard.location())
        self.turns, self.polls = self.turns + 1, 0
        if now.tile != self.path[-1] and (now.tile not in self.path or self.served == 2):
            self.path.append(now.tile)
            self.moves, self.turns, self.served = self.moves + 1, 0, now.served
        elif command.kind in ("forward", "backward") or self.turns > MOST_TURNS:
            self.has_strayed, self.has_crashed = True, now.ending is not None
        return now

    @property
    def came_right(self) -> bool:
        """A script that is written only as far as checkpoint 5 ends after one leg."""
        return self.served >= 2 or (self.served == 1 and self.has_ended)

    @property
    def is_on_slope(self) -> bool:
        """Whether the numbers fall from the leg's start as far as a right fill's would."""
        if self.served:
            return self.start_number > 0
        return self.first_number > 0 and self.start_number >= self.first_number + FIRST_LEG_MOVES

    @property
    def drove_by_numbers(self) -> bool:
        return bool(self.moves + self.turns and self.start_number)

    def poll(self) -> None:
        self.polls += 1
        if self.polls > MOST_POLLS:
            self.guard.out_of_calls()

    def used(self, *names: str) -> set[int]:
        """After how many moves the script used any of these names."""
        return set().union(*(self.uses[name] for name in names))


def _noting_blocked(trial: Trial) -> Callable[[int, int], bool]:
    def blocked(x: int, y: int) -> bool:
        answer = trial.map.blocked(x, y)
        trial.asked_about[x, y] += 1
        return answer

    return blocked


NOTING_WALLS: Change = {"blocked": _noting_blocked}


class _Spy:
    def __init__(self, real: object, trial: Trial, change: Change) -> None:
        self._real, self._trial, self._change = real, trial, change

    def __getattr__(self, name: str) -> Any:
        trial, changed = self._trial, self._change.get(name)
        trial.uses[name].add(trial.moves)
        if name in POLLS:
            trial.poll()
        return changed(trial) if changed else getattr(self._real, name)


class ChangedValues:
    """`map.value`, read through `read` by the functions that never write to it: the driving."""

    def __init__(self, trial: Trial, read: Callable[[Trial, Tile], float]) -> None:
        self._trial, self._read = trial, read

    def __getitem__(self, tile: Tile) -> float:
        frame = sys._getframe(1)
        while frame.f_code.co_name.endswith(("comp>", "genexpr>")) and frame.f_back:
            frame = frame.f_back
        is_filling = frame.f_code in self._trial.writers
        return self._trial.map.value[tile] if is_filling else self._read(self._trial, tile)

    def __setitem__(self, tile: Tile, value: float) -> None:
        self._trial.writers.add(sys._getframe(1).f_code)
        self._trial.map.value[tile] = value

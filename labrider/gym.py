"""A Gymnasium environment: `gymnasium.make("labrider.gym:LabRider-v0", mission="clinic")`."""

from typing import TYPE_CHECKING, Any

import gymnasium
import msgspec
import numpy as np
from numpy.typing import NDArray

from labrider.errors import InputError
from labrider.formats import load_mission
from labrider.formats.bundled import DEFAULT
from labrider.generator import practice_mission
from labrider.model import STEPS, Mission, microseconds
from labrider.policies.defaults import default_dispatch
from labrider.policies.itinerary import plan_itinerary
from labrider.record.endings import Cause, Ending
from labrider.record.events import Served
from labrider.record.script import Script
from labrider.simulation import Command, Simulation

if TYPE_CHECKING:
    from labrider.api import Run

Observation = NDArray[np.int32]

SECOND = microseconds(1)
ACTIONS = [Command("forward"), Command("left"), Command("right"), Command("backward")]
ACTIONS.append(Command("wait", SECOND))
IDLE = Command("idle")
STOP_REWARD, FAILURE_REWARD = 100.0, -100.0
MOST_VIEW = 32


class LabRiderEnv(gymnasium.Env[Observation, int]):
    """One robot on a mission. The mission "practice" is a new generated map at each reset.

    An observation is x, y, heading, the next stop's x and y, the floor, how many pickups and drops
    are done, the battery in percent, and then the tiles within `view`, 1 for each that is blocked.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}  # noqa: RUF012

    def __init__(
        self,
        mission: Any = DEFAULT,
        view: int = 1,
        harmless_bumps: bool = True,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f'render_mode is "ansi" or "rgb_array", not {render_mode!r}.')
        if not isinstance(view, int) or not 0 <= view <= MOST_VIEW:
            raise InputError(f"view is a number of tiles from 0 to {MOST_VIEW}, not {view!r}.")
        self._source, self._view, self._harmless_bumps = mission, view, harmless_bumps
        self.render_mode = render_mode
        self._use(self._draw_mission(None))
        if self.mission.is_fleet:
            raise InputError("the environment needs a mission with one robot, and this is a fleet.")

        floors = self.mission.site.floors
        width, height = max(w.width for w in floors), max(w.height for w in floors)
        stops = 2**31 - 2 if self.mission.streamed else 2 * len(self.mission.requests)
        high = [width, height, 3, width, height, len(floors), stops or 1, 100]
        high += [1] * (2 * view + 1) ** 2
        self.observation_space = gymnasium.spaces.Box(0, np.array(high), dtype=np.int32)
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))  # type: ignore[assignment]

        # The view turns with the robot: its rows run from ahead to behind, each from left to right.
        self._stride, reach = height + 2 * view, range(view, -view - 1, -1)
        self._offsets = [
            [
                (dx * ahead - dy * left) * self._stride + dy * ahead + dx * left
                for ahead in reach
                for left in reach
            ]
            for dx, dy in STEPS
        ]
        self._version: object = None  # of the knowledge that `_tiles` was made from
        self._simulation: Simulation | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        waits = any(lift.wait for lift in self.mission.site.lifts)
        if self._source == "practice" or self.mission.streamed or waits:
            self._use(self._draw_mission(int(self.np_random.integers(2**31))))
        self._simulation = simulation = self._new_simulation()
        self._robot, self._served, self._stops_done = simulation.robots[0], 0, 0
        self._run_on(simulation)
        self._stop_rewards(simulation, 0)
        return self._observe(), {"time": simulation.time / SECOND}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        simulation = self._started()
        if not 0 <= action < len(ACTIONS):
            raise InputError(f"an action is a number from 0 to {len(ACTIONS) - 1}, not {action}.")
        reward = 0.0
        if simulation.ending is None:
            began, events = simulation.time, len(simulation.events)
            simulation.submit(0, ACTIONS[action])
            idled = self._run_on(simulation)
            reward = (began + idled - simulation.time) / SECOND
            if self._robot.served != self._served:
                reward += self._stop_rewards(simulation, events)
            ending: Ending | None = simulation.ending
            if ending and ending.outcome in ("crashed", "flat_battery"):
                reward += FAILURE_REWARD
        info: dict[str, Any] = {"time": simulation.time / SECOND}
        if simulation.ending is None:
            return self._observe(), reward, False, False, info
        info["outcome"] = outcome = simulation.ending.outcome
        truncated = outcome in ("stuck", "limit")
        return self._observe(), reward, not truncated, truncated, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        from labrider.views import snapshot

        draw = snapshot.as_text if self.render_mode == "ansi" else snapshot.as_pixels
        return draw(self._started())

    def to_run(self) -> "Run":
        """The episode so far, to plot, save or replay."""
        from labrider.api import Run

        simulation = self._started()
        unfinished = Ending("incomplete", "the episode stopped here.", None, Cause.ENDED_EARLY)
        record = simulation.record(
            Script("agent", kind="built-in"), simulation.ending or unfinished
        )
        return Run(msgspec.structs.replace(record, events=list(record.events)))

    def _draw_mission(self, seed: int | None) -> Mission:
        if isinstance(self._source, Mission):
            return msgspec.structs.replace(self._source, seed=seed or self._source.seed)
        if self._source == "practice":
            return practice_mission(seed or 0)
        return load_mission(self._source, seed=seed)

    def _use(self, mission: Mission) -> None:
        self.mission = mission
        self._itinerary = plan_itinerary(mission)
        if self._itinerary.refusal:
            raise InputError(f"this mission cannot be done. {self._itinerary.refusal.message}")

    def _new_simulation(self) -> Simulation:
        mission, adapter = self.mission, default_dispatch(self.mission)
        return Simulation(mission, self._itinerary, adapter, self._harmless_bumps)

    def _started(self) -> Simulation:
        if self._simulation is None:
            raise gymnasium.error.ResetNeeded("Call reset() first.")
        return self._simulation

    def _run_on(self, simulation: Simulation) -> int:
        """Run until the robot has a stop to drive to. Gives the time that it waited for one."""
        idled = 0
        simulation.advance()
        while not self._robot.stops and simulation.ending is None:
            idled -= simulation.time
            simulation.submit(0, IDLE)
            simulation.advance()
            idled += simulation.time
        return idled

    def _stop_rewards(self, simulation: Simulation, first_event: int) -> float:
        self._served, reward = self._robot.served, 0.0
        for event in simulation.events[first_event:]:
            if type(event) is Served and event.stop.request is not None:
                request = self.mission.requests[event.stop.request]
                self._stops_done += 1
                reward += STOP_REWARD
                if event.stop.kind == "drop" and request.deadline is not None:
                    reward -= request.priority * max(0, event.arrived / SECOND - request.deadline)
        return reward

    def _observe(self) -> Observation:
        robot, view = self._robot, self._view
        if (version := (robot.knowledge, robot.knowledge.changes)) != self._version:
            blocked = robot.knowledge.blocked
            padded = np.ones((len(blocked) + 2 * view, self._stride), np.uint8)
            padded[view : view + len(blocked), view : view + blocked.shape[1]] = blocked
            self._version, self._tiles = version, padded.tobytes()
        (x, y), tiles, battery = robot.tile, self._tiles, self.mission.battery
        here = (x + view) * self._stride + y + view
        goal = robot.stops[0].place.tile if robot.stops else robot.tile
        charge = 100 * (robot.battery or 0) // microseconds(battery.capacity) if battery else 100
        numbers = [x, y, robot.heading, *goal, robot.floor, self._stops_done, charge]
        numbers += [tiles[here + offset] for offset in self._offsets[robot.heading]]
        return np.array(numbers, np.int32)


gymnasium.register("LabRider-v0", "labrider.gym:LabRiderEnv")

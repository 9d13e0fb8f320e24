"""What a command does to a robot: how long it takes, what it drains, and what is in the way."""

from labrider.model import STEPS, Mission, microseconds
from labrider.record.events import Action
from labrider.simulation.occupancy import Occupancy
from labrider.simulation.robot_state import RobotState

SAFETY_STOP = microseconds(1)


class Motion:
    def __init__(self, mission: Mission, occupancy: Occupancy, harmless_bumps: bool) -> None:
        self._costs, self._harmless_bumps = mission.action_costs, harmless_bumps
        self._occupancy = occupancy if mission.closures or mission.people else None
        self._floors = [
            (world.width, world.height, mission.walls_on(floor).data, world.cost.data)
            for floor, world in enumerate(mission.site.floors)
        ]

    def carry_out(self, robot: RobotState, action: Action) -> None:
        """Fill in how a turn or a move ends. The action begins with the robot's present state."""
        kind = action.kind
        if kind == "left" or kind == "right":
            if _run_motors(action, self._costs.turn):
                action.heading = (robot.heading + (1 if kind == "left" else -1)) % 4
            return
        backward = kind == "backward"
        dx, dy = STEPS[robot.heading - 2 * backward]
        x, y = target = action.x + dx, action.y + dy
        width, height, walls, slowness = self._floors[robot.floor]
        if not (0 <= x < width and 0 <= y < height) or walls[x, y]:
            action.result = "bump" if self._harmless_bumps else "crash"
            action.ended += SAFETY_STOP * self._harmless_bumps
        elif self._occupancy and self._occupancy.is_occupied(robot.floor, target):
            action.result = "safety_stop"
            action.ended += SAFETY_STOP
        elif _run_motors(action, self._costs[backward] * slowness[x, y]):
            action.x, action.y = robot.target = target


def extend_drive(robot: RobotState, action: Action) -> bool:
    """Add a move to the robot's last action, if it goes straight on at the same speed."""
    last = robot.last_action
    if (
        last
        and last.kind == action.kind
        and last.ended == action.time
        and robot.target != robot.tile
        and last.result == "done"
        and action.ended - action.time == last.ended - robot.began
    ):
        last.ended, last.x, last.y, last.battery = action.ended, action.x, action.y, action.battery
        return True
    return False


def _run_motors(action: Action, duration: int) -> bool:
    """False if the battery does not allow it."""
    if action.battery is not None:
        if duration > action.battery:
            action.result = "flat"
            return False
        action.battery -= duration
    action.ended += duration
    return True

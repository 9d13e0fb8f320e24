"""What happens at a stop: loading, a handover, charging or a lift ride."""

from labrider.model import Mission, Stop, microseconds
from labrider.record.events import Event, Served
from labrider.simulation.lifts import Car
from labrider.simulation.requests import RequestBoard
from labrider.simulation.robot_state import RobotState


class Serving:
    def __init__(self, mission: Mission, requests: RequestBoard, events: list[Event]) -> None:
        self._mission, self._requests, self._events = mission, requests, events
        self.cars = [Car(number, mission) for number in range(len(mission.site.lifts))]

    def begin(self, robot: RobotState, stop: Stop, now: int) -> int:
        """Returns when the robot will be free again."""
        battery, ride = self._mission.battery, None
        arrived = now if robot.arrived is None else robot.arrived
        left = now + self._mission.service_time(stop)
        if stop.request is not None:
            arrived = max(arrived, self._requests.taken[stop.request])
            (robot.load.add if stop.kind == "pickup" else robot.load.discard)(stop.request)
        elif stop.kind == "charge" and battery and robot.battery is not None:
            full = microseconds(battery.capacity)
            left, robot.battery = now + battery.time_to_charge(full - robot.battery), full
        elif stop.to:
            car = self.cars[self._mission.site.lift_between(stop.place, stop.to)]
            ride = car.call(now, robot.number, robot.floor, stop.to)
            left = ride.ended
        self._events.append(Served(now, robot.number, stop.plain, arrived, left, robot.battery))
        if ride:
            self._events.append(ride)
        robot.serving, robot.arrived, robot.last_action = stop, arrived, None
        robot.began, robot.free_at = now, left
        return left

    def finish(self, robot: RobotState, stop: Stop) -> None:
        robot.serving = None
        robot.served += 1
        self._requests.note_served(stop)

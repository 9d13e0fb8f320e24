"""The simulation's side of a dispatcher: sends it the changes, and carries out its orders."""

from labrider.errors import InputError
from labrider.interfaces.hospital import Hospital, brief, orders_from, travel_of
from labrider.interfaces.orders import (
    Bulletin,
    Orders,
    RobotStatus,
    fault_in,
    parking_in,
    public_part,
)
from labrider.model import Mission, Place, Request, Stop, seconds
from labrider.policies.dispatchers import Dispatcher
from labrider.policies.dispatchers.recharging import Recharging
from labrider.record.endings import Ending
from labrider.simulation import Simulation
from labrider.simulation.robot_state import RobotState


class DispatchAdapter:
    """The simulation's `dispatch`. With no dispatcher to call, it pauses the run for `orders`."""

    def __init__(
        self,
        mission: Mission,
        name: str,
        dispatcher: Dispatcher | None = None,
        hospital: Hospital | None = None,
        routes_lifts: bool = False,
    ) -> None:
        """`routes_lifts` is for a robot with a controller, which needs a stop for each ride."""
        self.name, self._dispatcher, self._routes_lifts = name, dispatcher, routes_lifts
        self.public = public_part(mission)
        self._hospital = hospital or Hospital(self.public)
        self._travel = travel_of(self._hospital)
        battery = mission.battery
        self._recharging = None
        if battery and battery.chargers:
            self._recharging = Recharging(battery, self._travel, mission.robot.turn)
        self.failure: Ending | None = None  # the dispatcher's, which ends the run
        self._released = 0
        self._stops_served = -1

    def __call__(self, simulation: Simulation) -> bool:
        released, served = len(simulation.requests.released), simulation.requests.stops_served
        if (released, served) == (self._released, self._stops_served):
            self._add_own_stops(simulation)  # nothing has happened that is the dispatcher's
            return False
        if self._dispatcher is None:
            return True
        brief(self._hospital, self.bulletin(simulation))
        self._dispatcher(self._hospital)
        self.carry_out(simulation, orders_from(self._hospital))
        simulation.ending = simulation.ending or self.failure
        return False

    def bulletin(self, simulation: Simulation) -> Bulletin:
        released, requests = simulation.requests.released, simulation.mission.requests
        new = {number: requests[number] for number in released[self._released :]}
        self._released, self._stops_served = len(released), simulation.requests.stops_served
        return Bulletin(seconds(simulation.time), new, list(map(_status, simulation.robots)))

    def check(self, simulation: Simulation, orders: Orders) -> None:
        """Refuse orders from outside that a `Hospital` would never give."""
        mission, robots = simulation.mission, simulation.robots
        if not all(number < len(robots) for number in orders):
            raise InputError("no such robot")
        held = {stop.request for number in orders for stop in robots[number].stops}
        taken: set[int] = set()
        for number, stops in orders.items():
            if (place := parking_in(stops)) and mission.site.contains(place):
                stops = []
            own: dict[int, Request] = {
                n: mission.requests[n]
                for stop in stops
                if (n := stop.request) is not None and n not in taken
                if n in held or n in simulation.requests.waiting
            }
            taken.update(own)
            if fault := fault_in(stops, robots[number].load, own, mission):
                raise InputError(fault)

    def carry_out(self, simulation: Simulation, orders: Orders) -> None:
        simulation.assign_all(
            {n: [] if parking_in(stops) else stops for n, stops in orders.items()}
        )
        for number, stops in orders.items():
            simulation.robots[number].parking = place = parking_in(stops)
            if place and simulation.has_traffic_control:
                simulation.wake(number)
        self._add_own_stops(simulation)

    def _add_own_stops(self, simulation: Simulation) -> None:
        """Add the stops that are not the dispatcher's concern: the end, charging and rides."""
        end = simulation.mission.end if not simulation.requests.undelivered else None
        if not (end or self._recharging or self._routes_lifts):
            return
        for robot in simulation.robots:
            stops, here = [stop for stop in robot.stops if stop.kind != "lift"], robot.next_place
            added = False
            if end and simulation.requests.end_is_due and Stop("end", end) not in stops:
                stops, added = [Stop("end", end)], True
            if charger := stops and self._charger_first(simulation, robot, stops[0]):
                stops, added = [Stop("charge", charger), *stops], True
            if self._routes_lifts:
                simulation.assign(robot.number, self._travel.with_lifts(here, stops))
            elif added:
                simulation.assign(robot.number, stops)

    def _charger_first(self, simulation: Simulation, robot: RobotState, stop: Stop) -> Place | None:
        if not self._recharging or stop.kind == "charge":
            return None
        here, charge = robot.next_place, seconds(_charge(robot))
        if self._recharging.suffices(here, charge, stop.place):
            return None
        return self._recharging.first_charger(here, charge, stop.place, _queues(simulation))


def _queues(simulation: Simulation) -> dict[Place, float]:
    """How long the robots that are at each charger, or on their way there, will need it."""
    battery = simulation.mission.battery
    waits: dict[Place, float] = {}
    assert battery
    for robot in simulation.robots:
        if robot.serving and robot.serving.kind == "charge":
            place, time = robot.place, seconds(robot.free_at - simulation.time)
        elif charging := next((stop for stop in robot.stops[:2] if stop.kind == "charge"), None):
            place = charging.place
            time = (battery.capacity - seconds(_charge(robot))) / battery.charge_rate
        else:
            continue
        waits[place] = waits.get(place, 0.0) + time
    return waits


def _status(robot: RobotState) -> RobotStatus:
    battery = None if robot.battery is None else seconds(_charge(robot))
    stops = [stop for stop in robot.stops if stop.kind != "lift" and stop.kind != "end"]
    return RobotStatus(robot.next_place, battery, seconds(robot.free_at), stops, list(robot.load))


def _charge(robot: RobotState) -> int:
    """What is left once its present action is over."""
    return (robot.action.battery if robot.action else robot.battery) or 0

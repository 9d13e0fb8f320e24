"""Who has which request."""

from collections.abc import Iterator, Sequence

from labrider.model import Mission, Request, Stop, microseconds
from labrider.record.events import Event, Taken
from labrider.simulation.robot_state import RobotState


class RequestBoard:
    """Requests are known by their index in the mission. Times are in microseconds."""

    def __init__(self, mission: Mission, events: list[Event]) -> None:
        self._requests, self._events = mission.requests, events
        times, latest = [], 0
        for request in mission.requests:
            ready = microseconds(request.ready)
            latest = max(latest, ready)
            times.append(latest if mission.order == "fixed" else ready)  # none may overtake
        self._coming = sorted(zip(times, range(len(times)), strict=True), reverse=True)
        self._rank = {number: -rank for rank, (_, number) in enumerate(self._coming)}
        self.last_ready = latest
        self.released: list[int] = []  # in the order in which they became ready
        self.waiting: dict[int, None] = {}  # ready and not taken, oldest first
        self.taken: dict[int, int] = {}  # when, for those not yet delivered
        self.undelivered, self.end_is_due = len(times), mission.end is not None
        self.stops_served = 0  # by all robots, lift rides apart

    @property
    def next_ready(self) -> int | None:
        return self._coming[-1][0] if self._coming else None

    def release(self, now: int) -> None:
        while self._coming and self._coming[-1][0] <= now:
            self.released.append(number := self._coming.pop()[1])
            self.waiting[number] = None

    def untaken(self) -> Iterator[Request]:
        """Those that wait, and those still to come."""
        numbers = (*self.waiting, *(number for _, number in reversed(self._coming)))
        return (self._requests[number] for number in numbers)

    def assign(self, robot: RobotState, stops: Sequence[Stop], now: int) -> None:
        """A request that the robot had and no longer has waits again."""
        had, has = _requests_in(robot.stops), _requests_in(stops)
        for number in has:
            if number not in had:
                del self.waiting[number]
                self.taken[number] = now
                self._events.append(Taken(now, robot.number, number))
        if given_back := had.keys() - has.keys():
            self.waiting = dict.fromkeys(
                sorted([*self.waiting, *given_back], key=self._rank.__getitem__)
            )

    def note_served(self, stop: Stop) -> None:
        self.stops_served += stop.kind != "lift"
        if stop.kind == "drop" and stop.request is not None:
            del self.taken[stop.request]
            self.undelivered -= 1
        elif stop.kind == "end":
            self.end_is_due = False


def _requests_in(stops: Sequence[Stop]) -> dict[int, None]:
    return dict.fromkeys(stop.request for stop in stops if stop.request is not None)

"""One robot as it really is."""

from labrider.model import Mission, Place, Stop, Tile, microseconds
from labrider.record.events import Action
from labrider.simulation.knowledge import Knowledge


class RobotState:
    """Times are in microseconds. Pose and battery change when an action ends."""

    def __init__(self, number: int, mission: Mission) -> None:
        self.number, self._mission = number, mission
        self.floor, self.tile = mission.starts[number]
        self.heading = mission.heading
        self.battery = microseconds(mission.battery.capacity) if mission.battery else None
        self.stops: list[Stop] = []
        self.parking: Place | None = None  # where its dispatcher wants it, while it has no stops
        self.load: set[int] = set()  # the requests that it has picked up
        self.served = 0  # how many stops
        self.stops_changed = True  # since it last observed

        # It is doing an action, or serving a stop, or else it is idle or has yet to decide.
        self.target: Tile = self.tile  # where its action ends
        self.action: Action | None = None
        self.serving: Stop | None = None
        self.idle = False
        self.held = False  # its dispatcher has it wait, and its controller is not asked
        self.began = 0
        self.free_at = 0  # when it leaves, or last left, a stop
        self.due: int | None = None  # when the simulation next attends to it
        self.last_action: Action | None = None
        self.arrived: int | None = None  # on this tile, while it serves one stop after another
        self.has_route = True  # to its next stop, by its beliefs, people apart

        self._knowledge: dict[int, Knowledge] = {}
        self.knowledge = self.knowledge_of(self.floor)

    @property
    def place(self) -> Place:
        return Place(self.floor, self.tile)

    def can_serve(self, stop: Stop) -> bool:
        """A charge with a heading waits for it, so that a plan can turn first and then fill up."""
        faces = stop.kind != "charge" or stop.heading in (None, self.heading)
        return faces and stop.place == self.place

    @property
    def next_place(self) -> Place:
        """Where its present move or ride ends."""
        return (self.serving and self.serving.to) or Place(self.floor, self.target)

    def knowledge_of(self, floor: int) -> Knowledge:
        if floor not in self._knowledge:
            mission = self._mission
            world = mission.site.floors[floor]
            self._knowledge[floor] = Knowledge(world, mission.robot.radius, mission.known)
        return self._knowledge[floor]

    def leave_lift(self, place: Place) -> None:
        self.arrived, self.stops_changed = None, True
        self.floor, self.tile = place
        self.target, self.knowledge = place.tile, self.knowledge_of(place.floor)

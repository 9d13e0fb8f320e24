"""What every robot of a mission is like."""

from typing import Annotated

import msgspec
from msgspec import Meta

from labrider.model.site import Place
from labrider.model.units import Metres, Rate, Seconds


class RobotSpec(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    forward: Annotated[Rate, Meta(description="seconds a metre")] = 1.0
    backward: Annotated[Rate, Meta(description="seconds a metre")] = 1.5
    turn: Annotated[Seconds, Meta(description="seconds a quarter turn")] = 0.5
    sensor_range: Annotated[Metres, Meta(description="how far it sees, in metres")] = 3.0
    radius: Annotated[Metres, Meta(description="metres kept between centre and wall")] = 0.25
    capacity: Annotated[int, Meta(ge=1, description="items at once")] | None = None


class Battery(msgspec.Struct, frozen=True):
    capacity: Rate
    chargers: tuple[Place, ...] = ()
    charge_rate: Rate = 4.0

    def time_to_charge(self, drained: int) -> int:
        """Both in microseconds."""
        return round(drained / self.charge_rate)

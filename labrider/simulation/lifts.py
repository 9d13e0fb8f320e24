"""A lift's car, which takes one robot at a time, first come first served."""

import math
import random

from labrider.model import Mission, Place, microseconds
from labrider.record.events import Ride


class Car:
    def __init__(self, number: int, mission: Mission) -> None:
        self.number, self.lift = number, mission.site.lifts[number]
        self.floor = self.lift.at[0].floor  # where it is once it is free
        self.free_at = 0
        self._chance = random.Random(f"lift {number} {mission.seed}").random

    def call(self, now: int, robot: int, floor: int, to: Place) -> Ride:
        """Book the next ride."""
        doors, per_floor = microseconds(self.lift.doors), microseconds(self.lift.per_floor)
        passengers = microseconds(-self.lift.wait * math.log(1 - self._chance()))
        boarded = max(now, self.free_at) + passengers + per_floor * abs(floor - self.floor)
        departed = boarded + doors
        arrived = departed + per_floor * abs(to.floor - floor)
        self.floor, self.free_at = to.floor, arrived + doors
        return Ride(now, robot, self.number, to, boarded, departed, arrived, self.free_at)

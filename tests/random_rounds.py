"""Small seeded missions for one robot, and what they gain one feature at a time."""

import random

import pytest
from brute_force import moves_from, random_mission
from msgspec.structs import replace

from labrider.model import Battery, Closure, Lift, Person, Place, Request, Site, World


def samples(quick, slow):
    """Run a test on a few seeds, and with `--slow` on many more."""
    many = pytest.param(range(quick, quick + slow), id="many", marks=pytest.mark.slow)
    return pytest.mark.parametrize("seeds", [pytest.param(range(quick), id="few"), many])


class Rounds:
    """Each method changes `mission`, and returns the maker so that calls can be chained."""

    def __init__(self, seed, largest=6, stops=4):
        self.dice = random.Random(seed)
        self.mission = mission = random_mission(self.dice, largest, stops)
        self.places = [Place(0, tile) for tile in sorted(moves_from(mission.world, mission.start))]

    def change(self, **fields):
        self.mission = replace(self.mission, **fields)
        return self

    def place(self):
        return self.dice.choice(self.places)

    def floors(self):
        """Two or three copies of the floor, and one to three lifts, the first through them all."""
        dice, world = self.dice, self.mission.world
        floors, tiles = dice.randint(2, 3), [place.tile for place in self.places]
        self.places = [Place(floor, tile) for floor in range(floors) for tile in tiles]
        lifts = []
        for number, tile in enumerate(dice.sample(tiles, min(dice.randint(1, 3), len(tiles)))):
            served = dice.sample(range(floors), dice.randint(2, floors) if number else floors)
            at = tuple(Place(floor, tile) for floor in served)
            lifts.append(Lift(at, dice.choice([0.5, 2]), dice.choice([1, 4])))
        worlds = tuple(World(world.rows, name=f"Floor {floor}") for floor in range(floors))
        requests = tuple(Request(self.place()) for _ in self.mission.requests)
        return self.change(site=Site(worlds, tuple(lifts)), requests=requests)

    def details(self, latest=20):
        """Pickups, deadlines, priorities, time spent at stops, a limit on the load, and an end."""
        pick = self.dice.choice
        requests = tuple(
            Request(
                request.to,
                pickup=self.place() if number < 2 and self.dice.random() < 0.4 else None,
                deadline=pick([None, self.dice.randint(0, latest)]),
                priority=pick([1, 1, 3, 0.5]),
                handover=pick([0, 0, 4]),
                loading=pick([0, 0, 0, 2]),
            )
            for number, request in enumerate(self.mission.requests)
        )
        robot = replace(self.mission.robot, capacity=pick([None, None, 1]))
        return self.change(requests=requests, robot=robot, end=pick([None, self.place()]))

    def battery(self, least=4, most=24):
        chargers = tuple(dict.fromkeys(self.place() for _ in range(self.dice.randint(0, 3))))
        capacity, rate = self.dice.randint(least, most), self.dice.choice([0.5, 2, 4])
        return self.change(battery=Battery(capacity, chargers, rate))

    def closures(self, all_end=True):
        pick, world, closures = self.dice.choice, self.mission.world, []
        for _ in range(self.dice.randint(1, 4)):
            (floor, (x, y)), start = self.place(), pick([0, 0, 1.5, 4, 9])
            until = pick([start + 2, start + 7, start + 30, 200 if all_end else None])
            size = min(pick([1, 1, 2]), world.width - x), min(pick([1, 1, 2]), world.height - y)
            landings = (tile for lift in self.mission.site.lifts for _, tile in lift.at)
            if not any(0 <= i - x < size[0] and 0 <= j - y < size[1] for i, j in landings):
                closures.append(Closure((x, y), size, start, until, floor))
        robot = replace(self.mission.robot, sensor_range=pick([1, 3]))
        return self.change(closures=tuple(closures), robot=robot)

    def people(self):
        tiles = [place.tile for place in self.places]
        routes = (tuple(self.dice.choices(tiles, k=2)) for _ in range(self.dice.randint(1, 3)))
        return self.change(people=tuple(map(Person, routes)))


def lateness(run):
    requests = enumerate(run.record.mission.requests)
    return sum(request.priority * run.record.lateness(number) for number, request in requests)

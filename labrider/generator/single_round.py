"""Hospitals of any size, and missions in them."""

from string import ascii_uppercase

from labrider.errors import InputError
from labrider.generator.building import Building, Room
from labrider.generator.dice import Dice
from labrider.model import Closure, Mission, Person, Tile, World, limits
from labrider.model.world import check_size, rows_of_symbols

SMALLEST = 12, 10
NAMES = ["Pharmacy", "Ward 1", "Lab", "Ward 2", "Theatre", "X-ray", "Ward 3", "Maternity"]
NAMES += ["Emergency", "Ward 4", "Reception"]


def hospital_mission(
    seed: int,
    size: Tile = SMALLEST,
    doors: bool = False,
    closures: int = 0,
    people: int = 0,
    unknown: bool = False,
) -> Mission:
    """A round from the pharmacy through every station. All its closures end."""
    if not (0 <= closures <= limits.CLOSURES and 0 <= people <= limits.PEOPLE):
        raise InputError(
            f"a mission has 0 to {limits.CLOSURES:,} closures and 0 to {limits.PEOPLE} people."
        )
    dice = Dice(seed)
    world, rooms = _hospital(dice, seed, size, doors)
    start, *stops = world.stations.values()
    visited, crossing = rooms[: len(world.stations)], sum(size) // 2  # seconds, roughly

    def closure() -> Closure:
        room, begins = dice.pick(visited), dice.between(0, crossing * len(stops))
        tile = room.doorway if dice.chance(0.5) else room.outside
        return Closure(tile, start=begins, until=begins + dice.between(10, 30))

    def person() -> Person:
        ends = (dice.pick(visited).outside, dice.pick(rooms).middle)
        return Person(ends, pace=dice.pick((1.0, 1.5, 2.0, 3.0)))

    return Mission.in_world(
        world,
        start,
        stops,
        heading=dice.between(0, 3),
        name=f"Round of {world.name}",
        closures=tuple(closure() for _ in range(closures)),
        people=tuple(person() for _ in range(people)),
        known=not unknown,
    )


def _hospital(dice: Dice, seed: int, size: Tile, doors: bool) -> tuple[World, list[Room]]:
    """The world and its rooms, those with a station first."""
    if size[0] < SMALLEST[0] or size[1] < SMALLEST[1]:
        raise InputError("a generated hospital is at least 12 tiles wide and 10 high.")
    check_size(*size)
    building = Building(*size, dice, doors)
    rooms = dice.shuffled(building.rooms)
    stations = rooms[: min(max(4, len(rooms) // 4), len(NAMES))]
    for letter, room in zip(ascii_uppercase, stations, strict=False):
        building.symbols[room.middle] = ord(letter)
    names = {name: room.middle for name, room in zip(NAMES, stations, strict=False)}
    return World(rows_of_symbols(building.symbols), f"Hospital {seed}", names), rooms

"""A hospital's day: several floors, lifts, a fleet and random demand, as a mission file's keys."""

from string import ascii_uppercase
from typing import Any

from labrider.errors import InputError
from labrider.generator.building import Building, Room
from labrider.generator.dice import Dice
from labrider.model import Tile, limits
from labrider.model.world import DOOR, check_size, rows_of_symbols

USUAL_SIZE, SMALLEST = (40, 24), (20, 12)
GROUND_FLOOR = ("Dock", "Pharmacy", "Lab", "Stores", "Emergency")
WARDS_A_FLOOR = 4
# How busy each hour is, from midnight.
HOURLY = (2, 2, 2, 2, 2, 4, 8, 12, 14, 14, 12, 10, 8, 8, 10, 10, 8, 6, 6, 5, 4, 4, 3, 2)
# The item, its share of the requests, and the rest of its terms. A place left out is any ward.
STREAMS: tuple[tuple[str, float, dict[str, Any]], ...] = (
    ("Urgent specimen", 0.15, {"to": "Lab", "within": 900, "priority": 5}),
    ("Specimen", 0.35, {"to": "Lab", "within": 1800}),
    ("Medicine", 0.35, {"from": "Pharmacy", "within": 1800, "priority": 2}),
    ("Supplies", 0.15, {"from": "Stores", "within": 3600}),
)


def hospital_day(
    seed: int,
    size: Tile = USUAL_SIZE,
    doors: bool = False,
    closures: int = 0,
    people: int = 0,
    robots: int = 3,
    floors: int = 1,
    requests: int | None = None,
    unknown: bool = False,
) -> dict[str, Any]:
    """`requests` is about how many come in the 24 hours: by default, 100 for each robot."""
    requests = 100 * robots if requests is None else requests
    for name, count, least, most in (
        ("robots", robots, 1, limits.ROBOTS),
        ("floors", floors, 1, limits.FLOORS),
        ("requests", requests, 1, limits.REQUESTS - 1000),
        ("closures", closures, 0, limits.CLOSURES),
        ("people", people, 0, limits.PEOPLE),
    ):
        if not least <= count <= most:
            raise InputError(f"a day has {least} to {most:,} {name}, not {count:,}.")
    if size[0] < SMALLEST[0] or size[1] < SMALLEST[1]:
        raise InputError("a hospital for a fleet is at least 20 tiles wide and 12 high.")
    check_size(*size)
    if size[0] * size[1] * floors > limits.MAP_TILES:
        raise InputError(f"the floors together have at most {limits.MAP_TILES:,} tiles.")

    dice, lifts = Dice(seed), 0 if floors == 1 else 1 + (robots + 2) // 5
    layout = Building(*size, dice, doors)
    middle = size[0] / 2, size[1] / 2
    rooms = sorted(layout.rooms, key=lambda room: _distance(room.doorway, middle))
    lifts = min(lifts, len(rooms) - len(GROUND_FLOOR) - 2, limits.LIFTS)
    for shaft in rooms[:lifts]:
        layout.wall_up(shaft)
    plans = [
        _Floor(n, layout, rooms[:lifts], dice.shuffled(rooms[lifts:]), floors)
        for n in range(floors)
    ]
    wards = [name for plan in plans for name in plan.stations if name.startswith(("Ward", "Emer"))]
    chargers = plans[0].add_chargers(1 + robots // 4)

    mission: dict[str, Any] = {
        "name": f"A day in hospital {seed}",
        "clock": "07:00",
        "robots": robots,
        "start": "Dock",
        "robot": {"forward": 1.6, "backward": 4, "turn": 2, "capacity": 2},
        "battery": {"capacity": max(7200, 40 * sum(size)), "chargers": chargers},
        "seed": 1,
        "demand": [
            {"item": item, "from": wards, "to": wards, **terms, "loading": 60, "handover": 60}
            | {
                "per_hour": [
                    float(f"{requests * share * busy / sum(HOURLY):.2g}") for busy in HOURLY
                ]
            }
            for item, share, terms in STREAMS
        ],
    }
    if unknown:
        mission["known"] = False
    if closures:
        mission["closures"] = [dice.pick(plans).closure(dice) for _ in range(closures)]
    if people:
        mission["people"] = [dice.pick(plans).person(dice) for _ in range(people)]
    world = (
        plans[0].world()
        if floors == 1
        else {
            "floors": {plan.name: plan.world() for plan in plans},
            "lifts": [
                {"at": [plan.lift_name(n) for plan in plans], "wait": 20} for n in range(lifts)
            ],
        }
    )
    return mission | {"world": world}


class _Floor:
    """Every floor has the same walls, and its own stations."""

    def __init__(
        self, number: int, layout: Building, shafts: list[Room], rooms: list[Room], floors: int
    ) -> None:
        self.number, self.name = number, f"Floor {number}" if number else "Ground"
        self._symbols, self._rooms, self._alone = layout.symbols.copy(), rooms, floors == 1
        self.stations: dict[str, Any] = {}
        wards = [f"Ward {number or 1}{letter}" for letter in ascii_uppercase[:WARDS_A_FLOOR]]
        names = wards if number else [*GROUND_FLOOR, *wards * self._alone]
        self._visited = rooms[: len(names)]
        for name, room in zip(names, rooms, strict=False):
            self._add(name, room.middle)
        for lift, shaft in enumerate(shafts):
            self._add(self.lift_name(lift), shaft.doorway)

    def lift_name(self, lift: int) -> str:
        return f"Lift {lift + 1}.{self.number or 'G'}"

    def add_chargers(self, count: int) -> list[str]:
        """In the dock and then in rooms that have no station."""
        spare = self._rooms[len(self._visited) :][: min(count, limits.CHARGERS) - 1]
        for number, room in enumerate(spare, 2):
            self._add(f"Dock {number}", room.middle)
        return [name for name in self.stations if name.startswith("Dock")]

    def closure(self, dice: Dice) -> dict[str, Any]:
        room, begins = dice.pick(self._visited), dice.between(0, 86_000)
        tile = room.doorway if self._symbols[room.doorway] == ord(DOOR) else room.outside
        return {"at": self._place(tile), "from": begins, "until": begins + dice.between(30, 300)}

    def person(self, dice: Dice) -> dict[str, Any]:
        ends = dice.pick(self._visited).outside, dice.pick(self._rooms).middle
        return {"route": [self._place(tile) for tile in ends], "pace": dice.pick((1, 1.5, 2, 3))}

    def world(self) -> dict[str, Any]:
        return {"grid": "\n".join(rows_of_symbols(self._symbols)) + "\n", "stations": self.stations}

    def _add(self, name: str, tile: Tile) -> None:
        if len(self.stations) < len(ascii_uppercase):
            self._symbols[tile] = ord(letter := ascii_uppercase[len(self.stations)])
            self.stations[name] = letter
        else:
            self.stations[name] = list(tile)

    def _place(self, tile: Tile) -> object:
        return list(tile) if self._alone else {"floor": self.name, "at": list(tile)}


def _distance(tile: Tile, point: tuple[float, float]) -> float:
    return abs(tile[0] - point[0]) + abs(tile[1] - point[1])

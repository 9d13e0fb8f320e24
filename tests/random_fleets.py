"""Random fleet missions, as dicts, in buildings that are made to be awkward."""

import math
import random

SIDES = [(1, 0), (-1, 0), (0, 1), (0, -1)]

# Tiles to a square of the layout, a tile's metres, and the radius. No robots can pass in a square.
SIZES = [(1, 1, 0.25)] * 3 + [
    (1, 1, 0.4),
    (1, 1, 0.5),
    (1, 0.7, 0.1),
    (3, 0.4, 0.35),
    (4, 0.2, 0.3),
]


def random_mission(seed):
    dice = random.Random(seed)
    scale, tile, radius = dice.choice(SIZES)
    names = ["Ground", "First", "Second"][: dice.choice([1, 1, 2, 3])]
    layouts = [layout(dice, dice.randint(35, 70), hall=True)]
    layouts += [layout(dice, dice.choice([4, 12, 40]), hall=False) for _ in names[1:]]

    def place(floor, square):
        at = [square[0] * scale + scale // 2, square[1] * scale + scale // 2]
        return {"floor": names[floor], "at": at} if names[1:] else at

    def anywhere(floor=None):
        floor = dice.randrange(len(names)) if floor is None else floor
        return place(floor, dice.choice(list(layouts[floor])))

    floors = [{"grid": draw(squares, scale), "tile": tile} for squares in layouts]
    world = floors[0]
    if names[1:]:
        count = dice.choice([1, 1, 2])
        landings = [dice.sample(list(squares), count) for squares in layouts]
        lifts = [
            {
                "at": [place(floor, at[number]) for floor, at in enumerate(landings)],
                "doors": dice.choice([0, 3, 10]),
                "per_floor": dice.choice([1, 4]),
                "wait": dice.choice([0, 0, 15]),
            }
            for number in range(count)
        ]
        world = {"floors": dict(zip(names, floors, strict=True)), "lifts": lifts}

    wards = [
        place(floor, square)
        for floor, squares in enumerate(layouts)
        for square in squares
        if len(beside(square, squares)) == 1
    ]
    stations = dice.sample(wards, min(len(wards), 6))
    stations += [anywhere(), anywhere(), place(0, (6, 6)), place(0, (8, 8))]
    stations = [station for n, station in enumerate(stations) if station not in stations[:n]]
    squares = [(floor, square) for floor, squares in enumerate(layouts) for square in squares]
    span = dice.choice([0, 100, 600])
    mission = {
        "world": world,
        "robots": [place(*start) for start in dice.sample(squares, dice.randint(2, 6))],
        "robot": {
            "radius": radius,
            "forward": dice.choice([1, 1, 0.8]),
            "backward": dice.choice([1.5, 1, 4, 0.7]),
            "turn": dice.choice([0.5, 0, 1.3]),
            "capacity": dice.choice([1, 2, 4]),
        },
        "deliveries": [
            dict(zip(("from", "to"), dice.sample(stations, 2), strict=True))
            | {"ready": dice.randint(0, span)}
            | {"loading": dice.choice([0, 5]), "handover": dice.choice([0, 20])}
            for _ in range(dice.randint(6, 14))
        ],
        "seed": seed,
    }
    if dice.random() < 0.4:
        on = [dice.randrange(len(names)) for _ in range(dice.randint(1, 4))]
        mission["people"] = [{"route": [anywhere(floor), anywhere(floor)]} for floor in on]
    if dice.random() < 0.4:
        starts = [dice.randint(0, 200) for _ in range(dice.randint(1, 3))]
        mission["closures"] = [
            {"at": anywhere(), "from": start, "until": start + dice.randint(10, 200)}
            for start in starts
        ]
    if dice.random() < 0.4:
        # Enough for the longest job there could be and back, but not for many of them.
        crossing = sum(map(longest_way, layouts)) * (scale * tile + mission["robot"]["turn"] / 2)
        mission["battery"] = {
            "capacity": math.ceil(dice.choice([4, 6]) * crossing),
            "chargers": [anywhere(0) for _ in range(dice.choice([1, 2]))],
        }
    if dice.random() < 0.1:
        mission["known"] = False
    return mission


def layout(dice, size, hall):
    """Each square's symbol: corridors one square wide, with dead ends, doors and slow floor."""
    squares = {(x, y): "." for x in range(6, 9) for y in range(6, 9)} if hall else {(7, 7): "."}
    loops = dice.choice([0, 0.02, 0.1])
    while len(squares) < size:
        (x, y), (dx, dy) = dice.choice(list(squares)), dice.choice(SIDES)
        for _ in range(dice.randint(1, 6)):
            x, y = x + dx, y + dy
            if (x, y) in squares or not (0 <= x < 15 and 0 <= y < 15):
                break
            if len(beside((x, y), squares)) > 1 and dice.random() > loops:
                break
            squares[x, y] = dice.choice("." * 20 + "++3")
    return squares


def beside(square, squares):
    return [near for dx, dy in SIDES if (near := (square[0] + dx, square[1] + dy)) in squares]


def longest_way(squares):
    """At least the cost of the way between any two squares."""
    far, queue = {(7, 7): 0}, [(7, 7)]
    for square in queue:
        for near in beside(square, squares):
            if near not in far:
                far[near] = far[square] + (3 if squares[near] == "3" else 1)
                queue.append(near)
    return 2 * max(far.values())


def draw(squares, scale):
    tiles = range(15 * scale)
    rows = ("".join(squares.get((x // scale, y // scale), "#") for x in tiles) for y in tiles)
    return "\n".join(reversed(list(rows)))

"""A micromouse for mms that searches depth first, and backs out of dead ends.

labrider mouse examples/maze.txt --run "python examples/mouse.py"
"""

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]  # north, east, south, west
SENSORS = {"wallFront": 0, "wallRight": 1, "wallLeft": 3}  # quarter turns to the right


def tell(command):
    print(command, flush=True)


def ask(command):
    tell(command)
    return input()


def step(heading, way):
    """Turn from `heading` to `way`, and move one cell."""
    for turn in [[], ["turnRight"], ["turnRight"] * 2, ["turnLeft"]][(way - heading) % 4]:
        ask(turn)
    ask("moveForward")


def open_ways(x, y, heading):
    ways = []
    for sensor, turns in SENSORS.items():
        way = (heading + turns) % 4
        if ask(sensor) == "true":
            tell(f"setWall {x} {y} {'nesw'[way]}")
        else:
            ways.append(way)
    return ways


width, height = int(ask("mazeWidth")), int(ask("mazeHeight"))
x = y = heading = 0
exits, trail = {}, []
while abs(2 * x + 1 - width) > 1 or abs(2 * y + 1 - height) > 1:
    if (x, y) not in exits:
        exits[x, y] = open_ways(x, y, heading)
        tell(f"setText {x} {y} {len(exits)}")
    new = [way for way in exits[x, y] if (x + STEPS[way][0], y + STEPS[way][1]) not in exits]
    if not new and not trail:
        break
    tell(f"setColor {x} {y} {'g' if new else 'r'}")
    way = new[0] if new else (trail.pop() + 2) % 4
    if new:
        trail.append(way)
    step(heading, way)
    x, y, heading = x + STEPS[way][0], y + STEPS[way][1], way

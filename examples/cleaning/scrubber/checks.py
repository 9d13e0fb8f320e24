import random

from labrider.exercises import check, fail, hint, mark


def ward_with_beds(seed):
    """Beds never touch each other or a wall, so every tile can be reached."""
    chance = random.Random(seed)
    rows = [list("#" + "." * 11 + "#") for _ in range(7)]
    for y in (1, 4):
        for x in (2, 4, 6, 8):
            if chance.random() < 0.6:
                rows[y][x] = rows[y + 1][x] = "#"
    rows[0][1] = "A"
    rows[6][11], rows[5][11] = "B", "#"
    grid = "\n".join(["#" * 13, *map("".join, rows), "#" * 13])
    return {"world": {"grid": grid}, "start": "A", "deliveries": ["B"]}


def floor(run):
    world = run.world
    tiles = [(x, y) for x in range(world.width) for y in range(world.height)]
    return {tile for tile in tiles if not world.walls[tile]}


@check
def every_tile(run):
    """The robot has been on every tile when it docks."""
    if dirty := sorted(floor(run) - set(run.path)):
        fail(f"{len(dirty)} tiles are still dirty, such as {dirty[0]}.")


@mark
def scrubbed(run):
    """Each twentieth of the floor that is left dirty halves the points."""
    share = len(set(run.path)) / len(floor(run))
    if share < 1:
        fail(f"it scrubbed {share:.0%} of the floor.", earned=0.5 ** (20 * (1 - share)))


@hint
def docks_too_soon(run):
    """The robot docks too soon."""
    if run.outcome == "completed" and floor(run) - set(run.path):
        return "The run ends at the dock, so treat it as a wall until the rest is clean."
    return None

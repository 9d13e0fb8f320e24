"""How each thing on a map looks, and what the legend calls it."""

from labrider.views import theme
from labrider.views.scene.marks import Shape, Swatch, Symbol
from labrider.views.theme import INK, PAPER

LEAST, MOST = 22, 64  # points: the tile sizes that stations and robots are drawn for
DASHES, DOTTED = (2.6, 1.7), (1.6, 2.6)


def piece(*shapes: Shape, key: str = "") -> Symbol:
    """Something that stands on the map, and stays large enough to see."""
    return Symbol(shapes, key, LEAST, MOST)


def letters(text: str, colour: str = INK, scale: float = 0.32) -> Shape:
    return Shape(text=text, fill=colour, bold=True, scale=scale * min(1, 1.6 / len(text)))


def badge(text: str, colour: str) -> Symbol:
    disc, size = Shape("disc", colour, PAPER, 0.6, scale=0.85), max(13, 5.5 * len(text))
    return Symbol((disc, letters(text, PAPER, 0.6)), "", size, size)


def fleet_robot(number: str, colour: str) -> Symbol:
    body = Shape("drop", colour, PAPER, 0.8)
    return Symbol((body, letters(number, PAPER, 0.4)), "Robot", 20, MOST)


def slow(factor: int) -> Swatch:
    times = Shape(text=f"×{factor}", fill=theme.DOOR, scale=0.2, x=0.29, y=-0.34)
    return Swatch(
        theme.SLOW_FLOOR, Symbol((Shape("dots", theme.SLOW), times), "Slow tile", needs=7)
    )


WALL = Swatch(theme.WALL, Symbol(key="Wall"))
PALE_WALL = Swatch(theme.PALE_WALL, WALL.symbol)  # so that small robots and traffic stand out
MARGIN = Swatch(theme.MARGIN, Symbol(key="Too near a wall"))
DOOR = Symbol((Shape("leaf", theme.DOOR),), "Door", least=5)
STATION = piece(Shape("disc", PAPER, INK, 1.2, scale=0.5), key="Station")
STOP = Symbol((Shape(fill=INK, scale=0.3),), "Stop", 8, 20)
DOT = piece(Shape("disc", INK, scale=0.15))
NEXT_STOP = piece(Shape("disc", stroke=theme.SENSOR, width=2.2, scale=0.7), key="Next stop")
CHARGER = piece(Shape("bolt", theme.ROBOT, INK, 0.8, scale=0.4, x=0.3, y=-0.24), key="Charger")
LIFT = piece(
    Shape("rounded", INK, PAPER, 0.8, scale=0.62), Shape("up-down", PAPER, scale=0.55), key="Lift"
)

ROBOT = piece(Shape("drop", theme.ROBOT, INK, 1.2), key="Robot")
SENSORS = Symbol(
    tuple(
        shape
        for letter, x, y in (("F", 1, 0), ("L", 0, 1), ("R", 0, -1))
        for shape in (
            Shape("brackets", stroke=theme.SENSOR, width=1.3, x=x, y=y),
            Shape(text=letter, fill=theme.SENSOR, bold=True, scale=0.2, x=x + 0.31, y=y - 0.31),
        )
    ),
    "Tiles that its sensors read",
    needs=9,
)
WRITTEN = Symbol((Shape(stroke=theme.HIGHLIGHT, width=2, scale=0.92),), "Just written", least=6)
FAILURE = piece(Shape("cross", theme.BAD, PAPER), key="Where it failed")
FAILURE_BESIDE = piece(Shape("cross", theme.BAD, PAPER, scale=0.7, x=0.3, y=0.3), key=FAILURE.key)
PICKUP = piece(Shape("disc", stroke=theme.SENSOR, width=2.2, scale=0.8), key="Pickup")
DESTINATION = piece(Shape(stroke=theme.GOOD, width=2.2, scale=0.8), key="Destination")
FOLLOWED = piece(Shape("disc", stroke=INK, width=1.6, scale=1.05), key="Followed")

PERSON = Symbol((Shape("person", theme.PERSON, INK, 0.8),), "Person", 15, MOST)
ASIDE = Symbol((Shape("person", theme.PERSON, INK, 0.8, scale=0.6, x=0.3, y=0.28),), "", 15, MOST)
WALK = Shape(stroke=theme.PERSON, width=1.6, dashes=DOTTED)
SHUT = Symbol((Shape(fill=theme.SHUT_FLOOR, stroke=theme.SHUT, hatch="x"),), "Really shut", 13)
WAS_SHUT = Symbol((Shape(stroke=theme.SHUT, hatch="/"),), "Shut earlier", 13)
BELIEF = Symbol((Shape(stroke=INK, width=1.2, dashes=DASHES),), "Blocked, the robot believes", 17)
UNSEEN_DOOR = Symbol(BELIEF.shapes, BELIEF.key, least=6)

FOG = Swatch(theme.FOG, Symbol(key="Not seen yet"))
WALL_IN_FOG = Swatch(theme.WALL_IN_FOG, Symbol(key="Wall, not seen yet"))
BELIEVED_WALL = Swatch(theme.BELIEVED_WALL, Symbol(key="Wall, the program believes"))
PLAN = Shape(stroke=INK, width=1.6, dashes=DASHES)
OLD_PLAN = Shape(stroke=theme.FAINT_INK, width=1.2, dashes=DOTTED)
OLD_LEGS = Shape(stroke="#8a94a3", width=1.1)
BETTER_ROUTE = Shape(stroke=theme.GOOD, width=2.4, dashes=(4, 3))

"""What the trials can find out, and how each finding is told."""

import msgspec

from labrider.model.units import Heading


class Finding(msgspec.Struct):
    topic: str = ""
    name: str = ""  # of the variable that shows it
    headings: tuple[Heading, ...] = ()  # the only starting ones with which the script is right


NEIGHBOURS = ("(x + 1, y)", "(x, y + 1)", "(x - 1, y)", "(x, y - 1)")  # as in STEPS
CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
EVERY_TURN = "every turn goes"
RADIANS = (
    "robot.dir is in radians: 0 is east, math.pi / 2 north, math.pi west and 3 * math.pi / 2 south."
)
AXES = "East is x + 1 and north is y + 1, so ahead is x + cos(robot.dir), y + sin(robot.dir)."
DOWNHILL = "The way to the finish is the tile that holds exactly 1 less than the robot's own."

TEXTS = {
    "walls-inverted": "Walls and free tiles are the wrong way round. map.blocked(x, y) is true "
    "for a wall, and false for a free tile.",
    "swapped-axes": "x and y are swapped in {name}. x always comes first.",
    "numbered-from-start": "The search begins at the start, so it leads back there. Begin it at "
    "map.finishX, map.finishY.",
    "arrival-test": "The test of robot.is_arrived() is the wrong way round. Drive while the robot "
    "has not arrived.",
    "turns-swapped": "Left and right are swapped: the script is right if {name} the other way. A "
    "left turn goes from east to north, and north is y + 1.",
    "wrong-move": "The script reverses where it should drive on: use robot.move_forward().",
    "own-heading": "The script keeps its own idea of the heading, and takes the robot to start "
    "facing {assumed}. Here it starts facing {heading}. Ask robot.dir instead.",
    "lost-heading": "The script keeps its own idea of the heading, and that goes wrong at a turn. "
    "Change it with every turn, or ask robot.dir instead.",
    "dir-in-degrees": f"The script takes robot.dir for degrees. {RADIANS}",
    "dir-in-quarters": f"The script takes robot.dir for 0, 1, 2 or 3. {RADIANS}",
    "dir-negative": f"The script expects a negative heading, and there is none. {RADIANS}",
    "dir-from-north": f"The script takes heading 0 for north, or swaps cos and sin. {RADIANS}",
    "y-flipped": f"North and south are swapped: y grows upwards here. {AXES}",
    "x-flipped": f"East and west are swapped. {AXES}",
    "dir-reversed": f"The script looks behind the robot, not ahead of it. {AXES}",
    "followed-smallest": "The script heads for any smaller number, so a wall's -1, or the 0 of a "
    f"tile with no number, looks best. {DOWNHILL}",
    "uphill": f"The script looks for a higher number. {DOWNHILL}",
    "wrong-target": f"The script looks for the wrong number. {DOWNHILL}",
    "next-tile-behind": "The script fails when the next tile is behind the robot, where no sensor "
    "looks. When front, left and right are all wrong, turn and look again.",
    "never-moves": "The robot faces the next tile, and the loop goes round without moving it. See "
    "that robot.move_forward() is in the driving loop, and that the test before it can be true.",
    "never-turns": "When the next tile is not in front, the loop can go round without doing "
    "anything. End its choice with an else that turns the robot.",
    "ended-early": "What the script does is right, but it ends too soon. Keep it going in a "
    'loop: "while not robot.is_arrived():" lasts for one leg, and "while robot.is_ok():" for the '
    "whole round.",
    "leg-not-begun": "The script ends after one leg. Plan and drive inside a "
    '"while robot.is_ok():" loop, and do not break out of it.',
    "stale-reading": "The script reads {name} once and keeps the answer, but it changes with each "
    "move. Read it again each time round the driving loop.",
    "moved-without-looking": "The robot moves twice in a row without looking in between. Look "
    "again after every move.",
    "walls-ignored": "The script never asks where the walls are. map.blocked(x, y) is true for a "
    "wall.",
    "filled-once": "The script works out its way only for the first stop. The finish changes with "
    'each leg, so do that again inside the "while robot.is_ok():" loop.',
    "missed-neighbour": "The search never looks from (x, y) to {name}. It needs all four "
    "neighbours.",
    "diagonal": "The numbers in {name} spread across corners, and the robot cannot drive that way. "
    "A tile has only four neighbours.",
    "fill-stops-short": "The numbers in {name} are right, but stop before they reach the robot. "
    "Keep the search going until the start has one.",
    "path-reversed": "{name} runs from the finish back to the robot. Reverse it before driving.",
    "path-has-start": "{name} begins with the tile that the robot is on, and no turn faces that "
    "one. Leave it out.",
    "queued-again": "{name} holds the same tiles again and again. Keep track of the tiles that "
    "have been reached, and add a tile only the first time.",
}

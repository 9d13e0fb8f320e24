"""The problems that a planner is tried on. Random grids alone let the classic mistakes through."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from labrider.exercises.kinds.planner.problem import FREE, WALL, Problem
from labrider.generator.dice import Dice

RANDOM_GRIDS = 150
LONGEST_SIDE = 12
SMALL = 40  # cells

PLAIN = ["SG", "S..G", "S.. ..G", "S.. ##. G..", "S.... .###. .#G.. .####"]
# Stepping off an edge is a short cut here, whether the index is negative or wraps round.
EDGES = ["S#G .#. .#. .#. ...", "S###G .###. .....", "S...G"]
# With one way or another of breaking ties, a cell is first reached here by a longer route.
CHEAPER_LATER = [
    "G.. ##. ... .#. .S.",
    "...S #... .#.. G#.. ..#. ....",
    "....S #..#. G#... ..#.# .....",
    "...... ..##S. ....#. #..#.. G#.#.. ......",
    "G#.... .....S",
    "S.... .#... ...#. #.#.. .#... G....",
    "...#G. ....#. ....#. ..#... S.....",
    "..S. .... .... .... .#.. #... G...",
    "...S. ..... ..... ..#.. ..G..",
    # Even random ties go wrong on these, so they catch a frontier that is a set.
    "....... #..##.. ....##S .....## #...##. .#...## G...###",
    "#.S.... ....#.# #...#.. .....## ##..### ##..... .#.#..# ...G.##",
    "##.S.... #....#.# ##...#.. #.....## ###..### ###..... #.#.#..# #...G.## ########",
]
SPLIT = ["S#G", "S# #G", "S.#. ..#G ..#.", "S.... ..### ..#G# ..###", "..#.. .S#G. ..#.. ..#.."]
STAY_PUT = Problem(("...", ".#."), (0, 1), (0, 1))


def lure(width: int) -> str:
    """The shortest way sets off away from the goal; a longer one heads straight for it.

    Any estimate more than 1 + 2 / (width - 5) times too large takes the longer one.
    """
    rows = [
        "." * (width - 1) + "G",
        "." + "#" * (width - 2) + ".",
        ".S" + "." * (width - 4) + "#.",
        "#" * (width - 3) + ".#.",
        "#" * (width - 3) + "...",
    ]
    return " ".join(rows)


def dead_end_room(side: int) -> Problem:
    """Every search has to cover the room, which has a great many equally short ways across it."""
    rows = ["." * (side + 2), "S" + "#" * side + ".", *["." * side + "#."] * side]
    return Problem.drawn(" ".join([*rows, "#" * (side + 1) + "G"]))


def every_way_round(pictures: Iterable[str]) -> list[Problem]:
    return [turned for picture in pictures for turned in Problem.drawn(picture).symmetries()]


LURES = every_way_round(map(lure, (7, 12, 40)))
SIMPLE = sorted(dict.fromkeys(every_way_round([*PLAIN, *EDGES])), key=lambda p: p.size)
OPEN_FLOORS = every_way_round(["S... .... .... ...G", "..... ..... .S..G ..... ....."])
OPEN_FLOORS += every_way_round(["...... .S.... ...... ...... ...G.. ......"])
ROOMS = [dead_end_room(side) for side in (3, 5, 7, 9)]


def problems(seed: int) -> list[Problem]:
    """Those with a path come first, and the small before the large.

    The rooms come early, so that a planner that takes exponential time is stopped in good time.
    """
    built = [*SIMPLE, *OPEN_FLOORS, *every_way_round([*CHEAPER_LATER, *SPLIT]), *LURES, *ROOMS]
    unique = dict.fromkeys([*built, *_random(Dice(seed)), STAY_PUT])

    def turn(problem: Problem) -> tuple[bool, bool, int]:
        size = 20 if problem in ROOMS else problem.size
        return problem.shortest is None, problem == STAY_PUT, size

    return sorted(unique, key=turn)


def _random(dice: Dice) -> Iterator[Problem]:
    made = 0
    while made < RANDOM_GRIDS:
        height, width = dice.between(3, LONGEST_SIDE), dice.between(3, LONGEST_SIDE)
        crowding = dice.pick((0.15, 0.25, 0.35))
        cells = [
            [WALL if dice.chance(crowding) else FREE for _ in range(width)] for _ in range(height)
        ]
        start, goal = ((dice.between(0, height - 1), dice.between(0, width - 1)) for _ in range(2))
        if start != goal:
            with suppress(ValueError):  # an end fell on a wall
                yield Problem(tuple(map("".join, cells)), start, goal)
                made += 1
